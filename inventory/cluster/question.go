package cluster

import (
	"cmp"
	"slices"
	"strings"

	"originate/internal/fault"
	"originate/inventory"
	"originate/pinning"
)

// Kind says how a question is asked. Every answer is text.
type Kind uint8

// The kinds of question.
const (
	// Text takes one line; a blank one stands for the Placeholder.
	Text Kind = iota
	// Choice takes the Value of one of its Options.
	Choice
	// YesNo takes "yes" or "no".
	YesNo
	// Secret takes one line that must not be shown, and never gives it back.
	Secret
	// List takes an item a line.
	List
	// HostTable takes a list of hosts with ranges, and gives them roles. See also Spec.AddHosts.
	HostTable
)

// Question is one thing to decide, bound to the fields of a Spec.
type Question struct {
	// Flag names the question, on the command line too.
	Flag, Title, Help string
	Kind              Kind
	// Variables are the inventory variables behind the answer, the main one first.
	Variables []string

	// feature is the catalogue's switch that the question sets, if any.
	feature pinning.Feature
	when    string
	// variable, if set, finds the main variable where it depends on the answers.
	variable func(*Spec) string
	// direct says that the answer is simply the main variable's value.
	direct   bool
	applies  func(*Spec) bool
	options  func(*Spec) []Option
	get      func(*Spec) string
	set      func(*Spec, string) error
	blank    func(*Spec) string
	seal     func(string) (string, error)
	missing  func(*Spec) error
	notes    func(*Spec) []Note
	complete func(*Spec, string) []string
	// without says what is used instead of a blank answer, where that is no value that could be typed.
	without string
	// load stores what an opened inventory says, unjudged.
	load func(*Spec, inventory.Value)
}

// Option is one answer to a Choice.
type Option struct{ Value, Label, Hint string }

// Note is something that follows from the answers. Any of its texts may be empty.
type Note struct {
	Label, Value, Detail string
	Warning              bool
}

// Applies reports whether the question matters, given the release and the other answers.
func (q *Question) Applies(s *Spec) bool { return q.applies == nil || q.applies(s) }

// When words the condition of Applies, as in "with a proxy". It is empty if there is none.
func (q *Question) When() string {
	var releases []string
	for _, r := range slices.Backward(pinning.Releases()) {
		if q.feature == "" || r.Supports(q.feature) {
			releases = append(releases, r.Name)
		}
	}
	if len(releases) == len(pinning.Releases()) {
		return q.when
	}
	return strings.TrimSpace(q.when + " in " + strings.Join(releases, ", "))
}

// Options lists the answers to a Choice, with the present one even if only an opened inventory has it.
func (q *Question) Options(s *Spec) []Option {
	if q.options == nil {
		return nil
	}
	options := q.options(s)
	if now := q.get(s); now != "" && !offers(options, now) {
		options = append(options, Option{now, now, "as the inventory has it"})
	}
	return options
}

func offers(options []Option, value string) bool {
	return slices.ContainsFunc(options, func(o Option) bool { return o.Value == value })
}

// Get returns the answer in the form that Set takes. That of a Secret is always empty.
func (q *Question) Get(s *Spec) string {
	if q.Kind == Secret {
		return ""
	}
	return q.get(s)
}

// IsSet reports whether there is an answer, a hidden one included.
func (q *Question) IsSet(s *Spec) bool { return q.get(s) != "" }

// Placeholder is what a blank answer stands for.
func (q *Question) Placeholder(s *Spec) string {
	switch {
	case q.Kind == Secret && q.IsSet(s):
		return "unchanged"
	case q.blank != nil:
		return q.blank(s)
	default:
		return ""
	}
}

// Unanswered is what a summary shows for a blank answer.
func (q *Question) Unanswered(s *Spec) string { return cmp.Or(q.Placeholder(s), q.without, "none") }

// Slow reports whether what was typed must go through Seal, which takes a noticeable time.
func (q *Question) Slow() bool { return q.seal != nil }

// Seal turns what was typed into the answer for Set, hashing the passwords in it.
// It touches no Spec, so it can run on any goroutine.
func (q *Question) Seal(typed string) (string, error) {
	if q.seal == nil || typed == "" {
		return typed, nil
	}
	return q.seal(typed)
}

// Set takes an answer, or leaves s alone and says what to type instead. A blank Secret stays as it was.
func (q *Question) Set(s *Spec, answer string) error {
	if q.Kind != Secret && q.Kind != List {
		answer = strings.TrimFunc(answer, isBlank)
	}
	if answer == q.Get(s) && q.Kind != Choice && q.Kind != YesNo && q.Kind != HostTable {
		return nil
	}
	if reason := q.ReadOnly(s); reason != "" && answer != q.Get(s) {
		return fault.Usage("this cannot be changed here").Hint("%s", reason)
	}
	return q.set(s, answer)
}

// ReadOnly says why the answer cannot be changed, and is empty where it can.
func (q *Question) ReadOnly(s *Spec) string {
	name := q.mainVariable(s)
	switch {
	case name == "":
		return ""
	case slices.ContainsFunc(s.Variables, func(v Variable) bool { return v.Name == name }):
		return name + " is set under Other variables; change it there."
	case q.Kind != List && strings.Contains(q.get(s), "{{"):
		return "The value is a template; change it in the file."
	default:
		return s.source.lock(name)
	}
}

func (q *Question) mainVariable(s *Spec) string {
	switch {
	case q.variable != nil:
		return q.variable(s)
	case q.Kind == HostTable || len(q.Variables) == 0:
		return ""
	default:
		return q.Variables[0]
	}
}

// Notes says what follows from the answers so far.
func (q *Question) Notes(s *Spec) []Note {
	if q.notes == nil {
		return nil
	}
	return q.notes(s)
}

// Complete suggests ways to finish what has been typed of one item.
func (q *Question) Complete(s *Spec, typed string) []string {
	if q.complete == nil {
		return nil
	}
	return q.complete(s, typed)
}

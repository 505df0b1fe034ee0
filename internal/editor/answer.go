package editor

import (
	"os"
	"slices"
	"strings"

	"originate/internal/fault"
	"originate/internal/sshconfig"
	"originate/internal/text"
	"originate/inventory/cluster"
	"originate/inventory/secret"
)

// Change returns a copy of spec with an edit made, or the edit's refusal.
func Change(spec *cluster.Spec, edit func(*cluster.Spec) error) (*cluster.Spec, error) {
	next := spec.Clone()
	if err := edit(&next); err != nil {
		return nil, err
	}
	return &next, nil
}

// Answer returns spec with what was typed taken as the answer to q. It hashes passwords, which is slow.
// A question of the short path must also be left with nothing missing.
// An exact version of another series switches the release.
func Answer(spec *cluster.Spec, q *cluster.Question, typed string) (*cluster.Spec, error) {
	answer, err := q.Seal(typed)
	if err != nil {
		return nil, err
	}
	return Change(spec, func(s *cluster.Spec) error {
		if series := otherSeries(s, q, answer); series != "" {
			if err := releaseQuestion().Set(s, series); err != nil {
				return err
			}
		}
		if err := q.Set(s, answer); err != nil || !isStep(q) {
			return err
		}
		return GapOf(s.Missing(), q)
	})
}

func isStep(q *cluster.Question) bool {
	return slices.ContainsFunc(Steps(), func(s *cluster.Section) bool { return s.Questions[0] == q })
}

// GapOf returns what is still wrong with the answer to any of the questions.
func GapOf(gaps []cluster.Gap, questions ...*cluster.Question) error {
	for _, gap := range gaps {
		if slices.Contains(questions, gap.Question) {
			return gap.Err
		}
	}
	return nil
}

// ErrMistyped refuses a password that was not typed the same way twice.
var ErrMistyped = fault.Usage("the two passwords differ").Hint("Type the same one twice.")

// Options lists the answers to a Choice or a YesNo.
func Options(spec *cluster.Spec, q *cluster.Question) []cluster.Option {
	if options := q.Options(spec); options != nil || q.Kind != cluster.YesNo {
		return options
	}
	return []cluster.Option{{Value: "yes", Label: "Yes"}, {Value: "no", Label: "No"}}
}

// Items splits the answer to a List.
func Items(spec *cluster.Spec, q *cluster.Question) []string {
	return Lines(q.Get(spec))
}

// Shown words the present answer for a summary, without secrets. It is empty where the default holds.
func Shown(spec *cluster.Spec, q *cluster.Question) string {
	answer := q.Get(spec)
	for _, option := range Options(spec, q) {
		if option.Value == answer {
			return Safe(option.Label)
		}
	}
	if q.Kind == cluster.Secret && q.IsSet(spec) {
		return "set"
	}
	items := Lines(answer)
	for i, item := range items {
		items[i] = ItemLabel(q, item)
	}
	return strings.Join(items, ", ")
}

// Safe makes a line of the user's text fit to show: without secrets or control characters.
func Safe(line string) string { return text.Line(secret.Redact(line)) }

// Sentences words an error and its hint as running text.
func Sentences(err error) string {
	return text.Line(strings.TrimSpace(err.Error() + ". " + fault.HintOf(err)))
}

// KnownHosts suggests the hosts of the user's SSH configuration, and last this machine.
func KnownHosts() []cluster.Option {
	var hosts []cluster.Option
	if home, err := os.UserHomeDir(); err == nil {
		for _, h := range sshconfig.Hosts(home) {
			hosts = append(hosts, cluster.Option{Value: text.Line(h.Alias), Hint: text.Line(strings.TrimSpace(h.HostName + " in ~/.ssh/config"))})
		}
	}
	return append(hosts, cluster.Option{Value: "localhost", Hint: "this machine"})
}

package plain

import (
	"cmp"
	"slices"
	"strings"

	"originate/internal/editor"
	"originate/inventory/cluster"
)

// clearWord empties an answer, since Enter alone keeps it.
const clearWord = "-"

// ask puts one question until it has an answer, and then says what follows from that.
func (w *wizard) ask(q *cluster.Question) error {
	w.say("%s\n%s", editor.Heading(q), q.Help)
	if reason := q.ReadOnly(w.spec()); reason != "" {
		w.say("It is %s. %s", cmp.Or(editor.Shown(w.spec(), q), "not set"), reason)
		return nil
	}
	read := w.readText
	switch q.Kind {
	case cluster.List:
		return untilBack(func() error { return w.editList(q) })
	case cluster.Choice, cluster.YesNo:
		read = w.readChoice
	case cluster.Secret:
		read = w.readSecret
	case cluster.HostTable:
		w.say("Put them on one line, for example: %s", q.Placeholder(w.spec()))
		w.suggestHosts()
	}
	for before := w.spec(); ; {
		typed, err := read(q)
		if err != nil {
			return err
		}
		if w.take(editor.Answer(before, q, typed)) {
			delete(w.answers.Typed, q.Flag)
			if notice := editor.ReleaseSwitch(before, w.spec()); notice != "" && editor.Refinement(q) == nil {
				w.say("%s", notice)
			}
			w.sayNotes(q)
			if w.answers.Step == len(editor.Steps()) {
				for _, change := range before.ReleaseChanges(w.spec()) {
					w.say("Changed: %s", change)
				}
				w.sayProblems(q)
			}
			return nil
		}
	}
}

func (w *wizard) readChoice(q *cluster.Question) (string, error) {
	options := editor.Options(w.spec(), q)
	now := slices.IndexFunc(options, func(o cluster.Option) bool { return o.Value == q.Get(w.spec()) })
	choice, err := w.choose(options, max(now, 0), w.help(q))
	return options[choice].Value, err
}

func (w *wizard) readText(q *cluster.Question) (string, error) {
	label, now := q.Title, q.Get(w.spec())
	switch blank := q.Placeholder(w.spec()); {
	case q.Kind == cluster.HostTable && now != "":
		label += " [" + editor.SectionOf(q).Summary(w.spec()) + "]"
	case now != "":
		label += " (" + clearWord + " for the default) [" + editor.Safe(now) + "]"
	case q.Kind != cluster.HostTable && blank != "":
		label += " [" + editor.Safe(blank) + "]"
	}
	line, err := w.prompt(label, false, w.help(q))
	switch strings.TrimSpace(line) {
	case "":
		return now, err
	case clearWord:
		return "", err
	default:
		return line, err
	}
}

// readSecret asks twice for a password that is hashed, and so can never be read back.
func (w *wizard) readSecret(q *cluster.Question) (string, error) {
	label := q.Title + " (not shown)"
	if blank := q.Placeholder(w.spec()); blank != "" {
		label += " [" + blank + "]"
	}
	for {
		password, err := w.prompt(label, true, w.help(q))
		if err != nil || password == "" || !q.Slow() {
			return password, err
		}
		again, err := w.prompt("Again", true, w.help(q))
		if err != nil || again == password {
			return password, err
		}
		w.refuse(editor.ErrMistyped)
	}
}

func (w *wizard) help(q *cluster.Question) func() {
	return func() {
		w.say("%s", q.Help)
		w.sayAll(editor.Facts(w.spec(), q))
		w.sayNotes(q)
		w.explainKeys()
	}
}

func (w *wizard) sayNotes(q *cluster.Question) { w.sayAll(q.Notes(w.spec())) }

func (w *wizard) sayAll(notes []cluster.Note) {
	for _, n := range notes {
		parts := slices.DeleteFunc([]string{n.Label, editor.Safe(n.Value), n.Detail}, func(s string) bool { return s == "" })
		if n.Warning {
			parts = slices.Insert(parts, 0, "Warning")
		}
		w.say("  %s", strings.Replace(strings.Join(parts, ", "), ", ", ": ", min(len(parts)-1, 1)))
	}
}

func (w *wizard) sayProblems(q *cluster.Question) {
	r := w.editor.Review(w.spec())
	if gap := editor.GapOf(r.Gaps, q); gap != nil {
		w.say("error: %s", editor.Sentences(gap))
	}
	for _, f := range r.About(w.spec(), q) {
		w.say("%s: %s\n  fix: %s", f.Severity, f.Message, f.Fix)
	}
}

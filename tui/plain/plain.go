// Package plain is the wizard line by line, for screen readers and serial consoles.
// It asks the same questions as the full-screen one.
package plain

import (
	"context"
	"errors"
	"io"

	"originate/internal/editor"
	"originate/inventory/cluster"
)

type wizard struct {
	console
	editor  *editor.Editor
	answers *editor.Answers
	outcome editor.Outcome
}

// Run asks until the user saves or leaves. The answers are current however it ends.
func Run(ctx context.Context, e *editor.Editor, answers *editor.Answers) (editor.Outcome, error) {
	w := &wizard{console: terminal(ctx), editor: e, answers: answers}
	err := w.run()
	if err != nil {
		w.say("") // ends the prompt's line
	}
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return w.outcome, err
}

// run returns io.EOF when the user leaves without saving.
func (w *wizard) run() error {
	w.explainKeys()
	if err := w.offer(); errors.Is(err, errBack) {
		return io.EOF
	} else if err != nil {
		return err
	}
	for steps := editor.Steps(); w.outcome.Saved == ""; {
		var err error
		if step := w.answers.Step; step < len(steps) {
			w.say("\nQuestion %d of %d", step+1, len(steps))
			err = w.ask(steps[step].Questions[0])
		} else {
			err = w.review()
		}
		switch {
		case err == nil:
			w.answers.Step = min(w.answers.Step+1, len(steps))
		case !errors.Is(err, errBack):
			return err
		case w.answers.Step > 0 && w.editor.IsNew():
			w.answers.Step--
		default:
			w.say("This is the first page. Ctrl+C leaves.")
		}
	}
	return nil
}

// offer brings up a draft, or the copy of a YAML inventory.
func (w *wizard) offer() error {
	if draft := w.editor.Unfinished(); draft != nil {
		w.say("\n%s", w.editor.Describe(draft))
		choice, err := w.choose([]cluster.Option{{Label: "Resume"}, {Label: "Start afresh", Hint: "and forget the draft"}}, 0, w.explainKeys)
		if err == nil && choice == 0 {
			*w.answers = draft.Answers
		} else if err == nil {
			w.editor.Discard()
		}
		return err
	}
	if w.editor.Copying == "" {
		return nil
	}
	w.say("\n%s", w.editor.Copying)
	choice, err := w.choose([]cluster.Option{{Label: "Make a copy"}, {Label: "Quit"}}, 0, w.explainKeys)
	if err == nil && choice == 1 {
		return io.EOF
	}
	return err
}

func (w *wizard) spec() *cluster.Spec { return w.answers.Spec }

// take accepts the result of a change to the answers, or says why there is none.
func (w *wizard) take(next *cluster.Spec, err error) bool {
	if err != nil {
		w.refuse(err)
		return false
	}
	w.answers.Spec = next
	// A failure is reported when the wizard ends and keeps the draft again.
	_, _ = w.editor.Keep(*w.answers, false)
	return true
}

// untilBack repeats a menu until the user goes back from it.
func untilBack(menu func() error) error {
	for {
		if err := menu(); err != nil {
			return stay(err)
		}
	}
}

// stay ends a going back at the present menu.
func stay(err error) error {
	if errors.Is(err, errBack) {
		return nil
	}
	return err
}

package wizard

import (
	"strings"

	tea "charm.land/bubbletea/v2"

	"originate/internal/editor"
	"originate/internal/finding"
	"originate/inventory/cluster"
	"originate/tui/theme"
)

// asking is what the pages of all kinds of question share.
type asking struct {
	q *cluster.Question
	// refused is why the last answer was not taken.
	refused error
}

// apply makes a change to the answers off the UI's thread, and calls then if it was accepted.
func (a *asking) apply(w *wizard, change func(*cluster.Spec) (*cluster.Spec, error), then func()) tea.Cmd {
	spec := w.spec()
	return await(w, func() (*cluster.Spec, error) { return change(spec) }, func(next *cluster.Spec, err error) tea.Cmd {
		if a.refused = err; err == nil {
			w.answers.Spec = next
			then()
		}
		return nil
	})
}

func (a *asking) edit(w *wizard, edit func(*cluster.Spec) error, then func()) tea.Cmd {
	return a.apply(w, func(spec *cluster.Spec) (*cluster.Spec, error) { return editor.Change(spec, edit) }, then)
}

func (a *asking) answer(w *wizard, typed string, then func()) tea.Cmd {
	return a.apply(w, func(spec *cluster.Spec) (*cluster.Spec, error) { return editor.Answer(spec, a.q, typed) }, then)
}

// submit takes what was typed as the answer, and leaves the page if it is valid.
func (a *asking) submit(w *wizard, typed string) tea.Cmd {
	return a.answer(w, typed, func() {
		delete(w.answers.Typed, a.q.Flag)
		w.done()
	})
}

// remember keeps text that is not yet an answer, for when the user comes back.
func (w *wizard) remember(key, typed, accepted string) {
	if typed == accepted {
		delete(w.answers.Typed, key)
	} else {
		w.answers.Typed[key] = typed
	}
}

// recall returns what was typed under key, or else accepted.
func (w *wizard) recall(key, accepted string) string {
	if typed, ok := w.answers.Typed[key]; ok {
		return typed
	}
	return accepted
}

func (a *asking) heading(width int) []string { return heading(editor.Heading(a.q), a.q.Help, width) }

// problems shows why the answer was refused, or else what check finds wrong with it.
func (a *asking) problems(w *wizard, width int) []string {
	if a.refused != nil {
		return refusal(a.refused, width)
	}
	return w.problemsOf(a.q, width)
}

func (w *wizard) problemsOf(q *cluster.Question, width int) []string {
	r := w.preview.result
	// Until every step is answered, check mostly finds what has not been asked yet.
	if r == nil || r.question != q || len(r.tried.Hosts) == 0 || !w.onReview() && q.Kind != cluster.HostTable {
		return nil
	}
	if gap := editor.GapOf(r.review.Gaps, q); gap != nil && w.onReview() {
		return refusal(gap, width)
	}
	if about := r.review.About(r.tried, q); len(about) > 0 {
		return findingLines(about[0], width)
	}
	return nil
}

func (a *asking) notes(w *wizard, width int) []string {
	return noteLines(a.q.Notes(w.shown(a.q)), width)
}

func (w *wizard) enterHint() theme.Hint {
	if w.onReview() || len(w.pages) > 1 {
		return theme.Hint{Key: "enter", Does: "accept"}
	}
	return theme.Hint{Key: "enter", Does: "next"}
}

func (w *wizard) backHint() theme.Hint {
	if len(w.pages) == 1 && (w.answers.Step == 0 || !w.editor.IsNew()) {
		return theme.Hint{Key: "esc", Does: "quit"}
	}
	return theme.Hint{Key: "esc", Does: "back"}
}

var (
	helpHint   = theme.Hint{Key: "?", Does: "help"}
	chooseHint = theme.Hint{Key: "↑↓", Does: "choose"}
)

func isHelp(key tea.KeyPressMsg) bool { return key.String() == "?" || key.String() == "f1" }

// helpPage explains a question and the variables behind it.
func helpPage(w *wizard, q *cluster.Question) page {
	spec := w.shown(q)
	var changes []string
	var about finding.List
	if r := w.preview.result; r != nil && r.question == q && w.onReview() {
		changes, about = r.changes, r.review.About(r.tried, q)
	}
	return &readerPage{title: q.Title, lines: func(width int) []string {
		width = min(width, widestPage)
		return stack(paragraph("", q.Help, plain, width), paragraph(mark(finding.Warning), q.ReadOnly(spec), plain, width),
			noteLines(editor.Facts(spec, q), width), noteLines(q.Notes(spec), width), changeLines(changes, width), findingsInFull(about, width))
	}}
}

// consequences lists what else the answer being entered would alter, once there are other answers to alter.
func (w *wizard) consequences(q *cluster.Question, width int) []string {
	if r := w.preview.result; w.onReview() && r != nil && r.question == q {
		return changeLines(r.changes, width)
	}
	return nil
}

func switchLines(before, after *cluster.Spec, width int) []string {
	return paragraph(mark(finding.Warning), editor.ReleaseSwitch(before, after), theme.Strong, width)
}

func changeLines(changes []string, width int) []string {
	if len(changes) == 0 {
		return nil
	}
	lines := []string{"  What this changes"}
	for _, change := range changes {
		lines = append(lines, paragraph("  "+mark(finding.Note), change, theme.Muted, width)...)
	}
	return lines
}

func findingsInFull(findings finding.List, width int) []string {
	if len(findings) == 0 {
		return nil
	}
	return strings.Split(strings.TrimSuffix(findings.Render(width), "\n"), "\n")
}

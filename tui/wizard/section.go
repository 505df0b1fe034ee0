package wizard

import (
	"slices"

	tea "charm.land/bubbletea/v2"

	"originate/internal/editor"
	"originate/internal/finding"
	"originate/inventory/cluster"
	"originate/tui/theme"
)

// sectionPage lists a section's questions with their answers.
type sectionPage struct {
	section *cluster.Section
	// opened is the answers as they were when the page was opened.
	opened *cluster.Spec
	cursor int
}

func (p *sectionPage) questions(w *wizard) []*cluster.Question {
	return editor.Asked(w.spec(), p.section)
}

func (p *sectionPage) pointedAt(w *wizard) *cluster.Question {
	questions := p.questions(w)
	return questions[min(p.cursor, len(questions)-1)]
}

func (p *sectionPage) trying(w *wizard) trial { return trial{spec: w.spec(), question: p.pointedAt(w)} }

func (p *sectionPage) press(w *wizard, key tea.KeyPressMsg) tea.Cmd {
	switch {
	case jump(&p.cursor, key.String(), len(p.questions(w))):
	case key.String() == "enter":
		w.openQuestion(p.pointedAt(w))
	case isHelp(key):
		w.open(helpPage(w, p.pointedAt(w)))
	}
	return nil
}

func (p *sectionPage) view(w *wizard, width, height int) []string {
	questions, focused := p.questions(w), p.pointedAt(w)
	titles := widest(questions, func(q *cluster.Question) string { return q.Title })
	rows := window(len(questions), slices.Index(questions, focused), height/2+1, func(i int) string {
		q := questions[i]
		value := editor.Shown(w.spec(), q)
		if r := w.review(); value == "" && r != nil && w.onReview() && editor.GapOf(r.Gaps, q) != nil {
			value = theme.Bad.Render("needed")
		} else if value == "" {
			value = theme.Muted.Render(editor.Safe(q.Unanswered(w.spec())))
		}
		if _, unaccepted := w.answers.Typed[q.Flag]; unaccepted {
			value += theme.Warn.Render("  (edit not accepted yet)")
		}
		return row(q == focused, q.Title, titles, w.flag(q)+value)
	})
	return stack(heading(p.section.Title, "", width), rows, switchLines(p.opened, w.spec(), width),
		paragraph("", focused.Help, theme.Muted, width), w.problemsOf(focused, width), noteLines(focused.Notes(w.spec()), width))
}

// flag marks the worst that is wrong with the answers to some questions.
func (w *wizard) flag(questions ...*cluster.Question) string {
	r := w.review()
	if r == nil || !w.onReview() {
		return ""
	}
	if editor.GapOf(r.Gaps, questions...) != nil {
		return mark(finding.Error)
	}
	if about := r.About(w.spec(), questions...); len(about) > 0 {
		return mark(about[0].Severity)
	}
	return ""
}

func (p *sectionPage) hints(w *wizard) []theme.Hint {
	return []theme.Hint{chooseHint, {Key: "enter", Does: "change"}, w.backHint(), helpHint}
}

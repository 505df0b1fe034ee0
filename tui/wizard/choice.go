package wizard

import (
	"slices"

	tea "charm.land/bubbletea/v2"

	"originate/internal/editor"
	"originate/inventory/cluster"
	"originate/tui/theme"
)

// choicePage asks a question that has a fixed set of answers.
type choicePage struct {
	asking
	cursor int
}

func newChoicePage(w *wizard, q *cluster.Question) *choicePage {
	now := q.Get(w.spec())
	at := slices.IndexFunc(editor.Options(w.spec(), q), func(o cluster.Option) bool { return o.Value == now })
	return &choicePage{asking: asking{q: q}, cursor: max(at, 0)}
}

func (p *choicePage) pointedAt(w *wizard) string {
	options := editor.Options(w.spec(), p.q)
	return options[min(p.cursor, len(options)-1)].Value
}

func (p *choicePage) trying(w *wizard) trial { return trial{w.spec(), p.q, p.pointedAt(w), true} }

func (p *choicePage) press(w *wizard, key tea.KeyPressMsg) tea.Cmd {
	switch exact := editor.Refinement(p.q); {
	case jump(&p.cursor, key.String(), len(editor.Options(w.spec(), p.q))):
		p.refused = nil
	case key.String() == "enter":
		return p.submit(w, p.pointedAt(w))
	case key.String() == "e" && exact != nil:
		return p.answer(w, p.pointedAt(w), func() { w.openSection(exact) })
	case isHelp(key):
		w.open(helpPage(w, p.q))
	}
	return nil
}

func (p *choicePage) view(w *wizard, width, height int) []string {
	after := w.consequences(p.q, width)
	if w.answers.Step == 0 && len(w.pages) == 1 {
		after = welcome(width)
	}
	body := stack(optionLines(editor.Options(w.spec(), p.q), p.cursor, width), p.problems(w, width), p.notes(w, width), after)
	if lines := stack(p.heading(width), body); len(lines) <= height {
		return lines
	}
	return stack(heading(editor.Heading(p.q), "", width), body)
}

func welcome(width int) []string {
	return paragraph("", "Four questions, then a page to review and change anything. "+
		"No host is contacted and no cluster is written until you say so there.", theme.Muted, width)
}

func optionLines(options []cluster.Option, cursor, width int) []string {
	labels := widest(options, func(o cluster.Option) string { return o.Label })
	var lines []string
	for i, o := range options {
		lead := row(i == cursor, editor.Safe(o.Label), labels, "")
		if o.Hint == "" {
			lines = append(lines, lead)
		}
		lines = append(lines, paragraph(lead, o.Hint, theme.Muted, width)...)
	}
	return lines
}

func (p *choicePage) hints(w *wizard) []theme.Hint {
	hints := []theme.Hint{chooseHint, w.enterHint(), w.backHint(), helpHint}
	if editor.Refinement(p.q) != nil {
		hints = slices.Insert(hints, 3, theme.Hint{Key: "e", Does: "exact versions"})
	}
	return hints
}

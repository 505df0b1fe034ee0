package wizard

import (
	tea "charm.land/bubbletea/v2"

	"originate/inventory/cluster"
	"originate/tui/theme"
)

// textPage asks for a line of text.
type textPage struct {
	asking
	field       field
	accepted    string
	suggestions []suggestion
	// cursor is 0 in the field, and counts the suggestions from 1.
	cursor int
}

func newTextPage(w *wizard, q *cluster.Question, placeholder string) *textPage {
	p := &textPage{asking: asking{q: q}, accepted: q.Get(w.spec())}
	p.field = newField(w.recall(q.Flag, p.accepted), placeholder)
	p.typed(w)
	return p
}

func (p *textPage) trying(w *wizard) trial { return trial{w.spec(), p.q, p.field.Value(), true} }

func (p *textPage) press(w *wizard, key tea.KeyPressMsg) tea.Cmd {
	switch name := key.String(); {
	case name == "tab" && len(p.suggestions) > 0, name == "enter" && p.cursor > 0:
		p.field.set(p.suggestions[max(p.cursor-1, 0)].completed)
		p.typed(w)
	case name == "enter":
		return p.submit(w, p.field.Value())
	case move(&p.cursor, name, len(p.suggestions)+1):
	case p.field.wantsHelp(key):
		w.open(helpPage(w, p.q))
	default:
		p.field.update(key)
		p.typed(w)
	}
	return nil
}

func (p *textPage) paste(w *wizard, text string) tea.Cmd {
	p.field.paste(text)
	p.typed(w)
	return nil
}

func (p *textPage) typed(w *wizard) {
	p.refused = nil
	w.remember(p.q.Flag, p.field.Value(), p.accepted)
	p.suggestions, p.cursor = w.suggest(p.q, p.field.Value(), nil), 0
}

func (p *textPage) input(focused bool, width int) []string {
	const mostSuggestions = 5
	return append(p.field.view(focused && p.cursor == 0, "", 0, width), suggestionLines(p.suggestions, p.cursor-1, mostSuggestions)...)
}

func (p *textPage) view(w *wizard, width, _ int) []string {
	return stack(p.heading(width), p.input(true, width), switchLines(w.spec(), w.shown(p.q), width),
		p.problems(w, width), p.notes(w, width), w.consequences(p.q, width))
}

func (p *textPage) hints(w *wizard) []theme.Hint {
	switch {
	case p.cursor > 0:
		return []theme.Hint{chooseHint, takeHint, w.backHint()}
	case len(p.suggestions) > 0:
		return []theme.Hint{w.enterHint(), {Key: "↓", Does: "suggestions"}, completeHint, w.backHint(), p.field.helpHint()}
	default:
		return []theme.Hint{w.enterHint(), w.backHint(), p.field.helpHint()}
	}
}

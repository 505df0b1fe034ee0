package wizard

import (
	"slices"

	tea "charm.land/bubbletea/v2"

	"originate/internal/editor"
	"originate/inventory/cluster"
	"originate/tui/theme"
)

// textPage asks for a line of text, or for the first list of hosts.
type textPage struct {
	asking
	field       field
	accepted    string
	suggestions []suggestion
	// cursor is 0 in the field, and counts the suggestions from 1.
	cursor int
}

func newTextPage(w *wizard, q *cluster.Question) *textPage {
	p := &textPage{asking: asking{q: q}, accepted: q.Get(w.spec())}
	typed, ok := w.answers.Typed[q.Flag]
	if !ok {
		typed = p.accepted
	}
	placeholder := q.Placeholder(w.spec())
	if q.Kind == cluster.HostTable {
		placeholder = "e.g. " + placeholder
	}
	p.field = newField(typed, placeholder)
	p.suggestions = w.suggest(q, typed, nil)
	return p
}

func (p *textPage) trying(w *wizard) trial { return trial{w.spec(), p.q, p.field.Value(), true} }

func (p *textPage) press(w *wizard, key tea.KeyPressMsg) tea.Cmd {
	switch name := key.String(); {
	case name == "tab" && len(p.suggestions) > 0, name == "enter" && p.cursor > 0:
		p.take(w, p.suggestions[max(p.cursor-1, 0)])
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

func (p *textPage) take(w *wizard, s suggestion) {
	if p.q.Kind == cluster.HostTable && w.spec().Layout != cluster.AllInOne {
		s.completed += " " // ready for the next host
	}
	p.field.set(s.completed)
	p.typed(w)
}

func (p *textPage) paste(w *wizard, text string) tea.Cmd {
	if p.q.Kind == cluster.HostTable {
		text = editor.OneLine(text)
	}
	p.field.paste(text)
	p.typed(w)
	return nil
}

func (p *textPage) typed(w *wizard) {
	p.remember(w, p.field.Value(), p.accepted)
	p.suggestions, p.cursor = w.suggest(p.q, p.field.Value(), nil), 0
}

func (p *textPage) view(w *wizard, width, _ int) []string {
	const mostSuggestions = 5
	input := append([]string{p.field.view(p.cursor == 0, "", 0, width)}, suggestionLines(p.suggestions, p.cursor-1, mostSuggestions)...)
	if p.q.Kind != cluster.HostTable {
		return stack(p.heading(width), input, p.problems(w, width), p.notes(w, width))
	}
	drawing := topology(w.shown(p.q), width)
	var later []string
	if len(w.shown(p.q).Hosts) > 1 {
		later = paragraph("", "Roles can be changed host by host from the review page.", theme.Muted, width)
	}
	return stack(p.heading(width), input, p.problems(w, width), drawing, noteLines(warnings(p.q, w.shown(p.q)), width), later)
}

// warnings are the notes that the drawing of the hosts does not replace.
func warnings(q *cluster.Question, spec *cluster.Spec) []cluster.Note {
	return slices.DeleteFunc(q.Notes(spec), func(n cluster.Note) bool { return !n.Warning })
}

func (p *textPage) hints(w *wizard) []theme.Hint {
	switch {
	case p.cursor > 0:
		return []theme.Hint{chooseHint, takeHint, w.backHint()}
	case len(p.suggestions) > 0:
		return []theme.Hint{w.enterHint(), {Key: "↓", Does: "suggestions"}, w.backHint(), p.field.helpHint()}
	default:
		return []theme.Hint{w.enterHint(), w.backHint(), p.field.helpHint()}
	}
}

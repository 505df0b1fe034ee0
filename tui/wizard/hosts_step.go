package wizard

import (
	"slices"

	tea "charm.land/bubbletea/v2"

	"originate/internal/editor"
	"originate/inventory/cluster"
	"originate/tui/theme"
)

// hostsStep takes the hosts as one list, draws the roles that they would get, and leads to the table.
type hostsStep struct {
	*textPage
	// onTable is set while the cursor is on the row below the suggestions.
	onTable bool
}

func (p *hostsStep) offersTable(w *wizard) bool { return len(w.shown(p.q).Hosts) > 1 }

func (p *hostsStep) press(w *wizard, key tea.KeyPressMsg) tea.Cmd {
	wasOnTable := p.onTable
	switch name := key.String(); {
	case name == "down" && p.cursor == len(p.suggestions) && p.offersTable(w):
		p.onTable = true
	case name == "up" && wasOnTable:
		p.onTable = false
	case name == "enter" && wasOnTable:
		list := p.field.Value()
		return p.edit(w, func(s *cluster.Spec) error { return p.q.Set(s, list) }, func() {
			delete(w.answers.Typed, p.q.Flag)
			w.open(newHostTable(w, p.q))
		})
	default:
		p.onTable = false
		return p.textPage.press(w, key)
	}
	return nil
}

func (p *hostsStep) paste(w *wizard, text string) tea.Cmd {
	p.onTable = false
	return p.textPage.paste(w, editor.OneLine(text))
}

func (p *hostsStep) view(w *wizard, width, _ int) []string {
	spec := w.shown(p.q)
	drawing := topology(spec, width)
	if label := "Change the roles host by host"; p.offersTable(w) {
		drawing = append(drawing, row(p.onTable, label, len(label), ""))
	}
	// The drawing says what the other notes would.
	warnings := slices.DeleteFunc(p.q.Notes(spec), func(n cluster.Note) bool { return !n.Warning })
	return stack(p.heading(width), p.input(!p.onTable, width), p.problems(w, width), noteLines(warnings, width), drawing)
}

func (p *hostsStep) hints(w *wizard) []theme.Hint {
	switch {
	case p.onTable:
		return []theme.Hint{chooseHint, {Key: "enter", Does: "open"}, w.backHint()}
	case p.offersTable(w) && len(p.suggestions) == 0:
		return slices.Insert(p.textPage.hints(w), 1, theme.Hint{Key: "↓", Does: "roles"})
	default:
		return p.textPage.hints(w)
	}
}

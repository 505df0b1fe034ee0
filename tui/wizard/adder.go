package wizard

import (
	"strings"

	tea "charm.land/bubbletea/v2"

	"originate/inventory/cluster"
	"originate/tui/theme"
)

// adder is the field above a list's rows. One cursor runs through the field, its suggestions and the rows.
type adder struct {
	asking
	key         string
	field       field
	suggestions []suggestion
	cursor      int
}

// newAdder keeps half-typed text under key.
func newAdder(w *wizard, q *cluster.Question, key, placeholder string) adder {
	a := adder{asking: asking{q: q}, key: key, field: newField("", placeholder)}
	a.setText(w, w.recall(key, ""))
	return a
}

// typed suggests nothing for an empty field, where the way down to the rows should be short.
func (a *adder) typed(w *wizard) {
	w.remember(a.key, a.field.Value(), "")
	a.cursor, a.refused, a.suggestions = 0, nil, nil
	if a.field.Value() != "" {
		a.suggestions = w.suggest(a.q, a.field.Value(), w.spec().Hosts)
	}
}

func (a *adder) setText(w *wizard, text string) {
	a.field.set(text)
	a.typed(w)
}

// row is the row under the cursor, and negative while that is above the rows.
func (a *adder) row() int { return a.cursor - 1 - len(a.suggestions) }

// press handles every key but those that act on a row. Enter adds what was typed, or else leaves the page.
func (a *adder) press(w *wizard, key tea.KeyPressMsg, rows int, add func(typed string) tea.Cmd) tea.Cmd {
	switch name := key.String(); {
	case name == "tab" && len(a.suggestions) > 0 && a.row() < 0, name == "enter" && a.cursor > 0:
		a.setText(w, a.suggestions[max(a.cursor-1, 0)].completed)
	case name == "enter" && strings.TrimSpace(a.field.Value()) == "":
		w.done()
	case name == "enter":
		return add(a.field.Value())
	case (name == "right" || name == "tab") && a.field.Value() == "":
		a.cursor, a.suggestions = 0, w.suggest(a.q, "", w.spec().Hosts)
	case move(&a.cursor, name, 1+len(a.suggestions)+rows):
	case a.field.wantsHelp(key), isHelp(key) && a.row() >= 0:
		w.open(helpPage(w, a.q))
	default:
		a.field.update(key)
		a.typed(w)
	}
	return nil
}

// keepWithin holds the cursor on the list after a row has gone.
func (a *adder) keepWithin(rows int) { a.cursor = min(a.cursor, len(a.suggestions)+rows) }

func (a *adder) lines(width, mostSuggestions int) []string {
	lines := a.field.view(a.cursor == 0, "Add", len("Add"), width)
	cursor := a.cursor - 1
	if a.row() >= 0 {
		cursor = -1
	}
	for _, line := range suggestionLines(a.suggestions, cursor, mostSuggestions) {
		lines = append(lines, "     "+line)
	}
	return lines
}

func (a *adder) hints(w *wizard, rows int) []theme.Hint {
	enter := theme.Hint{Key: "enter", Does: "add"}
	if a.cursor > 0 {
		enter = takeHint
	} else if a.field.Value() == "" {
		enter.Does = "done"
	}
	hints := []theme.Hint{enter}
	if rows+len(a.suggestions) > 0 {
		hints = append(hints, theme.Hint{Key: "↑↓", Does: "move"})
	}
	switch {
	case a.cursor > 0:
	case len(a.suggestions) > 0:
		hints = append(hints, completeHint)
	case a.field.Value() == "" && len(w.suggest(a.q, "", w.spec().Hosts)) > 0:
		hints = append(hints, theme.Hint{Key: "→", Does: "suggestions"})
	}
	return append(hints, w.backHint(), a.field.helpHint())
}

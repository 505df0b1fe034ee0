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
	field       field
	suggestions []suggestion
	cursor      int
}

func newAdder(w *wizard, q *cluster.Question, placeholder string) adder {
	a := adder{asking: asking{q: q}, field: newField("", placeholder)}
	a.field.set(w.answers.Typed[q.Flag])
	a.suggest(w)
	return a
}

func (a *adder) suggest(w *wizard) {
	a.suggestions = nil
	if typed := a.field.Value(); typed != "" || a.q.Kind == cluster.HostTable {
		a.suggestions = w.suggest(a.q, typed, w.spec().Hosts)
	}
}

func (a *adder) typed(w *wizard) {
	a.remember(w, a.field.Value(), "")
	a.cursor = 0
	a.suggest(w)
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
	input := a.field.view(a.cursor == 0, "Add", len("Add"), width)
	cursor := a.cursor - 1
	if a.row() >= 0 {
		cursor = -1
	}
	lines := []string{input}
	for _, line := range suggestionLines(a.suggestions, cursor, mostSuggestions) {
		lines = append(lines, "     "+line)
	}
	return lines
}

func (a *adder) hints(w *wizard) []theme.Hint {
	enter := theme.Hint{Key: "enter", Does: "add"}
	if a.cursor > 0 {
		enter = takeHint
	} else if a.field.Value() == "" {
		enter.Does = "done"
	}
	return []theme.Hint{enter, {Key: "↑↓", Does: "move"}, w.backHint(), a.field.helpHint()}
}

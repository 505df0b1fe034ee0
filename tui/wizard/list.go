package wizard

import (
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"originate/internal/editor"
	"originate/inventory/cluster"
	"originate/tui/theme"
)

// listPage asks for a list, an item at a time.
type listPage struct {
	adder
	// removing says that Enter removes the row under the cursor instead of editing it.
	removing bool
	// editing is the item that the field's text will replace.
	editing string
}

func newListPage(w *wizard, q *cluster.Question) *listPage {
	return &listPage{adder: newAdder(w, q, q.Flag, q.Placeholder(w.spec()))}
}

// with returns the list's answer once an item has replaced the one being edited, or been added.
func (p *listPage) with(w *wizard, item string) string {
	items := editor.Items(w.spec(), p.q)
	if at := slices.Index(items, p.editing); at >= 0 {
		items[at] = item
	} else {
		items = append(items, item)
	}
	return strings.Join(items, "\n")
}

func (p *listPage) trying(w *wizard) trial {
	if p.field.Value() == "" || p.q.Slow() || len(p.suggestions) > 0 {
		return trial{spec: w.spec(), question: p.q}
	}
	return trial{w.spec(), p.q, p.with(w, p.field.Value()), true}
}

func (p *listPage) press(w *wizard, key tea.KeyPressMsg) tea.Cmd {
	items := editor.Items(w.spec(), p.q)
	if p.field.Value() == "" {
		p.editing = ""
	}
	switch name, at := key.String(), p.row(); {
	case at < 0:
	case name == "left", name == "right":
		p.removing = name == "right"
		return nil
	case name == "delete", name == "enter" && (p.removing || p.q.Slow()):
		rest := strings.Join(slices.Delete(items, at, at+1), "\n")
		return p.answer(w, rest, func() { p.keepWithin(len(items) - 1) })
	case name == "enter":
		p.setText(w, items[at])
		p.editing = items[at]
		return nil
	}
	return p.adder.press(w, key, len(items), func(item string) tea.Cmd { return p.add(w, item) })
}

func (p *listPage) add(w *wizard, item string) tea.Cmd {
	return p.answer(w, p.with(w, item), func() { p.setText(w, ""); p.editing = "" })
}

// paste adds several lines at once, and types a single one.
func (p *listPage) paste(w *wizard, text string) tea.Cmd {
	if lines := editor.Lines(text); len(lines) > 1 {
		return p.add(w, p.field.Value()+strings.Join(lines, "\n"))
	}
	p.field.paste(text)
	p.typed(w)
	return nil
}

func (p *listPage) view(w *wizard, width, height int) []string {
	const mostSuggestions = 6
	input := p.lines(width, mostSuggestions)
	if name, password, ok := strings.Cut(p.field.Value(), ":"); ok && p.q.Slow() {
		masked := p.field
		masked.SetValue(name + ":" + strings.Repeat("•", len([]rune(password))))
		input[0] = masked.view(p.cursor == 0, "Add", len("Add"), width)[0]
	}
	above, below := stack(p.heading(width), input), stack(p.problems(w, width), p.notes(w, width))
	items := editor.Items(w.spec(), p.q)
	rows := window(len(items), p.row(), max(height-len(above)-len(below)-1, height/3), func(i int) string {
		if i != p.row() {
			return "  " + editor.ItemLabel(p.q, items[i])
		}
		actions := buttons([]string{"Edit", "Remove"}, map[bool]int{true: 1}[p.removing])
		if p.q.Slow() {
			actions = buttons([]string{"Remove"}, 0)
		}
		return theme.Spread(width, theme.Selected.Render(theme.Pointer+" "+editor.ItemLabel(p.q, items[i])), actions)
	})
	return stack(append(above, rows...), below)
}

func (p *listPage) hints(w *wizard) []theme.Hint {
	if p.row() >= 0 {
		enter := theme.Hint{Key: "enter", Does: "edit"}
		if p.removing || p.q.Slow() {
			enter.Does = "remove"
		}
		return []theme.Hint{{Key: "↑↓←→", Does: "move"}, enter, w.backHint(), helpHint}
	}
	return p.adder.hints(w, len(editor.Items(w.spec(), p.q)))
}

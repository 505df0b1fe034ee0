package wizard

import (
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"
	"charm.land/lipgloss/v2"

	"originate/internal/editor"
	"originate/inventory/cluster"
	"originate/tui/theme"
)

// hostTable has a row for each host, a column for each role, and a last one that removes the host.
type hostTable struct {
	adder
	column int
}

const removeColumn = "remove"

func newHostTable(w *wizard, q *cluster.Question) *hostTable {
	return &hostTable{adder: newAdder(w, q, "more "+q.Flag, "names, addresses or ranges; or paste a list")}
}

func (p *hostTable) trying(w *wizard) trial { return trial{spec: w.spec(), question: p.q} }

func (p *hostTable) press(w *wizard, key tea.KeyPressMsg) tea.Cmd {
	roles := cluster.Roles()
	switch name, at := key.String(), p.row(); {
	case at < 0:
	case name == "left":
		p.column = max(p.column-1, 0)
		return nil
	case name == "right":
		p.column = min(p.column+1, len(roles))
		return nil
	case name == "delete", name == "enter" && p.column == len(roles):
		return p.edit(w, func(s *cluster.Spec) error { s.RemoveHost(at); return nil }, func() { p.keepWithin(len(w.spec().Hosts)) })
	case name == "enter", name == "space":
		if p.column == len(roles) {
			return nil
		}
		role := roles[p.column]
		return p.edit(w, func(s *cluster.Spec) error { s.ToggleRole(at, role); return nil }, func() {})
	}
	return p.adder.press(w, key, len(w.spec().Hosts), func(list string) tea.Cmd {
		return p.edit(w, func(s *cluster.Spec) error { return s.AddHosts(list, 0) }, func() { p.setText(w, "") })
	})
}

func (p *hostTable) paste(w *wizard, text string) tea.Cmd {
	p.field.paste(editor.OneLine(text))
	p.typed(w)
	return nil
}

func (p *hostTable) view(w *wizard, width, height int) []string {
	const mostSuggestions, fewestRows = 3, 5
	spec := w.spec()
	title := theme.Strong.Render(p.q.Title) + "  " + theme.Muted.Render(editor.Safe(editor.SectionOf(p.q).Summary(spec)))
	above := stack([]string{title}, p.lines(width, mostSuggestions))
	problems, drawing := clip(p.problems(w, width), 4), topology(spec, width)
	room := height - len(above) - len(stack([]string{"the table's header"}, problems, drawing))
	if room < min(fewestRows, len(spec.Hosts)) {
		room, drawing = room+len(drawing)+1, nil
	}
	return stack(append(above, p.table(spec.Hosts, width, room)...), problems, drawing)
}

func (p *hostTable) table(hosts []cluster.Host, width, height int) []string {
	var titles []string
	for _, role := range cluster.Roles() {
		titles = append(titles, role.String())
	}
	titles = append(titles, removeColumn)
	const narrowestNames = 8
	names := widest(hosts, editor.HostLabel)
	gap := theme.Gap(titles, width-names-4)
	names = max(min(names, width-len(strings.Join(titles, gap))-4), narrowestNames)
	header := slices.Clone(titles)
	for i, title := range header {
		if header[i] = theme.Muted.Render(title); i == p.column && p.row() >= 0 {
			header[i] = theme.Selected.Render(title)
		}
	}
	rows := window(len(hosts), p.row(), height, func(i int) string {
		cells := make([]string, len(titles))
		for column, title := range titles {
			cells[column] = lipgloss.PlaceHorizontal(len(title), lipgloss.Center, cell(hosts[i], column, i == p.row() && column == p.column))
		}
		return row(i == p.row(), editor.HostLabel(hosts[i]), names, strings.Join(cells, gap))
	})
	return append([]string{row(false, "", names, strings.Join(header, gap))}, rows...)
}

func cell(host cluster.Host, column int, focused bool) string {
	glyph, style := theme.Pending, theme.Muted
	if roles := cluster.Roles(); column == len(roles) {
		glyph = theme.Failed
	} else if host.Roles.Has(roles[column]) {
		glyph, style = theme.Current, theme.Good
	}
	if focused {
		style = theme.Button
	}
	return style.Render(glyph)
}

func (p *hostTable) hints(w *wizard) []theme.Hint {
	if p.row() < 0 {
		return p.adder.hints(w, len(w.spec().Hosts))
	}
	enter := theme.Hint{Key: "enter", Does: "remove the host"}
	if roles := cluster.Roles(); p.column < len(roles) {
		enter.Does = "toggle " + roles[p.column].String()
	}
	return []theme.Hint{{Key: "↑↓←→", Does: "move"}, enter, w.backHint(), helpHint}
}

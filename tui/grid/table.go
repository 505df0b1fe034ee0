package grid

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"charm.land/lipgloss/v2"

	"originate/internal/preflight"
	"originate/internal/text"
	"originate/tui/theme"
)

type table struct {
	rows  []preflight.Row
	index map[string]int
}

func (t *table) put(row preflight.Row) {
	if i, known := t.index[row.Host]; known {
		t.rows[i] = row
		return
	}
	if t.index == nil {
		t.index = map[string]int{}
	}
	t.index[row.Host], t.rows = len(t.rows), append(t.rows, row)
}

// urgency ranks the rows when not all fit: failures, then hosts that keep us waiting, then warnings.
func urgency(row preflight.Row) int {
	switch {
	case slices.Contains(row.Cells[:], preflight.Failed):
		return 3
	case !row.Answered:
		return 2
	case slices.Contains(row.Cells[:], preflight.Warned):
		return 1
	}
	return 0
}

// render draws the grid. spinner is empty once preflight has ended.
func (t *table) render(width, height int, spinner string) string {
	const otherLines, narrowestName = 5, 12
	rows, room := t.rows, max(1, height-otherLines)
	if len(rows) > room {
		rows = slices.Clone(rows)
		slices.SortStableFunc(rows, func(a, b preflight.Row) int { return cmp.Compare(urgency(b), urgency(a)) })
		rows = rows[:room]
	}
	titles := titlesWithin(width - narrowestName - theme.Margin)
	nameWidth := 0
	for _, row := range rows {
		nameWidth = max(nameWidth, lipgloss.Width(text.Line(row.Host)))
	}
	gap := theme.Gap(titles, width-nameWidth-3-2*theme.Margin)
	heading := gap + strings.Join(titles, gap)
	nameWidth = min(nameWidth+1, width-len(heading)-2*theme.Margin)

	lines := []string{t.title(spinner), theme.Pad("", nameWidth) + theme.Muted.Render(heading)}
	for _, row := range rows {
		cells := []string{theme.Pad(text.Line(row.Host), nameWidth)}
		for area, state := range row.Cells {
			cells = append(cells, lipgloss.PlaceHorizontal(len(titles[area]), lipgloss.Center, mark(state, !row.Answered && area == 0, spinner)))
		}
		lines = append(lines, strings.TrimRight(strings.Join(cells, gap), " "))
	}
	if hidden := len(t.rows) - len(rows); hidden > 0 {
		lines = append(lines, theme.Muted.Render(fmt.Sprintf("and %d more, none worse than these", hidden)))
	}
	for i, line := range lines {
		lines[i] = strings.Repeat(" ", theme.Margin) + theme.Cut(line, width-theme.Margin)
	}
	return strings.Join(lines, "\n")
}

// titlesWithin shortens the column titles until they fit.
func titlesWithin(width int) []string {
	titles := make([]string, len(preflight.Row{}.Cells))
	for longest := len("Leftovers"); ; longest-- {
		for area := range titles {
			title := preflight.Area(area).String()
			titles[area] = title[:min(len(title), longest)]
		}
		if longest == 1 || len(strings.Join(titles, " ")) < width {
			return titles
		}
	}
}

func (t *table) title(spinner string) string {
	hosts := text.Count(len(t.rows), "host")
	if spinner == "" {
		return theme.Strong.Render("Checked " + hosts)
	}
	answered := 0
	for _, row := range t.rows {
		if row.Answered {
			answered++
		}
	}
	return theme.Strong.Render("Checking "+hosts) + theme.Muted.Render(fmt.Sprintf("  %d done, ctrl+c stops", answered))
}

func mark(state preflight.State, busy bool, spinner string) string {
	switch {
	case busy:
		return theme.Accent.Render(spinner)
	case state == preflight.Passed:
		return theme.Good.Render(theme.Done)
	case state == preflight.Warned:
		return theme.Warn.Bold(true).Render(theme.Warning)
	case state == preflight.Failed:
		return theme.Bad.Bold(true).Render(theme.Failed)
	case state == preflight.Unchecked:
		return theme.Muted.Render("-")
	}
	return theme.Muted.Render(theme.Pending)
}

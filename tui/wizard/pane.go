package wizard

import (
	"strings"

	"github.com/charmbracelet/x/ansi"

	"originate/tui/theme"
)

// pane shows the part of the inventory that the page is about.
func (w *wizard) pane(width, height int) []string {
	lines := []string{theme.Strong.Render(w.editor.InventoryName()), ""}
	r := w.preview.result
	if r == nil {
		return lines
	}
	for i := firstShown(r.lines, r.focus, height); i < len(r.lines) && len(lines) < height; {
		// Prose is reflowed, since wrapping each of its lines would leave it ragged.
		var prose []string
		for start := i; i < len(r.lines) && isProse(r.lines[i]) && r.changed[i] == r.changed[start]; i++ {
			prose = append(prose, r.lines[i][len(proseMark):])
		}
		if prose == nil {
			lines = append(lines, inventoryLine(r.lines[i], r.changed[i], width, height)...)
			i++
		}
		for _, line := range theme.Wrap(strings.Join(prose, " "), width-paneIndent-len(proseMark)) {
			lines = append(lines, inventoryLine(proseMark+line, r.changed[i-1], width, height)...)
		}
	}
	return lines[:min(len(lines), height)]
}

// firstShown picks a line a little above focus, which is neither blank nor in the middle of a comment.
func firstShown(lines []string, focus, height int) int {
	const context = 4
	if len(lines) < height*2/3 { // it all fits, with room for wrapping
		return 0
	}
	first := max(min(focus-context, len(lines)-height/2), 0)
	start := first
	for start > 0 && first-start <= context && isProse(lines[start]) && isProse(lines[start-1]) {
		start--
	}
	for start < focus && lines[start] == "" {
		start++
	}
	return start
}

const (
	paneIndent = 2
	proseMark  = "# "
)

func isProse(line string) bool {
	return strings.HasPrefix(line, proseMark) && !strings.Contains(line, "=")
}

// inventoryLine wraps and colours a line, with a + in the margin if it has changed.
func inventoryLine(line string, changed bool, width, mostRows int) []string {
	margin, style := "  ", plain
	switch {
	case changed && line != "":
		// Whole lines of green are hard to read on a dark background.
		margin, style = theme.Good.Bold(true).Render("+")+" ", theme.Strong
		if isProse(line) {
			style = theme.Muted
		}
	case strings.HasPrefix(line, "#"), strings.HasPrefix(line, ";"):
		style = theme.Muted
	case strings.HasPrefix(line, "["):
		style = theme.Accent
	}
	rows := []string{line}
	if ansi.StringWidth(line) > width-paneIndent {
		line = ansi.Truncate(line, width*mostRows, "")
		if word, _, _ := strings.Cut(line, " "); len(word) > width-2*paneIndent {
			line = strings.Replace(line, "=", "=\n", 1) // better there than inside the name or the value
		}
		rows = theme.Wrap(line, width-2*paneIndent)
	}
	for i, row := range rows {
		if i > 0 {
			row = "  " + row
		}
		rows[i] = margin + style.Render(row)
	}
	return rows
}

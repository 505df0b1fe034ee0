package wizard

import (
	"strings"

	"github.com/charmbracelet/x/ansi"

	"originate/internal/workspace"
	"originate/tui/theme"
)

// pane shows the part of the inventory that the page is about.
func (w *wizard) pane(width, height int) []string {
	lines := []string{theme.Strong.Render(workspace.InventoryFile), ""}
	r := w.preview.result
	if r == nil {
		return lines
	}
	const context = 4
	first := max(min(r.focus-context, len(r.lines)-height/2), 0)
	for i := first; i < len(r.lines) && len(lines) < height; i++ {
		line := r.lines[i]
		if isComment(line) {
			line = theme.Cut(line, width-paneIndent) // wrapped, they would crowd out the values
		}
		lines = append(lines, inventoryLine(line, r.changed[i], width, height)...)
	}
	return lines[:min(len(lines), height)]
}

const paneIndent = 2

func isComment(line string) bool { return strings.HasPrefix(line, "#") || strings.HasPrefix(line, ";") }

// inventoryLine wraps and colours a line, with a + in the margin if it has changed.
func inventoryLine(line string, changed bool, width, mostRows int) []string {
	margin, style := "  ", plain
	switch {
	case changed && line != "":
		margin, style = "+ ", theme.Good
	case isComment(line):
		style = theme.Muted
	case strings.HasPrefix(line, "["):
		style = theme.Accent
	}
	rows := []string{line}
	if ansi.StringWidth(line) > width-paneIndent {
		rows = theme.Wrap(ansi.Truncate(line, width*mostRows, ""), width-2*paneIndent)
	}
	for i, row := range rows {
		if i > 0 {
			row = "  " + row
		}
		rows[i] = style.Render(margin + row)
	}
	return rows
}

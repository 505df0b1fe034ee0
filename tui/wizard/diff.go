package wizard

import (
	"cmp"
	"strings"

	"originate/tui/theme"
)

// diffLines colours and wraps a unified diff.
func diffLines(diff string, width int) []string {
	var lines []string
	for line := range strings.Lines(diff) {
		style := plain
		switch {
		case strings.HasPrefix(line, "+++ "), strings.HasPrefix(line, "--- "):
			continue
		case line[0] == '+':
			style = theme.Good
		case line[0] == '-':
			style = theme.Bad
		case line[0] == '@':
			lines = append(lines, theme.Muted.Render(strings.TrimSpace(line)))
			continue
		}
		lines = append(lines, paragraph(style.Render(line[:1]+" "), cmp.Or(strings.TrimSuffix(line[1:], "\n"), " "), style, width)...)
	}
	return lines
}

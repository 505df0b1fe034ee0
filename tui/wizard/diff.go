package wizard

import (
	"cmp"
	"fmt"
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
			style = theme.Good.Bold(true)
		case line[0] == '-':
			style = theme.Bad.Bold(true)
		case line[0] == '@':
			var from int
			_, _ = fmt.Sscanf(line, "@@ -%d", &from)
			lines = append(lines, theme.Muted.Render(fmt.Sprintf("from line %d", max(from, 1))))
			continue
		}
		lines = append(lines, paragraph(style.Render(line[:1]+" "), cmp.Or(strings.TrimSuffix(line[1:], "\n"), " "), style, width)...)
	}
	return lines
}

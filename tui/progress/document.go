package progress

import (
	"fmt"
	"io"
	"strings"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"

	"originate/tui/theme"
)

// document is a page that scrolls under its heading. Only the rows in sight are drawn.
type document struct {
	heading []string
	length  int
	row     func(int) string
}

func (m *model) document(width int) document {
	var lines []string
	switch m.page {
	case hostsPage:
		return hostTable(m.state, width)
	case hintsPage:
		lines = append([]string{theme.Strong.Render("Noticed during this task"), ""}, splitLines(m.state.Hints.Render(width))...)
	default:
		lines = append(append(m.result(width), ""), phaseRows(m.state, "")...)
	}
	lines = splitLines(ansi.Hardwrap(join(lines), width, true))
	return document{length: len(lines), row: func(i int) string { return lines[i] }}
}

func (d document) clamp(offset, height int) int {
	return max(min(offset, d.length-(height-len(d.heading))), 0)
}

func (d document) window(offset, height int) []string {
	rows := d.heading
	for i := d.clamp(offset, height); i < d.length && len(rows) < height; i++ {
		rows = append(rows, d.row(i))
	}
	return rows
}

func (d document) position(offset, height int) string {
	offset, visible := d.clamp(offset, height), height-len(d.heading)
	if d.length <= visible {
		return ""
	}
	return fmt.Sprintf("↑↓ scroll %s rows %d to %d of %d", theme.Pending, offset+1, offset+visible, d.length)
}

// paragraph wraps body after a label, with its further lines indented to match.
func paragraph(label, body string, style lipgloss.Style, width int) []string {
	indent := ansi.StringWidth(label)
	lines := theme.Wrap(untab(strings.TrimSpace(body)), width-indent)
	for i, line := range lines {
		lead := strings.Repeat(" ", indent)
		if i == 0 {
			lead = theme.Muted.Render(label)
		}
		lines[i] = lead + style.Render(line)
	}
	return lines
}

func untab(s string) string { return strings.ReplaceAll(s, "\t", "    ") }

func splitLines(s string) []string { return strings.Split(strings.TrimSuffix(untab(s), "\n"), "\n") }

func join(lines []string) string {
	var b strings.Builder
	for _, line := range lines {
		b.WriteString(strings.TrimRight(line, " ") + "\n")
	}
	return b.String()
}

func printLines(out io.Writer, lines []string) error {
	_, err := io.WriteString(out, theme.Printable(join(lines)))
	return err
}

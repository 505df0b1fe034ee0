package wizard

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"

	"originate/internal/editor"
	"originate/internal/fault"
	"originate/internal/finding"
	"originate/internal/text"
	"originate/inventory/cluster"
	"originate/tui/theme"
)

var plain = lipgloss.NewStyle()

// paragraph wraps text after a label, with its further lines indented to match.
func paragraph(label, body string, style lipgloss.Style, width int) []string {
	indent := ansi.StringWidth(label)
	lines := theme.Wrap(text.Block(body), width-indent)
	for i, line := range lines {
		lines[i] = label + style.Render(line)
		label = strings.Repeat(" ", indent)
	}
	return lines
}

// stack joins blocks with a blank line between those that are not empty.
func stack(blocks ...[]string) []string {
	var lines []string
	for _, block := range blocks {
		if len(block) > 0 && len(lines) > 0 {
			lines = append(lines, "")
		}
		lines = append(lines, block...)
	}
	return lines
}

// clip cuts lines to height, marking the cut.
func clip(lines []string, height int) []string {
	if height = max(height, 1); len(lines) <= height {
		return lines
	}
	return append(slices.Clip(lines[:height-1]), theme.Muted.Render("  "+theme.Ellipsis+" more in the help"))
}

// fill pads lines to height.
func fill(lines []string, height int) []string {
	return append(slices.Clip(lines), make([]string, max(height-len(lines), 0))...)
}

func heading(title, about string, width int) []string {
	return append([]string{theme.Strong.Render(title)}, paragraph("", about, theme.Muted, width)...)
}

// row is a line of a list: a label in a column of its own, then a value.
func row(selected bool, label string, labelWidth int, value string) string {
	label = theme.Pad(label, labelWidth)
	if selected {
		return theme.Selected.Render(theme.Pointer+" "+label) + "  " + value
	}
	return "  " + label + "  " + value
}

func widest[T any](items []T, label func(T) string) int {
	width := 0
	for _, item := range items {
		width = max(width, ansi.StringWidth(label(item)))
	}
	return width
}

// window draws the rows around the cursor that fit, and counts those that do not.
func window(count, cursor, height int, draw func(i int) string) []string {
	height = max(height, 3)
	first := max(min(cursor-height/2, count-height), 0)
	last := min(first+height, count) - 1
	var lines []string
	for i := first; i <= last; i++ {
		switch {
		case i == first && first > 0:
			lines = append(lines, theme.Muted.Render(fmt.Sprintf("  ↑ %d more", first+1)))
		case i == last && last < count-1:
			lines = append(lines, theme.Muted.Render(fmt.Sprintf("  ↓ %d more", count-last)))
		default:
			lines = append(lines, draw(i))
		}
	}
	return lines
}

// tallWindow is window for rows that may have several lines, each of which shows whole or not at all.
func tallWindow(rows []string, cursor, height int) []string {
	for count := height; ; count-- {
		shown := window(len(rows), cursor, count, func(i int) string { return rows[i] })
		if lines := strings.Split(strings.Join(shown, "\n"), "\n"); len(lines) <= height || count <= 1 {
			return lines
		}
	}
}

// move applies a key that goes up or down a list, and reports whether it was one.
func move(cursor *int, key string, count int) bool {
	const page = 10
	step, ok := map[string]int{"up": -1, "down": 1, "shift+tab": -1, "tab": 1, "pgup": -page, "pgdown": page}[key]
	*cursor = max(min(*cursor+step, count-1), 0)
	return ok
}

// jump is move for a page without a text field, where Home and End are free.
func jump(cursor *int, key string, count int) bool {
	switch key {
	case "home":
		*cursor = 0
	case "end":
		*cursor = count - 1
	default:
		return move(cursor, key, count)
	}
	return true
}

func mark(severity finding.Severity) string {
	switch severity {
	case finding.Error:
		return theme.Bad.Render(theme.Failed) + " "
	case finding.Warning:
		return theme.Warn.Bold(true).Render(theme.Warning) + " "
	default:
		return theme.Muted.Render(theme.Pending) + " "
	}
}

func refusal(err error, width int) []string {
	if err == nil {
		return nil
	}
	return append(paragraph(mark(finding.Error), err.Error(), theme.Bad, width), paragraph("  ", fault.HintOf(err), plain, width)...)
}

func findingLines(f finding.Finding, width int) []string {
	return append(paragraph(mark(f.Severity), f.Message, plain, width), paragraph("  ", f.Fix, theme.Muted, width)...)
}

// noteLines sets labels and values in columns, with each detail beside its value where all fit.
func noteLines(notes []cluster.Note, width int) []string {
	labels := min(widest(notes, func(n cluster.Note) string { return n.Label }), width/2)
	values := widest(notes, func(n cluster.Note) string { return n.Value })
	const narrowestDetail = 28
	var lines []string
	for _, n := range notes {
		lead := "  " + theme.Pad(text.Line(n.Label), labels) + "  "
		switch value := editor.Safe(n.Value); {
		case n.Warning:
			lines = append(lines, paragraph(mark(finding.Warning), strings.TrimSpace(n.Label+" "+value+" "+n.Detail), plain, width)...)
		case n.Label == "" && value == "":
			lines = append(lines, paragraph("  ", n.Detail, theme.Muted, width)...)
		case n.Detail != "" && width-labels-values-6 >= narrowestDetail:
			lines = append(lines, paragraph(lead+theme.Accent.Render(theme.Pad(value, values))+"  ", n.Detail, theme.Muted, width)...)
		default:
			lines = append(lines, paragraph(lead, cmp.Or(value, " "), theme.Accent, width)...)
			lines = append(lines, paragraph("    ", n.Detail, theme.Muted, width)...)
		}
	}
	return lines
}

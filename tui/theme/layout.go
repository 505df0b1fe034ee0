package theme

import (
	"strings"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"
)

// Hint is a key and what it does, for the footer.
type Hint struct{ Key, Does string }

// Hints lays out a footer, leaving off the last hints where they do not fit.
func Hints(width int, hints ...Hint) string {
	line := ""
	for i, hint := range hints {
		next := Strong.Render(keyName(hint.Key)) + " " + Muted.Render(hint.Does)
		if i > 0 {
			next = Muted.Render(" "+Pending+" ") + next
		}
		if ansi.StringWidth(line+next) > width {
			break
		}
		line += next
	}
	return line
}

// Spread puts left and right at the two ends of a line, as in a header. Left is cut first.
func Spread(width int, left, right string) string {
	return Pad(left, width-ansi.StringWidth(right)-1) + " " + right
}

// Gap is what to put between the columns of a table: two spaces if they fit in room, or else one.
func Gap(titles []string, room int) string {
	if len(strings.Join(titles, "  ")) <= room {
		return "  "
	}
	return " "
}

// Cut shortens a styled line to width, marking the cut.
func Cut(line string, width int) string { return ansi.Truncate(line, max(width, 0), Ellipsis) }

// Pad makes a styled line exactly width cells wide.
func Pad(line string, width int) string {
	line = Cut(line, width)
	return line + strings.Repeat(" ", max(width-ansi.StringWidth(line), 0))
}

// Wrap breaks text into lines of at most width cells.
func Wrap(text string, width int) []string {
	if text == "" {
		return nil
	}
	// ansi.Wrap breaks after any hyphen, which would split host names, flags and versions.
	const unbreakable = "\u2011"
	wrapped := ansi.Wrap(strings.ReplaceAll(text, "-", unbreakable), max(width, 1), "")
	return strings.Split(strings.ReplaceAll(wrapped, unbreakable, "-"), "\n")
}

// Margin is the empty column on each side of a Screen.
const Margin = 1

// Screen fills the terminal with lines from the top and the footer on the last row.
// Each has width-2*Margin cells; what does not fit is cut.
func Screen(width, height int, lines []string, footer string) tea.View {
	rows := make([]string, max(height, 1))
	copy(rows, lines)
	rows[len(rows)-1] = footer
	for i, row := range rows {
		if row != "" {
			rows[i] = strings.Repeat(" ", Margin) + Cut(row, width-2*Margin)
		}
	}
	view := tea.NewView(Printable(strings.Join(rows, "\n")))
	view.AltScreen = true
	return view
}

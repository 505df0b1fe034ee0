package wizard

import (
	"strings"

	tea "charm.land/bubbletea/v2"

	"originate/internal/editor"
	"originate/tui/theme"
)

const (
	// From paneFrom columns on, the inventory shows beside the page.
	paneFrom                  = 110
	narrowestPage, widestPage = 68, 78
	// frameRows are the header, its rule and a gap above the page, and a gap and the footer below it.
	frameRows = 5
)

func (w *wizard) View() tea.View {
	width, height := w.width-2*theme.Margin, max(w.height-frameRows, 1)
	lines := []string{w.header(width), theme.Muted.Render(strings.Repeat(theme.Rule, max(width, 0))), ""}
	if !w.showsPane() {
		lines = append(lines, clip(w.top().view(w, width, height), height)...)
	} else {
		left := w.pageWidth()
		lines = append(lines, beside(w.top().view(w, left, height), left, w.pane(width-left-3, height), height)...)
	}
	return theme.Screen(w.width, w.height, lines, theme.Hints(width, w.top().hints(w)...))
}

// pageWidth is the page's share of the screen beside the inventory.
func (w *wizard) pageWidth() int {
	return min(max((w.width-2*theme.Margin)*3/5, narrowestPage), widestPage)
}

// showsPane is false for an opening offer too, where the inventory would not be the one on offer.
func (w *wizard) showsPane() bool {
	_, fills := w.top().(*readerPage)
	menu, _ := w.top().(*menuPage)
	if _, table := w.top().(*hostTable); table {
		return w.pageWidth() == widestPage // any narrower, and the hosts' names would be cut
	}
	return w.width >= paneFrom && !fills && (menu == nil || !menu.opening)
}

func beside(left []string, leftWidth int, right []string, height int) []string {
	divider := theme.Muted.Render(" " + theme.Divider + " ")
	left, lines := fill(clip(left, height), height), fill(right, height)
	for i := range lines {
		lines[i] = theme.Pad(left[i], leftWidth) + divider + lines[i]
	}
	return lines
}

func (w *wizard) header(width int) string {
	name := theme.Selected.Render("originate") + "   "
	if !w.editor.IsNew() {
		return name + theme.Cut("Editing "+editor.Safe(w.editor.Name()), width)
	}
	var titles []string
	for _, step := range editor.Steps() {
		titles = append(titles, step.Title)
	}
	titles = append(titles, "Review")
	for i, title := range titles {
		switch {
		case i == w.answers.Step:
			titles[i] = theme.Strong.Render(title) + " " + theme.Accent.Render(theme.Current)
		case i < w.furthest:
			titles[i] = title + " " + theme.Good.Render(theme.Done)
		default:
			titles[i] = theme.Muted.Render(title) + "  "
		}
	}
	return name + strings.Join(titles, "   ")
}

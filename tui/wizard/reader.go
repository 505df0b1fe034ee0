package wizard

import (
	"fmt"

	tea "charm.land/bubbletea/v2"

	"originate/inventory/cluster"
	"originate/tui/theme"
)

// readerPage shows a text that scrolls, across the whole screen. With confirm set, it asks to go ahead.
type readerPage struct {
	title, about string
	lines        func(width int) []string
	confirm      func() tea.Cmd
	agreed       bool

	offset, rows int
	// The text is laid out again only when the width or the preview changes.
	laidOut []string
	width   int
	from    *result
}

func (p *readerPage) press(w *wizard, key tea.KeyPressMsg) tea.Cmd {
	steps := map[string]int{"up": -1, "down": 1, "pgup": -p.rows, "pgdown": p.rows, "space": p.rows, "home": -len(p.laidOut), "end": len(p.laidOut)}
	switch name := key.String(); {
	case name == "enter" && p.confirm != nil && p.agreed:
		return p.confirm()
	case name == "enter", isHelp(key) && p.confirm == nil:
		w.close()
	case name == "left", name == "right":
		p.agreed = name == "left"
	default:
		p.offset += steps[name]
	}
	return nil
}

func (p *readerPage) view(w *wizard, width, height int) []string {
	if p.laidOut == nil || width != p.width || w.preview.result != p.from {
		p.laidOut, p.width, p.from = p.lines(width), width, w.preview.result
	}
	top := append(heading(p.title, "", width), paragraph("", p.about, plain, width)...)
	if p.confirm != nil {
		top = stack(top, []string{buttons([]string{"Write", "Go back"}, map[bool]int{false: 1}[p.agreed])})
	}
	p.rows = max(height-len(top)-1, 1)
	p.offset = max(min(p.offset, len(p.laidOut)-p.rows), 0)
	end := min(p.offset+p.rows, len(p.laidOut))
	if len(p.laidOut) > p.rows {
		top[0] = theme.Spread(width, top[0], theme.Muted.Render(fmt.Sprintf("rows %d to %d of %d", p.offset+1, end, len(p.laidOut))))
	}
	return stack(top, p.laidOut[p.offset:end])
}

func (p *readerPage) hints(w *wizard) []theme.Hint {
	var hints []theme.Hint
	if p.confirm != nil {
		hints = []theme.Hint{{Key: "←→", Does: "choose"}, w.enterHint()}
	}
	if len(p.laidOut) > p.rows {
		hints = append(hints, theme.Hint{Key: "↑↓", Does: "scroll"})
	}
	return append(hints, w.backHint())
}

func inventoryPage(w *wizard) *readerPage {
	return &readerPage{title: w.editor.InventoryName(), lines: func(width int) (lines []string) {
		if r := w.preview.result; r != nil {
			for i, line := range r.lines {
				lines = append(lines, inventoryLine(line, r.changed[i], width, len(line))...)
			}
		}
		return lines
	}}
}

func checksPage(w *wizard) *readerPage {
	return &readerPage{title: "Checks", lines: func(width int) []string {
		r := w.review()
		if r == nil {
			return []string{verdict(r)}
		}
		width = min(width, widestPage)
		var blocks [][]string
		if len(r.Obstacles()) != 1 { // the verdict would only repeat it
			blocks = append(blocks, []string{verdict(r)})
		}
		for _, err := range r.Obstacles() {
			blocks = append(blocks, refusal(err, width))
		}
		return stack(append(blocks, findingsInFull(r.Findings, width))...)
	}}
}

func keysPage() *readerPage {
	return &readerPage{title: "The review page", lines: func(width int) []string {
		width = min(width, widestPage)
		notes := []cluster.Note{
			{Label: "Checks", Detail: "What 'originate check' finds. An error stops Install, but not Save."},
			{Label: "Other rows", Detail: "Each has a default that works. A mark shows where an error or a warning comes from."},
			{Label: "Esc", Detail: "Goes back. Text that you have typed waits there for you."},
			{Label: "Ctrl+C", Detail: "Leaves at once. The next start offers your answers again."},
		}
		var lines []string
		for _, a := range actions() {
			lines = append(lines, paragraph(row(false, a.label, len("Other rows"), ""), a.about, theme.Muted, width)...)
		}
		for _, n := range notes {
			lines = append(lines, paragraph(row(false, n.Label, len("Other rows"), ""), n.Detail, theme.Muted, width)...)
		}
		return lines
	}}
}

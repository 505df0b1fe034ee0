package progress

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/charmbracelet/x/ansi"

	"originate/internal/progress"
	"originate/tui/theme"
)

const (
	detailIndent = "    "
	// A task's name is given rows of its own only once it stays long enough to be read.
	settled = 3 * time.Second
)

// overview is the phases, then the hosts in one row, then as much of the log as there is room for.
func (m *model) overview(width, height int) []string {
	const hostsHeight, leastPhases, leastLog = 2, 4, 4
	s, spinner := m.state, theme.Spinner(m.frame)
	rows, focus := phaseRows(s, spinner), s.Reached()
	task := s.Task.Name

	var details []string
	switch {
	case focus < 0 || s.Phases[focus].State != progress.Running:
		details = []string{theme.Accent.Render(spinner) + " " + theme.Muted.Render(cmp.Or(task, "working"))}
	case ansi.StringWidth(rows[focus]+task)+2 > width && s.TaskTook() >= settled:
		details = paragraph(detailIndent, task, unstyled, width)
	default:
		rows[focus] += "  " + task
	}
	details = append(details, troubles(s, width)...)
	if room := max(height-hostsHeight-leastPhases, 2); len(details) > room {
		details = append(details[:room-1], detailIndent+theme.Muted.Render(theme.Ellipsis+" "+m.whereToRead()))
	}

	lines := append(fitPhases(rows, details, focus, height-hostsHeight), "", hostStrip(s, width))
	if room := height - len(lines) - 1; room >= leastLog {
		lines = slices.Concat(lines, []string{theme.Muted.Render(strings.Repeat(theme.Rule, width))}, logPane{}.rows(&s.Log, width, room))
	}
	return lines
}

func (m *model) whereToRead() string {
	if len(m.state.Hints) > 0 {
		return "c shows the rest"
	}
	return "h shows the rest"
}

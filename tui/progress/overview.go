package progress

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/charmbracelet/x/ansi"

	"originate/internal/progress"
	"originate/internal/text"
	"originate/tui/theme"
)

const (
	detailIndent = "    "
	mostRetries  = 3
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
	details = append(details, m.troubles(width)...)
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

// troubles says why the run is not moving.
func (m *model) troubles(width int) []string {
	var lines []string
	retries := m.state.Retries()
	shown, nameWidth := retries[:min(len(retries), mostRetries)], 0
	for _, r := range shown {
		nameWidth = min(max(nameWidth, ansi.StringWidth(r.Host)), width/3)
	}
	for _, r := range shown {
		lines = append(lines, detailIndent+theme.Pad(r.Host, nameWidth)+"  "+theme.Warn.Render(r.String())+theme.Muted.Render(forItem(r.Item)))
	}
	if more := len(retries) - mostRetries; more > 0 {
		lines = append(lines, detailIndent+theme.Muted.Render("and "+text.Count(more, "more host")))
	}
	if len(retries) > 0 && retries[0].Message != "" {
		lines = append(lines, detailIndent+theme.Muted.Render("last attempt: "+retries[0].Message))
	}
	if silence, ok := m.state.Silence(); ok {
		lines = append(lines, paragraph(detailIndent, describeSilence(silence), theme.Warn, width)...)
	}
	for _, hint := range m.state.Hints {
		lines = append(lines, paragraph(detailIndent, hintLabel(m.state)+prefixed(" on ", text.Line(hint.Host))+": "+text.Block(hint.Message), theme.Strong, width)...)
		lines = append(lines, paragraph(detailIndent+"fix: ", text.Block(hint.Fix), unstyled, width)...)
	}
	return lines
}

// A hint outside a wait, such as a full disk, is not the cause of anything yet.
func hintLabel(s *progress.State) string {
	if _, silent := s.Silence(); silent || len(s.Retries()) > 0 {
		return "Likely cause"
	}
	return "Noticed"
}

func forItem(item string) string {
	if item == "" {
		return ""
	}
	return " (" + item + ")"
}

func describeSilence(s progress.Silence) string {
	return fmt.Sprintf("no word for %s%s: waiting for %s", text.Clock(s.For), prefixed(" from ", someOf(s.Hosts)), s.WaitingFor)
}

func someOf(hosts []string) string {
	const named = 3
	if len(hosts) <= named {
		return strings.Join(hosts, ", ")
	}
	return strings.Join(hosts[:named-1], ", ") + " and " + text.Count(len(hosts)-named+1, "more host")
}

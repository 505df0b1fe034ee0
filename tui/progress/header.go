package progress

import (
	"fmt"
	"strings"
	"time"

	"originate/internal/event"
	"originate/internal/progress"
	"originate/internal/text"
	"originate/tui/theme"
)

const headerHeight = 3

// wording names a job while it goes on, and as a whole.
type wording struct{ doing, noun string }

var jobs = map[event.Job]wording{
	event.Install:   {"Installing {release} on {hosts}", "The install"},
	event.Prepare:   {"Preparing {hosts}", "Host preparation"},
	event.Scale:     {"Scaling up {release} on {hosts}", "The scale-up"},
	event.Uninstall: {"Uninstalling {release} from {hosts}", "The uninstall"},
	event.Apply:     {"Applying objects to the cluster", "The applier run"},
}

func wordingOf(run event.Run) wording {
	if w, ok := jobs[run.Job]; ok {
		return w
	}
	return wording{"Running the playbooks", "The run"}
}

func title(run event.Run) string {
	doing := strings.NewReplacer("{release}", run.Release, "{hosts}", text.Count(len(run.Hosts), "host")).Replace(wordingOf(run).doing)
	if run.Resumes != "" {
		doing += ", resumed"
	}
	return strings.Join(strings.Fields(doing), " ")
}

func (m *model) header(width int) []string {
	const widestOutlook = len("100%  about 1 h 50 min left")
	s := m.state
	filled := fmt.Sprintf("%s %d%%", bar(s, width-widestOutlook-1), percent(s))
	return []string{
		theme.Spread(width, theme.Strong.Render(title(s.Run)), text.Clock(s.Elapsed())+theme.Muted.Render(" elapsed")),
		theme.Spread(width, filled, theme.Muted.Render(outlook(s))),
		m.recordingLine(width),
	}
}

func percent(s *progress.State) int { return int(s.Fraction() * 100) }

func bar(s *progress.State, width int) string {
	width = max(width, 1)
	style := theme.Accent
	if s.End != nil {
		style = verdicts[s.End.Outcome].style
	}
	full := int(s.Fraction() * float64(width))
	if full == width {
		return style.Render(strings.Repeat(theme.BarFull, full))
	}
	return style.Render(strings.Repeat(theme.BarFull, full)+theme.BarTip) + theme.Muted.Render(strings.Repeat(theme.Rule, width-full-1))
}

// outlook words the time left no more exactly than it is known.
func outlook(s *progress.State) string {
	left, known := s.Remaining()
	switch {
	case s.End != nil:
		return string(s.End.Outcome)
	case !known:
		return ""
	case left < 90*time.Second:
		return "about a minute left"
	case left < 20*time.Minute:
		return fmt.Sprintf("about %d min left", left.Round(time.Minute)/time.Minute)
	}
	minutes := int(left.Round(5*time.Minute) / time.Minute)
	if minutes < 90 {
		return fmt.Sprintf("about %d min left", minutes)
	}
	return fmt.Sprintf("about %d h %02d min left", minutes/60, minutes%60)
}

func (m *model) recordingLine(width int) string {
	if m.playback == nil {
		return ""
	}
	speed, paused := m.playback.Pace()
	pace := fmt.Sprintf("%gx", speed)
	if paused {
		pace = "paused"
	}
	return theme.Spread(width, theme.Warn.Render(text.Line(m.label)), theme.Warn.Render(pace))
}

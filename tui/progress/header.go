package progress

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"originate/internal/event"
	"originate/internal/progress"
	"originate/internal/text"
	"originate/tui/theme"
)

const headerHeight = 3

// wording titles a job while it goes on and once it has ended, and names it in a sentence.
type wording struct{ doing, ended, noun string }

var jobs = map[event.Job]wording{
	event.Install:   {"Installing {release} on {hosts}", "Install of {release} on {hosts}", "The install"},
	event.Prepare:   {"Preparing {hosts}", "Preparation of {hosts}", "Host preparation"},
	event.Scale:     {"Scaling up {release} on {hosts}", "Scale-up of {release} on {hosts}", "The scale-up"},
	event.Uninstall: {"Uninstalling {release} from {hosts}", "Uninstall of {release} from {hosts}", "The uninstall"},
	event.Apply:     {"Applying objects to the cluster", "Applier run", "The applier run"},
}

func wordingOf(run event.Run) wording {
	if w, ok := jobs[run.Job]; ok {
		return w
	}
	return wording{"Running the playbooks", "Playbook run", "The run"}
}

// title fills in one of the run's wordings.
func title(run event.Run, form string) string {
	form = strings.NewReplacer("{release}", cmp.Or(run.Release, "OpenShift"), "{hosts}", text.Count(len(run.Hosts), "host")).Replace(form)
	if run.Resumes != "" {
		form += ", resumed"
	}
	return form
}

func (m *model) header(width int) []string {
	const widestOutlook = len("100%  about 1 h 50 min left")
	s := m.state
	form := wordingOf(s.Run).doing
	if s.End != nil {
		form = wordingOf(s.Run).ended
	}
	filled := fmt.Sprintf("%s %d%%", bar(s, width-widestOutlook-1), percent(s))
	return []string{
		theme.Spread(width, theme.Strong.Render(title(s.Run, form)), text.Clock(s.Elapsed())+theme.Muted.Render(" elapsed")),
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

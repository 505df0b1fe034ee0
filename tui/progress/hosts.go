package progress

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"originate/internal/progress"
	"originate/internal/text"
	"originate/tui/theme"
)

// Hosts in trouble come first.
var activities = []progress.Activity{
	progress.Unreachable, progress.Broken, progress.Retrying, progress.Working, progress.Waiting, progress.Finished, progress.Idle,
}

var hostLooks = map[progress.Activity]look{
	progress.Unreachable: {glyph: theme.Failed, style: theme.Bad},
	progress.Broken:      {glyph: theme.Failed, style: theme.Bad},
	progress.Retrying:    {glyph: theme.Warning, style: theme.Warn},
	progress.Working:     {glyph: theme.Current, style: theme.Accent},
	progress.Waiting:     {glyph: theme.Off, style: theme.Muted},
	progress.Finished:    {glyph: theme.Done, style: theme.Good},
	progress.Idle:        {glyph: theme.Pending, style: theme.Muted},
}

// hostStrip gives each host's state in one row, or counts them where they are too many.
func hostStrip(s *progress.State, width int) string {
	const gap, widestActivity = "  ", len("x  retrying")
	need, counts := 0, map[progress.Activity]int{}
	for _, host := range s.Hosts {
		need += len(host.Name) + widestActivity + len(gap)
		counts[s.Activity(host)]++
	}
	var cells []string
	if need <= width {
		for _, host := range s.Hosts {
			activity := s.Activity(host)
			look := hostLooks[activity]
			cells = append(cells, look.style.Render(look.glyph)+" "+host.Name+" "+look.style.Render(fmt.Sprintf("%-8s", activity)))
		}
		return strings.Join(cells, gap)
	}
	cells = []string{text.Count(len(s.Hosts), "host") + ":"}
	for _, activity := range activities {
		if look := hostLooks[activity]; counts[activity] > 0 {
			cells = append(cells, look.style.Render(fmt.Sprintf("%s %d %s", look.glyph, counts[activity], activity)))
		}
	}
	return strings.Join(cells, gap)
}

func hostTable(s *progress.State, width int) document {
	const columns = "%5v %7v %7v  "
	nameWidth := len("host")
	for _, host := range s.Hosts {
		nameWidth = min(max(nameWidth, ansi.StringWidth(host.Name)), width/3)
	}
	// Only trouble reorders the hosts; they would never stand still otherwise.
	rank := func(host *progress.Host) int {
		return min(slices.Index(activities, s.Activity(host)), slices.Index(activities, progress.Working))
	}
	hosts := slices.Clone(s.Hosts)
	slices.SortStableFunc(hosts, func(a, b *progress.Host) int { return cmp.Compare(rank(a), rank(b)) })

	silence, _ := s.Silence()
	return document{
		heading: []string{theme.Muted.Render("  " + theme.Pad("host", nameWidth) + fmt.Sprintf(columns, "ok", "changed", "skipped") + "state")},
		length:  len(hosts),
		row: func(i int) string {
			host := hosts[i]
			look := hostLooks[s.Activity(host)]
			return look.style.Render(look.glyph) + " " + theme.Pad(host.Name, nameWidth) +
				fmt.Sprintf(columns, host.OK, host.Changed, host.Skipped) + look.style.Render(hostState(s, host, silence))
		},
	}
}

func hostState(s *progress.State, host *progress.Host, silence progress.Silence) string {
	if retry, ok := s.RetryOf(host); ok {
		return retry.String() + forItem(retry.Item)
	}
	switch activity := s.Activity(host); {
	case activity == progress.Broken || activity == progress.Unreachable:
		return fmt.Sprintf("%s: %s", activity, text.Line(host.Complaint()))
	case slices.Contains(silence.Hosts, host.Name):
		return "no word for " + text.Clock(silence.For)
	case activity == progress.Working:
		return fmt.Sprintf("%s: %s", activity, s.Task.Name)
	case activity == progress.Waiting:
		return "waiting for the next task"
	default:
		return string(activity)
	}
}

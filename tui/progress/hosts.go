package progress

import (
	"cmp"
	"fmt"
	"net/netip"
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
	const gap = "  "
	hosts := s.Targets()
	var cells []string
	if names := fittingNames(hosts, width, len("x  retrying"+gap)); names != nil {
		for i, host := range hosts {
			activity := s.Activity(host)
			look := hostLooks[activity]
			cells = append(cells, look.style.Render(look.glyph)+" "+names[i]+" "+look.style.Render(fmt.Sprintf("%-8s", activity)))
		}
		return strings.Join(cells, gap)
	}
	counts := map[progress.Activity]int{}
	for _, host := range hosts {
		counts[s.Activity(host)]++
	}
	cells = []string{text.Count(len(hosts), "host") + ":"}
	for _, activity := range activities {
		if look := hostLooks[activity]; counts[activity] > 0 {
			cells = append(cells, look.style.Render(fmt.Sprintf("%s %d %s", look.glyph, counts[activity], activity)))
		}
	}
	return strings.Join(cells, gap)
}

// fittingNames returns the hosts' names, without a domain that they share, if each can have a cell.
func fittingNames(hosts []*progress.Host, width, padding int) []string {
	if len(hosts) == 0 || len(hosts)*padding > width {
		return nil
	}
	_, domain, _ := strings.Cut(hosts[0].Name, ".")
	_, notAddress := netip.ParseAddr(hosts[0].Name)
	shared := notAddress != nil && !slices.ContainsFunc(hosts, func(h *progress.Host) bool { return !strings.HasSuffix(h.Name, "."+domain) })
	names := make([]string, len(hosts))
	for i, host := range hosts {
		if names[i] = host.Name; shared && len(hosts) > 1 {
			names[i] = strings.TrimSuffix(host.Name, "."+domain)
		}
		width -= ansi.StringWidth(names[i]) + padding
	}
	if width < 0 {
		return nil
	}
	return names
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
			if slices.Contains(silence.Hosts, host.Name) {
				look.style = theme.Warn
			}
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

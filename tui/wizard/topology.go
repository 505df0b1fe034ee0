package wizard

import (
	"cmp"
	"net/netip"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"originate/internal/editor"
	"originate/internal/text"
	"originate/inventory/cluster"
	"originate/tui/theme"
)

// tier is the hosts that have the same roles.
type tier struct {
	roles cluster.Role
	first string
	count int
}

func tiersOf(hosts []cluster.Host) []tier {
	var tiers []tier
	for _, h := range hosts {
		if at := slices.IndexFunc(tiers, func(t tier) bool { return t.roles == h.Roles }); at >= 0 {
			tiers[at].count++
		} else {
			tiers = append(tiers, tier{h.Roles, h.Name, 1})
		}
	}
	slices.SortStableFunc(tiers, func(a, b tier) int { return a.rank() - b.rank() })
	return tiers
}

// rank puts the balancer, which requests meet first, before the masters and those before the rest.
func (t tier) rank() int {
	if t.roles == cluster.Balancer {
		return -1
	}
	if at := slices.IndexFunc(cluster.Roles(), t.roles.Has); at >= 0 {
		return at
	}
	return len(cluster.Roles())
}

// labels shortens a lone host's name to its first part where the whole does not fit.
func (t tier) labels(room int) (roles, hosts string) {
	hosts = text.Line(t.first)
	if _, err := netip.ParseAddr(hosts); err != nil && len(hosts) > room {
		hosts, _, _ = strings.Cut(hosts, ".")
	}
	if t.count > 1 {
		hosts = text.Count(t.count, "host")
	}
	return cmp.Or(strings.Join(editor.RoleNames(t.roles), " "), "no role"), hosts
}

// topology draws a box for each kind of host, in the order in which a request reaches them.
func topology(spec *cluster.Spec, width int) []string {
	const mostInRow = 6
	tiers := tiersOf(spec.Hosts)
	var lines []string
	for len(tiers) > 0 {
		count := min(len(tiers), mostInRow)
		for count > 1 && ansi.StringWidth(boxes(tiers[:count], width)[0]) > width {
			count--
		}
		lines, tiers = append(lines, boxes(tiers[:count], width)...), tiers[count:]
	}
	return lines
}

func boxes(tiers []tier, width int) []string {
	room := width/len(tiers) - len("--|  |")
	lines := []string{"  ", "  ", "  ", "  "}
	edge := theme.Muted.Render
	for i, t := range tiers {
		roles, hosts := t.labels(room)
		inner := max(len(roles), min(ansi.StringWidth(hosts), max(room, len("1000 hosts"))))
		left, right, link := "│ ", " │", ""
		if i > 0 {
			left = "┤ "
		}
		if i < len(tiers)-1 {
			right, link = " ├──", "  "
		}
		rule := strings.Repeat(theme.Rule, inner+2)
		lines[0] += edge("╭"+rule+"╮") + link
		lines[1] += edge(left) + theme.Accent.Render(theme.Pad(roles, inner)) + edge(right)
		lines[2] += edge("│ ") + theme.Pad(hosts, inner) + edge(" │") + link
		lines[3] += edge("╰"+rule+"╯") + link
	}
	return lines
}

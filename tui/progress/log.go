package progress

import (
	"fmt"
	"strings"

	"charm.land/lipgloss/v2"

	"originate/internal/event"
	"originate/internal/progress"
	"originate/internal/text"
	"originate/tui/theme"
)

var statusStyles = map[event.Status]lipgloss.Style{
	event.OK:          theme.Good,
	event.Changed:     theme.Accent,
	event.Ignored:     theme.Muted,
	event.Failed:      theme.Bad,
	event.Unreachable: theme.Bad,
}

func entryRows(e progress.Entry, width int) []string {
	clock := fmt.Sprintf("%7s  ", text.Clock(e.Elapsed))
	switch e.Kind {
	case event.PlaybookStart:
		return paragraph(clock, "PLAYBOOK "+e.Text, theme.Strong, width)
	case event.Play:
		return paragraph(clock, "PLAY "+e.Text, theme.Strong, width)
	case event.Task:
		return paragraph(clock, e.Text, unstyled, width)
	case event.Retry:
		return []string{theme.Muted.Render(clock) + "  " + theme.Warn.Render(e.Text) + " " + e.Host + forItem(e.Item)}
	}
	first := theme.Muted.Render(clock) + "  " + statusStyles[e.Status].Render(string(e.Status)) + " " + e.Host + forItem(e.Item)
	return append([]string{first}, paragraph(strings.Repeat(" ", len(clock))+detailIndent, e.Text, theme.Muted, width)...)
}

// logPane shows the end of the log, or holds its place in it while new entries arrive.
type logPane struct {
	held bool
	top  place
}

// place is a row of an entry.
type place struct{ entry, row int }

func (p place) before(q place) bool { return p.entry < q.entry || p.entry == q.entry && p.row < q.row }

// move goes some rows on or back, no further than the ends of the log.
func (p place) move(log *progress.Log, by, width int) place {
	first, end := log.Span()
	p.row += by
	for p.row < 0 && p.entry > first {
		p.entry--
		p.row += len(entryRows(log.At(p.entry), width))
	}
	for ; p.entry < end && p.row > 0; p.entry++ {
		rows := len(entryRows(log.At(p.entry), width))
		if p.row < rows {
			break
		}
		p.row -= rows
	}
	return place{p.entry, max(p.row, 0)}
}

// bounds are the highest and the lowest place that the top row can be at.
func bounds(log *progress.Log, width, height int) (highest, lowest place) {
	first, end := log.Span()
	return place{entry: first}, place{entry: end}.move(log, -height, width)
}

func (l logPane) start(log *progress.Log, width, height int) place {
	highest, lowest := bounds(log, width, height)
	switch {
	case !l.held || lowest.before(l.top):
		return lowest
	case l.top.before(highest):
		return highest
	}
	return l.top.move(log, 0, width) // a wider window has fewer rows to an entry
}

func (l *logPane) scroll(log *progress.Log, by, width, height int) {
	highest, lowest := bounds(log, width, height)
	switch {
	case by < -height:
		l.top = highest
	case by > height:
		l.top = lowest
	default:
		l.top = l.start(log, width, height).move(log, by, width)
	}
	l.held = l.top.before(lowest)
}

func (l logPane) rows(log *progress.Log, width, height int) []string {
	var rows []string
	start := l.start(log, width, height)
	_, end := log.Span()
	for n := start.entry; n < end && len(rows) < start.row+height; n++ {
		rows = append(rows, entryRows(log.At(n), width)...)
	}
	return rows[min(start.row, len(rows)):min(start.row+height, len(rows))]
}

func (m *model) logStatus() string {
	first, _ := m.state.Log.Span()
	switch {
	case m.log.held && first > 0 && m.log.top.entry <= first:
		return "earlier lines are in the run's ansible.log"
	case m.log.held:
		return "↑↓ scroll " + theme.Pending + " end goes to the newest"
	}
	return "↑↓ scroll"
}

package progress

import (
	"strings"
	"time"

	"originate/internal/event"
	"originate/internal/text"
)

// The log keeps this much. The whole of it is in the run's ansible.log.
const (
	logEntries   = 10_000
	longestEntry = 1 << 10
)

// Entry is one item of the log. Its Text may have several lines.
type Entry struct {
	Elapsed time.Duration
	Kind    event.Kind
	Host    string
	Status  event.Status
	Item    string
	Text    string
}

// Log is the latest entries. Each keeps its number when older ones are dropped.
type Log struct {
	ring       []Entry
	first, end int
}

// Span returns the number of the oldest entry, and one past the newest.
func (l *Log) Span() (first, end int) { return l.first, l.end }

// At returns an entry within Span. Few are ever shown, so they are cleaned here.
func (l *Log) At(n int) Entry {
	e := l.ring[n%logEntries]
	e.Status, e.Item, e.Text = event.Status(text.Line(string(e.Status))), text.Line(e.Item), text.Block(e.Text)
	return e
}

// heading ranks the entries that only introduce others.
func heading(kind event.Kind) int {
	switch kind {
	case event.Task:
		return 1
	case event.Play:
		return 2
	}
	return 0
}

func (s *State) record(e Entry) {
	l := &s.Log
	// Most tasks are skipped on every host. Their headings give way to the next.
	for l.end > l.first {
		if last := heading(l.ring[(l.end-1)%logEntries].Kind); last == 0 || last > heading(e.Kind) {
			break
		}
		l.end--
	}
	e.Elapsed, e.Item, e.Text = between(s.Started, s.last), shorten(e.Item, longestEntry), shorten(e.Text, longestEntry)
	if slot := l.end % logEntries; slot < len(l.ring) {
		l.ring[slot] = e
	} else {
		l.ring = append(l.ring, e)
	}
	l.end++
	l.first = max(l.first, l.end-logEntries)
}

// shorten keeps both ends of a long text, since a command's error usually comes last.
func shorten(s string, limit int) string {
	if len(s) <= limit {
		return s
	}
	return strings.ToValidUTF8(s[:limit/2]+" [...] "+s[len(s)-limit/2:], "")
}

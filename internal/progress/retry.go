package progress

import (
	"fmt"
	"time"

	"originate/internal/event"
	"originate/internal/text"
)

// Retry is a host that tries the current task again and again.
type Retry struct {
	Host      string
	Item      string // in a loop, each item has retries of its own
	Attempt   int
	Retries   int
	GivesUpIn time.Duration
	Message   string // what the last attempt said

	task         int
	delay        time.Duration
	first, last  event.Stamp
	firstAttempt int
}

// String words the retry, as in "retry 14 of 60, gives up in 3:50".
func (r Retry) String() string {
	count := r.count()
	if r.GivesUpIn < time.Second {
		return count + ", about to give up"
	}
	return count + ", gives up in " + text.Clock(r.GivesUpIn)
}

func (r Retry) count() string { return fmt.Sprintf("retry %d of %d", r.Attempt, r.Retries) }

func (s *State) takeRetry(e event.Event) {
	host := s.host(e.Host)
	r, item := &host.retry, text.Line(shorten(e.Item, longestEntry))
	if r.task != s.Task.number || r.Item != item || e.Attempt <= r.Attempt {
		*r = Retry{Host: host.Name, Item: item, task: s.Task.number, first: s.last, firstAttempt: e.Attempt}
	}
	r.Attempt, r.Retries, r.delay, r.last = e.Attempt, e.Retries, max(e.Delay.Duration(), 0), s.last
	r.Message = text.Line(shorten(e.Message, longestEntry))
	s.record(Entry{Kind: e.Kind, Host: host.Name, Item: item, Text: r.count()})
}

// RetryOf returns the retry that host is in, if any.
func (s *State) RetryOf(host *Host) (Retry, bool) {
	if s.Activity(host) != Retrying {
		return Retry{}, false
	}
	r := host.retry
	// An attempt takes time too, and one that runs into a timeout takes far more than the delay.
	round := r.delay
	if rounds := r.Attempt - r.firstAttempt; rounds > 0 {
		round = max(round, between(r.first, r.last)/time.Duration(rounds))
	}
	later := scale(round, float64(max(r.Retries-r.Attempt, 0)))
	r.GivesUpIn = later + max(round-between(r.last, s.now), 0)
	return r, true
}

// Retries lists the hosts that are retrying the current task.
func (s *State) Retries() []Retry {
	var list []Retry
	for _, host := range s.Hosts {
		if r, ok := s.RetryOf(host); ok {
			list = append(list, r)
		}
	}
	return list
}

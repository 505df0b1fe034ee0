package progress

import (
	"cmp"
	"slices"

	"originate/internal/event"
	"originate/internal/text"
)

const longestMessage = 32 << 10

// Failure is a task that failed, in the same words on each of its hosts.
type Failure struct {
	Phase       string
	Task        Task
	Hosts       []string
	Item        string
	Message     string
	Unreachable bool

	phaseKey          string
	order, play, task int
}

func (s *State) fail(host *Host, e event.Event) {
	if host.failure != nil && host.failure.task == s.Task.number && host.failure.Message != "" {
		return // the first item that failed says more than the loop's summary
	}
	s.failures++
	host.failure = &Failure{
		Task:        s.Task,
		Hosts:       []string{host.Name},
		Item:        text.Line(shorten(e.Item, longestEntry)),
		Message:     text.Block(shorten(e.Message, longestMessage)),
		Unreachable: e.Status == event.Unreachable,
		order:       s.failures,
		play:        s.plays,
		task:        s.Task.number,
	}
	if s.current != none {
		host.failure.Phase, host.failure.phaseKey = s.Phases[s.current].Title, s.Phases[s.current].Key
	}
}

// forgive drops a failure that the playbook got over: it ignored the task, or the host reached a later play.
func (s *State) forgive(host *Host) {
	if f := host.failure; f != nil && (f.task == s.Task.number || f.play < s.plays) {
		host.failure = nil
	}
}

// Failures lists what still stands against the hosts, earliest first.
func (s *State) Failures() []Failure {
	type sameness struct {
		task    int
		message string
	}
	var list []Failure
	seen := map[sameness]int{}
	for _, host := range s.Hosts {
		f := host.failure
		if f == nil {
			continue
		}
		if i, ok := seen[sameness{f.task, f.Message}]; ok {
			list[i].Hosts = append(list[i].Hosts, host.Name)
			continue
		}
		seen[sameness{f.task, f.Message}] = len(list)
		list = append(list, *f)
	}
	slices.SortFunc(list, func(a, b Failure) int { return cmp.Compare(a.order, b.order) })
	return list
}

// Complaint is the message of the host's failure, if it has one.
func (h *Host) Complaint() string {
	if h.failure == nil {
		return ""
	}
	return cmp.Or(h.failure.Message, h.failure.Task.Name)
}

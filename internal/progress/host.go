package progress

import (
	"slices"
	"strings"

	"originate/internal/event"
	"originate/internal/text"
)

// Host is one machine of the run.
type Host struct {
	Name                 string
	OK, Changed, Skipped int // tasks, by how they ended

	id       string // the name as events give it
	play     int    // the last play that it is part of
	reported int    // the last task that it finished
	retry    Retry
	failure  *Failure
}

// Activity is what a host is doing.
type Activity string

// The activities of a host.
const (
	Idle        Activity = "idle" // the play does not concern it
	Working     Activity = "working"
	Retrying    Activity = "retrying"
	Waiting     Activity = "waiting" // for the other hosts to finish the task
	Finished    Activity = "finished"
	Broken      Activity = "failed"
	Unreachable Activity = "unreachable"
)

// Activity says what host is doing now.
func (s *State) Activity(host *Host) Activity {
	// A host that reports again after a failure is being rescued, or is cleaning up.
	down := host.failure != nil && (s.End != nil || host.failure.task >= host.reported)
	switch {
	case down && host.failure.Unreachable:
		return Unreachable
	case down:
		return Broken
	case s.Succeeded():
		return Finished
	case s.End != nil || s.Task.Name == "":
		return Idle
	case host.reported == s.Task.number:
		return Waiting
	case host.retry.task == s.Task.number:
		return Retrying
	case s.Task.only != nil && slices.Contains(s.Task.only, host.id), s.Task.only == nil && host.play == s.plays:
		return Working
	}
	return Idle
}

// Targets is the hosts that the run is for, without others that plays bring in, such as localhost.
func (s *State) Targets() []*Host {
	if len(s.Run.Hosts) == 0 {
		return s.Hosts
	}
	return s.Hosts[:min(len(s.Run.Hosts), len(s.Hosts))]
}

func (s *State) host(id string) *Host {
	host := s.hosts[id]
	if host == nil {
		host = &Host{Name: text.Line(id), id: id}
		s.hosts[id] = host
		s.Hosts = append(s.Hosts, host)
	}
	return host
}

func (s *State) startPlay(e event.Event) {
	s.plays, s.play = s.plays+1, text.Line(e.Name)
	s.Task, s.Hints = Task{number: s.Task.number + 1}, nil
	for _, id := range e.Hosts {
		s.host(id).play = s.plays
	}
}

func (s *State) startTask(e event.Event) {
	s.Task = Task{Name: text.Line(e.Name), started: s.last, action: e.Action, number: s.Task.number + 1, only: e.Hosts}
	if role, name, ok := strings.Cut(s.Task.Name, " : "); ok {
		s.Task.Role, s.Task.Name = role, name
	}
	// Ansible calls an unnamed task after its module, and a bare "fail" reads as a verdict.
	if s.Task.Name == e.Action {
		s.Task.Name = s.play + " (" + s.Task.Name + ")"
		if e.Action == "fail" || e.Action == "assert" {
			s.Task.Name = s.play + " (a check)"
		}
	}
	s.Hints = nil
}

func (s *State) takeResult(e event.Event) {
	host := s.host(e.Host)
	host.play = s.plays // a play may take in hosts as it goes
	if e.Item == "" {
		host.reported = s.Task.number
	}
	if e.Status == event.Failed || e.Status == event.Unreachable {
		s.fail(host, e)
	} else if e.Item == "" {
		host.count(e.Status)
		s.forgive(host)
	}
	if e.Status != event.Skipped {
		s.record(Entry{Kind: e.Kind, Host: host.Name, Status: e.Status, Item: e.Item, Text: e.Message})
	}
}

func (h *Host) count(status event.Status) {
	switch status {
	case event.OK, event.Ignored:
		h.OK++
	case event.Changed:
		h.Changed++
	case event.Skipped:
		h.Skipped++
	}
}

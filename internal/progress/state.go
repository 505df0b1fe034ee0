// Package progress folds a run's events into what a view shows.
//
// Text is made safe for a terminal as it enters the State. Findings clean themselves when rendered.
package progress

import (
	"fmt"
	"time"

	"originate/internal/event"
	"originate/internal/finding"
	"originate/internal/text"
)

// State is a run as far as its events have told. The same events always give the same state.
type State struct {
	Run    event.Run
	Phases []Phase
	Hosts  []*Host
	Task   Task
	Hints  finding.List // about the current task
	Log    Log
	End    *event.End // nil while the run goes on

	Started event.Stamp
	now     event.Stamp // the later of the last event and the last Tick
	last    event.Stamp // the last event
	heard   event.Stamp // the last sign that the playbook is moving on

	history  History
	current  int // index in Phases of the running phase, or none
	boundary event.Stamp
	fraction float64

	hosts    map[string]*Host
	plays    int
	play     string // the name of the latest
	failures int

	playbook   string // the one that is running
	badExit    string // why the run cannot have succeeded
	hasStarted bool
}

// Task is the step that Ansible is on. It is empty between plays.
type Task struct {
	Role    string
	Name    string
	started event.Stamp
	action  string
	number  int
	only    []string // the hosts it runs on, where that is not the whole play
}

const none = -1

// New starts a fold. Its estimates begin from history, which may be nil.
func New(history History) *State {
	return &State{history: history, current: none, hosts: map[string]*Host{}}
}

// Apply takes in the next event.
func (s *State) Apply(e event.Event) {
	if s.End != nil {
		return
	}
	if !s.hasStarted {
		s.hasStarted, s.Started, s.last, s.now, s.boundary = true, e.At, e.At, e.At, e.At
	}
	s.last = max(s.last, e.At) // the machine's clock may be set back
	s.now = max(s.now, s.last)
	if e.Kind != event.Hint && e.Kind != event.Retry {
		s.heard = s.last
	}
	switch e.Kind {
	case event.RunStart:
		s.startRun(*e.Run)
	case event.PlaybookStart:
		s.playbook = text.Line(e.Name)
		s.startPlay(event.Event{})
		s.record(Entry{Kind: e.Kind, Text: s.playbook})
	case event.PlaybookEnd:
		s.endPlaybook(e)
	case event.PhaseStart:
		s.startPhase(e)
	case event.PhaseEnd:
		s.endPhase(e)
	case event.Play:
		s.startPlay(e)
		s.record(Entry{Kind: e.Kind, Text: text.Line(e.Name)})
	case event.Task:
		s.startTask(e)
		s.record(Entry{Kind: e.Kind, Text: text.Line(e.Name)})
	case event.Result:
		s.takeResult(e)
	case event.Retry:
		s.takeRetry(e)
	case event.Hint:
		s.Hints = e.Findings
	case event.RunEnd:
		s.endRun(*e.End)
	}
}

// Tick lets time pass between events.
func (s *State) Tick(now event.Stamp) {
	if s.hasStarted && s.End == nil {
		s.now = max(s.now, now)
		s.raiseFraction()
	}
}

// Elapsed is how long the run has lasted.
func (s *State) Elapsed() time.Duration { return between(s.Started, s.now) }

// TaskTook is how long the current task has lasted.
func (s *State) TaskTook() time.Duration { return between(s.Task.started, s.now) }

// Succeeded reports whether the run is over and went well.
func (s *State) Succeeded() bool { return s.End != nil && s.End.Outcome == event.Succeeded }

func between(from, to event.Stamp) time.Duration { return max(to.Time().Sub(from.Time()), 0) }

func (s *State) startRun(run event.Run) {
	if s.Run.Job != "" {
		return
	}
	run.Job, run.Release = event.Job(text.Line(string(run.Job))), text.Line(run.Release)
	s.Run = run
	for _, name := range run.Hosts {
		s.host(name)
	}
	s.expect(run.Phases)
}

func (s *State) endPlaybook(e event.Event) {
	if e.Exit != 0 {
		s.badExit = fmt.Sprintf("The playbook %s ended with status %d.", text.Line(e.Name), e.Exit)
	} else {
		for _, host := range s.Hosts {
			host.failure = nil
		}
	}
	s.playbook = ""
	s.startPlay(event.Event{})
}

func (s *State) endRun(end event.End) {
	if s.playbook != "" && s.badExit == "" {
		s.badExit = "The end of " + s.playbook + " was not recorded."
	}
	switch end.Outcome {
	case event.Succeeded:
		if s.badExit != "" {
			end = event.End{Outcome: event.RunFailed, Reason: s.badExit}
		}
	case event.RunFailed, event.Stopped, event.Interrupted:
	default:
		end.Outcome = event.Interrupted
	}
	end.Reason = text.Block(end.Reason)
	if end.Access != nil {
		end.Access = &event.Access{Console: text.Line(end.Access.Console), Login: text.Line(end.Access.Login)}
	}
	s.now = s.last
	s.raiseFraction()
	s.End, s.Hints = &end, nil
	s.closePhases()
	if end.Outcome == event.RunFailed && end.Reason == "" && len(s.Failures()) == 0 {
		end.Reason = s.badExit
	}
}

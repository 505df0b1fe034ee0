package progress

import (
	"cmp"
	"slices"
	"time"

	"originate/internal/event"
	"originate/internal/text"
)

// PhaseState is how far a phase has come.
type PhaseState int

// The states of a phase.
const (
	Pending PhaseState = iota
	Running
	Done
	DoneEarlier // by the run that this one resumes
	Skipped     // the run went past it
	NotReached  // the run ended before it
	Unfinished  // it started, and never said that it was complete
	Failed
)

// Phase is one stage of a run.
type Phase struct {
	Key   string
	Title string
	State PhaseState

	started, ended event.Stamp
	weight         time.Duration // how long it should take; 0 for a phase that nobody expected
	expected       time.Duration // the weight at the run's pace when the phase started
}

// Began reports whether the phase started in this run, and so has a time.
func (p Phase) Began() bool {
	return p.State == Running || p.State == Done || p.State == Unfinished || p.State == Failed
}

// Took is the time that a phase has used so far.
func (s *State) Took(p Phase) time.Duration {
	if p.State == Running {
		return between(p.started, s.now)
	}
	return between(p.started, p.ended)
}

// Reached is the index in Phases of the phase that is running or began last, or -1.
func (s *State) Reached() int {
	if s.current != none {
		return s.current
	}
	reached := none
	for i, p := range s.Phases {
		if p.Began() && (reached == none || p.started >= s.Phases[reached].started) {
			reached = i
		}
	}
	return reached
}

// Standing is the phase that the run is in, or that it ended in without success.
func (s *State) Standing() (Phase, bool) {
	if i := s.Reached(); i != none && s.Phases[i].State != Done && !s.Succeeded() {
		return s.Phases[i], true
	}
	return Phase{}, false
}

func (s *State) expect(phases []event.Phase) {
	for i, weight := range s.history.weigh(phases) {
		p := Phase{Key: phases[i].Key, Title: text.Line(phases[i].Title), weight: weight}
		if phases[i].Done {
			p.State = DoneEarlier
		}
		s.Phases = append(s.Phases, p)
	}
}

// locate finds an event's phase, and lists one that was not expected after the last to begin.
func (s *State) locate(e event.Event) int {
	if i := slices.IndexFunc(s.Phases, func(p Phase) bool { return p.Key == e.Phase }); i != none {
		return i
	}
	i := s.Reached() + 1
	s.Phases = slices.Insert(s.Phases, i, Phase{Key: e.Phase, Title: text.Line(cmp.Or(e.Name, e.Phase))})
	return i
}

func (s *State) startPhase(e event.Event) { s.enter(s.locate(e), s.last) }

func (s *State) enter(i int, at event.Stamp) {
	if i == s.current {
		return
	}
	s.raiseFraction()
	s.leave(Unfinished)
	for earlier := range s.Phases[:i] {
		if s.Phases[earlier].State == Pending {
			s.Phases[earlier].State = Skipped
		}
	}
	p := &s.Phases[i]
	p.expected = scale(p.weight, s.pace())
	p.State, p.started, s.current = Running, at, i
}

func (s *State) leave(state PhaseState) {
	if s.current != none {
		p := &s.Phases[s.current]
		p.State, p.ended = state, s.last
		s.current, s.boundary = none, s.last
	}
}

func (s *State) endPhase(e event.Event) {
	i := s.locate(e)
	if p := &s.Phases[i]; p.Began() && i != s.current {
		p.State, p.ended = Done, s.last
		return
	}
	s.enter(i, s.boundary) // 3.7 reports the end of its initialization, and not the start
	s.leave(Done)
	s.raiseFraction()
}

func (s *State) closePhases() {
	failed := s.End.Outcome == event.RunFailed
	if failed {
		s.leave(Failed)
	} else {
		s.leave(Unfinished)
	}
	failures := s.Failures()
	for i := range s.Phases {
		p := &s.Phases[i]
		switch {
		case p.State == Pending && s.Succeeded():
			p.State = Skipped
		case p.State == Pending:
			p.State = NotReached
		case p.State == Unfinished && slices.ContainsFunc(failures, func(f Failure) bool { return f.phaseKey == p.Key }):
			p.State = Failed
		}
	}
}

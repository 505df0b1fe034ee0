package progress

import (
	"math"
	"time"
)

const (
	// The bar stops short of full until the run has succeeded.
	almostDone = 0.99
	// A phase's part of the bar fills evenly up to steadyShare, then ever more slowly.
	steadyShare = 0.8
	// The pace is trusted by half once this share of the run is over.
	paceEvidence = 0.1
	// A phase that overruns is expected to need this share of its time so far again.
	overrunShare = 0.15
)

// Fraction is how much of the run is over, by the weight of its phases.
// It never falls, and is 1 only for a run that succeeded.
func (s *State) Fraction() float64 {
	if s.Succeeded() {
		return 1
	}
	return s.fraction
}

func (s *State) raiseFraction() {
	var over, total float64
	for _, p := range s.Phases {
		weight := p.weight.Seconds()
		total += weight
		switch {
		case p.State == Running && p.expected > 0:
			over += weight * ease(s.Took(p).Seconds()/p.expected.Seconds())
		case p.State != Running && p.State != Pending:
			over += weight
		}
	}
	if total > 0 {
		s.fraction = max(s.fraction, min(over/total, almostDone))
	}
}

// ease maps the share of its expected time that a phase has used to a share of it that stays below 1.
func ease(used float64) float64 {
	const rest = 1 - steadyShare
	if used <= steadyShare {
		return used
	}
	return 1 - rest*rest/(rest+used-steadyShare)
}

// pace is how much longer than expected the completed phases took; 2 is twice as long.
func (s *State) pace() float64 {
	var took, expected, total float64
	for _, p := range s.Phases {
		total += p.weight.Seconds()
		if p.State == Done && p.weight > 0 {
			took += s.Took(p).Seconds()
			expected += p.weight.Seconds()
		}
	}
	if expected == 0 {
		return 1
	}
	prior := total * paceEvidence
	return (took + prior) / (expected + prior)
}

// Remaining estimates the time left. It is not known for a run that is over or has no phases to come.
func (s *State) Remaining() (left time.Duration, known bool) {
	pace := s.pace()
	for _, p := range s.Phases {
		switch p.State {
		case Pending:
			left += scale(p.weight, pace)
		case Running:
			took := s.Took(p)
			left += max(p.expected-took, scale(took, overrunShare))
		default:
			continue
		}
		known = known || p.weight > 0
	}
	return left, known
}

func scale(d time.Duration, factor float64) time.Duration {
	return time.Duration(min(float64(d)*factor, math.MaxInt64/1024))
}

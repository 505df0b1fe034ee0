package progress

import (
	"io"
	"time"

	"originate/internal/event"
)

// History is how long each phase took the last time that it completed, by key.
type History map[string]time.Duration

// learn adds the phases of an earlier run that are not known yet, if that run was like this one.
func (h History) learn(earlier io.Reader, this event.Run) {
	events := event.NewReader(earlier)
	first, err := events.Next()
	if err != nil || first.Kind != event.RunStart || first.Run.Job != this.Job || first.Run.Fast != this.Fast {
		return
	}
	s := New(nil)
	s.Apply(first)
	events.Only(event.PhaseStart, event.PhaseEnd)
	_ = events.Each(s.Apply) // whatever could be read still tells something
	for _, p := range s.Phases {
		if _, known := h[p.Key]; !known && p.State == Done {
			h[p.Key] = s.Took(p)
		}
	}
}

// weigh says how long each phase should take. One that has no history is scaled like those that have.
func (h History) weigh(phases []event.Phase) []time.Duration {
	var took, typical, total time.Duration
	for _, p := range phases {
		total += p.Typical.Duration()
		if earlier, ok := h[p.Key]; ok {
			took += earlier
			typical += p.Typical.Duration()
		}
	}
	prior := max(scale(total, paceEvidence), time.Second)
	pace := float64(took+prior) / float64(max(typical, 0)+prior)

	weights := make([]time.Duration, len(phases))
	for i, p := range phases {
		weight, ok := h[p.Key]
		if !ok {
			weight = scale(p.Typical.Duration(), pace)
		}
		weights[i] = max(weight, time.Second)
	}
	return weights
}

package progress

import (
	"time"

	"originate/internal/event"
)

// History is how long each phase took the last time that it completed, by key.
type History map[string]time.Duration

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

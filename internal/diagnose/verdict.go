package diagnose

import (
	"slices"

	"originate/internal/finding"
)

// verdict is one signature that holds, and on what grounds.
type verdict struct {
	*signature
	failure  *failure // nil where no task failed
	results  []passage
	hits     []hit
	mistakes finding.List // of the inventory, that confirm it
	explains *signature   // the symptom, if this is its confirmed cause
	open     []*signature // the candidates, if this is a symptom and none is confirmed
	overcome bool
}

// merge leaves one verdict for each signature, or for each task where the cause is unknown.
func merge(verdicts []verdict) []verdict {
	var merged []verdict
	for _, v := range verdicts {
		i := slices.IndexFunc(merged, func(m verdict) bool {
			return m.signature == v.signature && (v.ID != unknownFailure || m.failure.task == v.failure.task)
		})
		switch {
		case i < 0:
			merged = append(merged, v)
		case merged[i].failure == nil && v.failure != nil:
			merged[i].failure, merged[i].results, merged[i].explains = v.failure, v.results, v.explains
		case merged[i].failure == v.failure:
			merged[i].results = append(merged[i].results, v.results...)
		}
	}
	return merged
}

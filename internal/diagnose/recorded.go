package diagnose

import (
	"slices"

	"originate/internal/event"
	"originate/internal/finding"
)

// ended takes the supervisor's verdict on a run.
func (d *Diagnoser) ended(end *event.End) {
	d.end = end
	switch {
	case end == nil, end.Outcome == event.Stopped:
	case end.Outcome == event.Succeeded:
		d.failures, d.idle = nil, nil
		d.ignoredWait, d.retrying, d.hints = nil, nil, nil
	case len(d.failures) == 0 && !end.Findings.HasErrors():
		d.fail(passage{message: end.Reason})
		d.current.interrupted = end.Outcome == event.Interrupted
	}
}

// withRecorded adds what was found while the run lasted. That saw the hosts as they were then, so it
// comes first and replaces mere guesses, unless the hosts have just been looked at again.
func (d *Diagnoser) withRecorded(fresh finding.List, verdicts []verdict, known Known) finding.List {
	var recorded finding.List
	if d.end != nil {
		recorded = d.end.Findings
	}
	if !recorded.HasErrors() || known.Looks.passages != nil {
		return appendNew(appendNew(fresh, recorded), d.hints)
	}
	var sure finding.List
	for i, v := range verdicts {
		if v.open == nil && v.ID != unknownFailure {
			sure = append(sure, fresh[i])
		}
	}
	return appendNew(appendNew(slices.Clone(recorded), sure), d.hints)
}

// appendNew appends the findings whose id is not in the list yet.
func appendNew(list, more finding.List) finding.List {
	had := len(list)
	for _, f := range more {
		if !slices.ContainsFunc(list[:had], func(other finding.Finding) bool { return other.ID == f.ID }) {
			list = append(list, f)
		}
	}
	return list
}

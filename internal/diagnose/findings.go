package diagnose

import (
	"slices"

	"originate/internal/finding"
	"originate/inventory"
	"originate/inventory/check"
	"originate/inventory/secret"
)

// Known is evidence from outside the run. All of it is optional.
type Known struct {
	Inventory *inventory.Inventory
	Looks     Looks
}

// Findings returns the causes of failure, likeliest first, and nothing for a healthy run.
// Text from the input is redacted and stands only in Evidence.
func (d *Diagnoser) Findings(known Known) finding.List {
	failures := d.open()
	j := d.judge(known)
	verdicts := j.standing()
	standing := len(verdicts)
	for _, f := range failures {
		for _, v := range j.failure(f) {
			if standing > 0 && v.ID == unknownFailure {
				v.signature = verdicts[0].signature // it only follows from that
			}
			verdicts = append(verdicts, v)
		}
	}
	for _, v := range j.explain("", j.loose, j.everywhere()) {
		if addsTo(verdicts, v) {
			verdicts = append(verdicts, v)
		}
	}
	verdicts = merge(verdicts)
	slices.SortStableFunc(verdicts, func(a, b verdict) int { return a.doubt() - b.doubt() })
	findings := d.presenter(known).all(verdicts)
	findings = d.withRecorded(findings, verdicts, known)
	if findings.HasErrors() {
		findings = appendNew(findings, unrelated(j.inventory, verdicts))
	}
	return findings
}

// addsTo reports whether a verdict on loose text says more than those on the failed tasks.
// A pasted journal is full of errors that only follow from the real one.
func addsTo(verdicts []verdict, v verdict) bool {
	if v.Weak || v.explains != nil && v.explains.Weak {
		return !slices.ContainsFunc(verdicts, func(other verdict) bool { return other.ID != unknownFailure }) &&
			(verdicts == nil || v.ID != otherError)
	}
	return !slices.ContainsFunc(verdicts, func(other verdict) bool { return other.explains == v.signature })
}

// doubt ranks verdicts: what is explained, then what is not, then what has passed.
func (v verdict) doubt() int {
	switch {
	case v.overcome:
		return 2
	case v.ID == unknownFailure:
		return 1
	default:
		return 0
	}
}

// unrelated returns the inventory's errors that no verdict has used. The next run would meet them.
func unrelated(results []check.Result, verdicts []verdict) finding.List {
	errors := check.Report{Results: results}.Findings().With(finding.Error)
	return slices.DeleteFunc(errors, func(f finding.Finding) bool {
		return slices.ContainsFunc(verdicts, func(v verdict) bool { return v.mistakes != nil && v.mistakes[0].ID == f.ID })
	})
}

// Waiting reports whether the current task is retrying in one of the known long waits.
func (d *Diagnoser) Waiting() bool { return len(d.retrying) > 0 && isWait(d.task) }

// Hints returns the causes of the current wait that the evidence confirms, as warnings.
func (d *Diagnoser) Hints(known Known) finding.List {
	f := d.stall()
	if f == nil {
		return nil
	}
	j := d.judge(known)
	verdicts := slices.DeleteFunc(j.failure(f), func(v verdict) bool { return v.explains == nil })
	hints := d.presenter(known).all(merge(append(j.standing(), verdicts...)))
	for i := range hints {
		hints[i].Severity = finding.Warning
	}
	return hints
}

func (d *Diagnoser) judge(known Known) *judge {
	j := &judge{
		notes: newCorpus(d.local.relevant(d.notes.passages)...), loose: newCorpus(d.loose.passages...), looks: newCorpus(known.Looks.passages...),
		idle: d.idle, checked: known.Inventory != nil,
	}
	if j.checked {
		j.inventory = check.Run(known.Inventory, check.Options{}).Results
	}
	return j
}

func (d *Diagnoser) presenter(known Known) presenter {
	if known.Inventory == nil {
		return presenter{d.file, secret.Redact}
	}
	return presenter{d.file, secret.For(known.Inventory).Redact}
}

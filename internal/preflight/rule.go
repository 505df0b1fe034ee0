package preflight

import (
	"cmp"
	"fmt"
	"slices"

	"originate/internal/finding"
)

// rule judges one kind of mistake on one host.
type rule struct {
	id       string
	area     Area
	severity finding.Severity // an error unless it says otherwise
	summary  string
	why      string
	// across marks a rule that needs the other hosts' answers too.
	across bool
	// anyHost marks a rule that also holds for the installed hosts of a cluster that is being scaled.
	anyHost bool
	// firstTime marks a rule that an install of this same cluster would trip.
	firstTime bool
	judge     func(h *host, found report)
}

// report is how a rule gives a verdict. The format is the finding's message, which leaves the
// host's name out so that the same finding on many hosts can be shown once.
type report func(format string, args ...any) *verdict

type verdict struct {
	finding.Finding
	area Area
	// step is set where prepare.yml mends it.
	step *Step
	// lowers is set where the small-lab offer mends it.
	lowers *threshold
}

func (v *verdict) fix(format string, args ...any) *verdict {
	v.Fix = fmt.Sprintf(format, args...)
	return v
}

func (v *verdict) quoting(lines ...string) *verdict {
	v.Evidence = append(v.Evidence, slices.DeleteFunc(slices.Clone(lines), func(line string) bool { return line == "" })...)
	return v
}

func (v *verdict) onlyWarnIf(harmless bool) *verdict {
	if harmless {
		v.Severity = finding.Warning
	}
	return v
}

func (v *verdict) mendedBy(step Step) { v.step = &step }

func allRules() []rule {
	return slices.Concat(loginRules(), rootRules(), systemRules(), sizeRules(), storageRules(), networkRules(),
		ownNameRules(), resolutionRules(), repositoryRules(), packageRules(), imageRules(), leftoverRules(), stagingRules())
}

// judge applies the rules that need only this host, or else those that need them all.
func (h *host) judge(across bool) {
	for _, r := range h.rules {
		if r.across != across || r.area != Login && (h.facts == nil || h.staysAsItIs() && !r.anyHost) {
			continue
		}
		r.judge(h, func(format string, args ...any) *verdict {
			v := &verdict{area: r.area, Finding: finding.Finding{
				ID: r.id, Severity: cmp.Or(r.severity, finding.Error), Host: h.Name, Message: fmt.Sprintf(format, args...), Why: r.why,
			}}
			h.verdicts = append(h.verdicts, v)
			return v
		})
	}
}

// Docs describes every id that preflight reports.
func Docs() []finding.Doc {
	var docs []finding.Doc
	for _, r := range allRules() {
		docs = append(docs, finding.Doc{ID: r.id, Severity: cmp.Or(r.severity, finding.Error), Summary: r.summary, Detail: r.why})
	}
	return docs
}

package check

import (
	"slices"
	"strings"

	"originate/internal/finding"
	"originate/inventory"
	"originate/inventory/openshift"
)

// reportProblems turns the reader's syntax problems into findings.
func (p *pass) reportProblems() {
	if len(p.Inventory.Problems) == 0 {
		return
	}
	docs := inventory.ProblemDocs()
	for _, problem := range p.Inventory.Problems {
		doc := docs[slices.IndexFunc(docs, func(doc finding.Doc) bool { return doc.ID == problem.ID })]
		p.rule = &Rule{ID: doc.ID, Severity: doc.Severity, Why: doc.Detail, Fix: problem.Fix}
		d := p.at(problem.Pos, "%s", problem.Cause)
		d.binding, d.syntax = problem.Refused, true
		if problem.Refused {
			d.Why += " Ansible gives up on the whole file, and the playbooks then find no hosts."
		}
		if len(problem.Edits) > 0 {
			d.mendBy(func() []inventory.Edit { return problem.Edits })
		}
		if problem.ID == inventory.ProblemVariableAsHost && p.isAnsibleSetting(problem.Pos) {
			d.fix("This section belongs in ansible.cfg; move it there.").errorIf(problem.Refused).mendBy(nil)
		}
		p.noteConsequences(problem, d)
	}
}

// isAnsibleSetting reports whether a line is in a section that was copied from ansible.cfg.
func (p *pass) isAnsibleSetting(pos inventory.Pos) bool {
	return slices.ContainsFunc([]string{"defaults", "ssh_connection", "privilege_escalation"}, func(name string) bool {
		group := p.Inventory.Group(name)
		return group != nil && slices.ContainsFunc(group.Defined, func(v *inventory.Var) bool { return v.Pos == pos })
	})
}

// noteConsequences keeps later rules quiet about what a syntax problem leaves out.
func (p *pass) noteConsequences(problem inventory.Problem, d *draft) {
	switch problem.ID {
	case inventory.ProblemUndefinedGroup:
		p.attempted(header(openshift.Role(strings.TrimSpace(problem.SourceLine()))), d)
		for _, v := range p.Inventory.Vars {
			if v.Group != nil && strings.Contains(problem.SourceLine(), "["+v.Group.Name+":vars]") {
				p.attempted(v.Name, d)
			}
		}
	case inventory.ProblemHostLine, inventory.ProblemOpenQuote, inventory.ProblemHostPattern, inventory.ProblemChildLine:
		if len(problem.Edits) == 0 {
			p.garbled[line{problem.File, problem.Line}] = true
		}
	}
}

type line struct {
	file   *inventory.File
	number int
}

// isGarbled reports whether one of a host's lines could not be read whole.
func (p *pass) isGarbled(host *inventory.Host) bool {
	return len(p.garbled) > 0 && slices.ContainsFunc(host.Listings, func(l inventory.Listing) bool { return p.garbled[line{l.File, l.Line}] })
}

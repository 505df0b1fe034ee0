package toolchain

import (
	"fmt"
	"slices"

	"originate/internal/finding"
)

// Machine is Check for doctor, where there may be two Ansibles or none. Beside a pinned one, the user's
// own harms only playbooks run by hand, so its errors are warnings.
func (g Gate) Machine(pinned, own *Environment) finding.List {
	switch {
	case pinned == nil && own == nil:
		return append(finding.List{{
			ID: ansibleMissing.ID, Severity: ansibleMissing.Severity, Message: "there is no Ansible yet",
			Fix: fmt.Sprintf("Nothing has to be installed: 'originate pin %s' or 'originate install' builds Ansible %s.", g.dir(), g.Release.Ansible),
		}}, g.Check()...)
	case pinned == nil:
		g.Environment = own
		return g.Check()
	}
	g.Environment = own
	var unused finding.List
	if own != nil && own.AnsiblePlaybook != pinned.AnsiblePlaybook {
		unused = g.ansible().With(finding.Error)
	}
	for i := range unused {
		unused[i].Severity = finding.Warning
		unused[i].Message += "; this is the one on PATH, which originate does not use"
		unused[i].Fix = "To run playbooks by hand, use " + pinned.AnsiblePlaybook + "."
	}
	g.Environment = pinned
	return slices.Concat(g.Check(), unused)
}

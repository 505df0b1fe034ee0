package check

import (
	"fmt"
	"strconv"

	"github.com/charmbracelet/x/ansi"

	"originate/internal/finding"
	"originate/inventory"
	"originate/inventory/openshift"
)

// draft is a finding that a rule is still wording. Those that say the same are folded into one Result.
type draft struct {
	Result
	pos  inventory.Pos
	mend mend
	// secrets are those on the line that only the rule can recognize.
	secrets []string
	// A binding finding cannot be silenced.
	binding bool
}

// subject is what a finding is about, whichever release it was made for.
type subject struct{ id, variable, group string }

func (d *draft) subject() subject { return subject{d.ID, d.Variable, d.Group} }

// at starts a finding of the current rule.
func (p *pass) at(pos inventory.Pos, format string, args ...any) *draft {
	d := &draft{pos: pos}
	d.Finding = finding.Finding{ID: p.rule.ID, Severity: p.rule.Severity, Message: fmt.Sprintf(format, args...), Why: p.rule.Why, Fix: p.rule.Fix}
	p.drafts = append(p.drafts, d)
	return d
}

// onVar reports a definition, unless it is already reported as unusable.
func (p *pass) onVar(v *inventory.Var, format string, args ...any) *draft {
	if p.spoiled[v] {
		return &draft{}
	}
	d := p.at(v.Pos, format, args...)
	d.Variable = v.Name
	if v.Host != nil {
		d.Host = v.Host.Name
	}
	return d
}

// spoil is onVar for a definition so wrong that no later rule should speak of it.
func (p *pass) spoil(v *inventory.Var, format string, args ...any) *draft {
	d := p.onVar(v, format, args...)
	p.spoiled[v] = true
	return d
}

// onHost reports a host, at its line in the role's group. The message must not name it, so that many can share one finding.
func (p *pass) onHost(host *inventory.Host, role openshift.Role, format string, args ...any) *draft {
	if p.isGarbled(host) {
		return &draft{}
	}
	pos := host.Pos
	for _, listing := range host.Listings {
		if listing.Group.Name == string(role) {
			pos = listing.Pos
			break
		}
	}
	d := p.at(pos, format, args...)
	d.Host, d.Group = host.Name, string(role)
	return d
}

func (p *pass) onGroup(role openshift.Role, format string, args ...any) *draft {
	var pos inventory.Pos
	if group := p.Inventory.Group(string(role)); group != nil {
		pos = group.Pos
	}
	d := p.at(pos, format, args...)
	d.Group = string(role)
	return d
}

// onUnset reports that a cluster-wide variable is not set, unless it is or may be. cause may be nil.
func (p *pass) onUnset(name string, cause *inventory.Var, format string, args ...any) *draft {
	if p.Var(name) != nil || p.excused(name) {
		return &draft{}
	}
	d := p.at(inventory.Pos{}, format, args...)
	if cause != nil {
		d.pos = cause.Pos
	}
	d.Variable = name
	return d
}

// excused reports whether a missing variable or [group] needs no finding of its own. If a misspelling
// explains it, that finding takes on the weight of what is missing.
func (p *pass) excused(name string) bool {
	attempts := p.attempts[name]
	for _, d := range attempts {
		if p.rule.Severity == finding.Error {
			d.Severity = finding.Error
		}
	}
	return attempts != nil || p.Inventory.Incomplete()
}

// attempted notes that a finding shows a failed attempt to write the variable or [group].
func (p *pass) attempted(name string, d *draft) { p.attempts[name] = append(p.attempts[name], d) }

func (d *draft) why(format string, args ...any) *draft {
	d.Why = fmt.Sprintf(format, args...)
	return d
}

func (d *draft) fix(format string, args ...any) *draft {
	d.Fix = fmt.Sprintf(format, args...)
	return d
}

// about names the variable that the finding concerns, where its place does not.
func (d *draft) about(variable string) *draft {
	d.Variable = variable
	return d
}

// errorIf makes the finding an error or else a warning.
func (d *draft) errorIf(fatal bool) *draft {
	d.Severity = finding.Warning
	if fatal {
		d.Severity = finding.Error
	}
	return d
}

// quote shows a value that is no secret inside a message.
func quote(value string) string { return strconv.Quote(ansi.Truncate(value, 80, "...")) }

package check

import (
	"iter"
	"slices"

	"originate/inventory"
	"originate/inventory/openshift"
)

// pass is one run of the rules over one reading of an inventory.
type pass struct {
	*openshift.Cluster
	opts   Options
	rule   *Rule
	drafts []*draft

	// names lists the variables that reach some host of the cluster, and inForce their definitions that do.
	names   []string
	inForce map[string][]*inventory.Var

	// spoiled holds the definitions that are already reported as unusable.
	spoiled map[*inventory.Var]bool
	// attempts holds, by the name of a variable or [group], the findings that show it was meant to be there.
	attempts map[string][]*draft
	// garbled holds the host lines that could not be read whole.
	garbled map[line]bool
	// references holds the words of the inventory's Jinja expressions.
	references map[string]bool
	// stranded says that some component has no node to run on.
	stranded bool
	// abandoned stops the remaining rules, for a file that describes no cluster.
	abandoned bool
}

func newPass(cluster *openshift.Cluster, opts Options) *pass {
	p := &pass{
		Cluster: cluster, opts: opts, inForce: map[string][]*inventory.Var{},
		spoiled: map[*inventory.Var]bool{}, attempts: map[string][]*draft{}, garbled: map[line]bool{},
	}
	for _, v := range cluster.Inventory.Vars {
		if !p.reachesCluster(v) {
			continue
		}
		earlier := p.inForce[v.Name]
		if earlier == nil {
			p.names = append(p.names, v.Name)
		}
		p.inForce[v.Name] = append(earlier, v)
	}
	return p
}

// reachesCluster is false for a definition that others override, or that is for hosts with no role.
func (p *pass) reachesCluster(v *inventory.Var) bool {
	wins := func(host *inventory.Host) bool { return host.Var(v.Name) == v && openshift.HasRole(host) }
	switch {
	case v.Host != nil:
		return wins(v.Host)
	case v.Group != nil:
		return p.Var(v.Name) == v || v.Group.Var(v.Name) == v && slices.ContainsFunc(v.Group.Hosts(), wins)
	default:
		return true
	}
}

// each yields the definitions of the named variables that are in force, usable and at least partly known.
func (p *pass) each(names ...string) iter.Seq[*inventory.Var] {
	return func(yield func(*inventory.Var) bool) {
		for _, name := range names {
			for _, v := range p.inForce[name] {
				if v.Value.Kind() != inventory.KindUnknown && !p.spoiled[v] && !yield(v) {
					return
				}
			}
		}
	}
}

// known yields each name in force that the release reads.
func (p *pass) known() iter.Seq[openshift.Variable] {
	return func(yield func(openshift.Variable) bool) {
		for _, name := range p.names {
			if variable, ok := openshift.LookupVariable(name); ok && variable.ReadBy(p.Release) && !yield(variable) {
				return
			}
		}
	}
}

// usable returns the cluster-wide definition if it is wholly known and not yet reported, or else nil.
func (p *pass) usable(name string) *inventory.Var {
	if v := p.Var(name); v != nil && v.Value.Known() && !p.spoiled[v] {
		return v
	}
	return nil
}

// unsure reports whether any of the variables may be meant to have another value than it seems to.
func (p *pass) unsure(names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool {
		if p.Var(name) != nil {
			return p.usable(name) == nil
		}
		return p.attempts[name] != nil || p.Inventory.Incomplete()
	})
}

// unset reports whether a cluster-wide variable is beyond doubt not set.
func (p *pass) unset(name string) bool { return p.Var(name) == nil && !p.unsure(name) }

// surely reports whether a switch is beyond doubt in the given state.
func (p *pass) surely(name string, byDefault, state bool) bool {
	return !p.unsure(name) && p.IsOn(name, byDefault) == state
}

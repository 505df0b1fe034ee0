// Package export writes an inventory in other forms: for people, for Ansible, as a bundle and as a Vagrant lab.
package export

import (
	"slices"

	"originate/internal/fault"
	"originate/inventory"
)

// flat holds the variables that one file needs to give each host what the inventory's files give it.
type flat struct {
	groups map[*inventory.Group][]*inventory.Var
	// contested names are set both in group_vars and in the inventory. In one file the two no
	// longer rank as they did, so some hosts need a definition of their own.
	contested []string
	byName    map[groupVar]*inventory.Var
}

type groupVar struct {
	group *inventory.Group
	name  string
}

func flatten(inv *inventory.Inventory) flat {
	f := flat{groups: map[*inventory.Group][]*inventory.Var{}, byName: map[groupVar]*inventory.Var{}}
	judged := map[string]bool{}
	for _, g := range inv.Groups {
		var own []*inventory.Var
		for _, v := range g.Defined {
			if v.File.VarsOnly && !judged[v.Name] {
				if judged[v.Name] = true; isContested(inv, v.Name) {
					f.contested = append(f.contested, v.Name)
				}
			}
			if v.Name == inventory.GroupPriority && !v.File.VarsOnly || v.Name != inventory.GroupPriority && g.Var(v.Name) == v {
				own = append(own, v)
			}
		}
		f.groups[g] = lastOfEachName(own)
		for _, v := range f.groups[g] {
			f.byName[groupVar{g, v.Name}] = v
		}
	}
	return f
}

func isContested(inv *inventory.Inventory, name string) bool {
	return name == inventory.GroupPriority ||
		slices.ContainsFunc(inv.Definitions(name), func(v *inventory.Var) bool { return v.Group != nil && !v.File.VarsOnly })
}

func (f flat) hostVars(h *inventory.Host) []*inventory.Var {
	vars := slices.Clip(h.Defined)
	for _, name := range f.contested {
		if winner := h.Var(name); winner != nil && winner != f.inherited(h, name) {
			vars = append(vars, winner)
		}
	}
	return lastOfEachName(vars)
}

func (f flat) inherited(h *inventory.Host, name string) *inventory.Var {
	for _, g := range slices.Backward(h.Groups()) {
		if v := f.byName[groupVar{g, name}]; v != nil {
			return v
		}
	}
	return nil
}

func lastOfEachName(vars []*inventory.Var) []*inventory.Var {
	var last []*inventory.Var
	place := map[string]int{}
	for _, v := range vars {
		if at, repeated := place[v.Name]; repeated {
			last[at] = v
		} else {
			place[v.Name] = len(last)
			last = append(last, v)
		}
	}
	return last
}

// listedHosts leaves out those that Ansible puts in ungrouped by itself.
func listedHosts(g *inventory.Group) []*inventory.Host {
	if g.Name != "ungrouped" {
		return g.Listed
	}
	return slices.DeleteFunc(slices.Clone(g.Listed), func(h *inventory.Host) bool {
		return !slices.ContainsFunc(h.Listings, func(l inventory.Listing) bool { return l.Group == g })
	})
}

// requireConvertible refuses to convert an inventory of which something would be lost.
func requireConvertible(inv *inventory.Inventory) error {
	for _, p := range inv.Problems {
		if p.ID == inventory.ProblemNotRead {
			return fault.Failed("cannot convert %s: %s", p.FileName(), p.Cause).Hint("%s", p.Fix)
		}
	}
	for _, h := range inv.Hosts {
		// Ansible gives a host's variables to a group of the same name, if it has met that group.
		if alone, _, _ := inventory.Expand(h.Name); !slices.Equal(alone, []string{h.Name}) || len(h.Defined) > 0 && inv.Group(h.Name) != nil {
			return fault.Failed("%s: cannot convert the host %s, whose name Ansible would take for a group's or for one with a port", h.Place(), h.Name).
				Hint("Give the host another name, with ansible_host for its address.")
		}
	}
	return nil
}

package inventory

import (
	"slices"
	"sync"
)

// Group is a group of hosts. Pos is where it is declared.
type Group struct {
	Name string
	Pos
	// Listed holds the hosts named in the group itself; Hosts adds those of its children.
	Listed   []*Host
	Children []*Group
	Parents  []*Group
	// Defined holds the group's own definitions, shadowed ones too.
	Defined []*Var

	index, depth, priority int
	declared               bool
	inline, files          layer
	lineage                *lineage
	members                func() []*Host
}

// Hosts returns the members, those of descendants included, in the order of Ansible's groups[name].
func (g *Group) Hosts() []*Host {
	if g == nil {
		return nil
	}
	return g.members()
}

func (g *Group) findMembers() func() []*Host {
	return sync.OnceValue(func() []*Host {
		if len(g.Children) == 0 {
			return slices.Clip(g.Listed)
		}
		var members []*Host
		seen := map[*Host]bool{}
		for _, group := range reach([]*Group{g}, func(g *Group) []*Group { return g.Children }) {
			for _, host := range group.Listed {
				if !seen[host] {
					seen[host] = true
					members = append(members, host)
				}
			}
		}
		return slices.Clip(members)
	})
}

// reach lists start and then, breadth first, every group that next leads to.
func reach(start []*Group, next func(*Group) []*Group) []*Group {
	found := slices.Clone(start)
	seen := map[*Group]bool{}
	for _, g := range start {
		seen[g] = true
	}
	for i := 0; i < len(found); i++ {
		for _, g := range next(found[i]) {
			if !seen[g] {
				seen[g] = true
				found = append(found, g)
			}
		}
	}
	return found
}

// Var returns the definition that a host in this group alone would get, or nil.
func (g *Group) Var(name string) *Var {
	if g == nil {
		return nil
	}
	return g.lineage.lookup(name, nil)
}

// Value is the value of Var, and unset when there is none.
func (g *Group) Value(name string) Value { return valueOf(g.Var(name)) }

// Vars returns every definition that Var can return, sorted by name.
func (g *Group) Vars() []*Var {
	if g == nil {
		return nil
	}
	return g.lineage.effective(nil)
}

// Host is one machine. Pos is its first mention.
type Host struct {
	Name string
	Pos
	// Listings holds each place where the host is named.
	Listings []Listing
	// Defined holds the host's own definitions, shadowed ones too, weakest first.
	Defined []*Var

	lineage *lineage
	// own indexes Defined where that is too long to search.
	own layer
}

// Listing is one mention of a host in a group.
type Listing struct {
	Group *Group
	Pos
}

// Groups returns every group that the host belongs to, directly or not, weakest variables first.
func (h *Host) Groups() []*Group { return slices.Clip(h.lineage.groups) }

// In reports whether the host belongs to a group, directly or not.
func (h *Host) In(group string) bool {
	return slices.ContainsFunc(h.lineage.groups, func(g *Group) bool { return g.Name == group })
}

// Var returns the definition that wins for this host, or nil.
func (h *Host) Var(name string) *Var {
	if h.own == nil {
		return h.lineage.lookup(name, h.Defined)
	}
	if v := h.own[name]; v != nil {
		return h.lineage.lookup(name, []*Var{v})
	}
	return h.lineage.lookup(name, nil)
}

// Value is the value of Var, and unset when there is none.
func (h *Host) Value(name string) Value { return valueOf(h.Var(name)) }

// Vars returns every definition that wins for this host, sorted by name.
func (h *Host) Vars() []*Var { return h.lineage.effective(h.Defined) }

func valueOf(v *Var) Value {
	if v == nil {
		return Value{}
	}
	return v.Value
}

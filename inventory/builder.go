package inventory

import (
	"fmt"
	"slices"
	"strconv"
)

// builder collects what the files define; finish works out who inherits what.
type builder struct {
	*Inventory
	options
	all, ungrouped *Group
	links          map[[2]*Group]Pos // parent and child
	buffer         []byte            // shared, since there may be a file for each host
	beside         string            // the folder with group_vars and host_vars; empty in Parse
	tally
	stopped bool
}

// tally is what counts against the limits, over all files.
type tally struct {
	bytes, lines, entries, equals int // known before a file is read
	items, visits, definitions    int
}

func newBuilder(path string, opts []Option) *builder {
	b := &builder{links: map[[2]*Group]Pos{}, Inventory: &Inventory{
		Path: path, hosts: map[string]*Host{}, groups: map[string]*Group{}, byName: map[string][]*Var{}, extra: layer{},
	}}
	for _, set := range opts {
		set(&b.options)
	}
	b.all, b.ungrouped = b.group("all", Pos{}, true), b.group("ungrouped", Pos{}, true)
	b.addChild(b.all, b.ungrouped, Pos{})
	return b
}

func (b *builder) report(problems ...Problem) {
	for _, p := range problems {
		if p.repeats {
			first := &b.Problems[len(b.Problems)-1]
			first.Refused = first.Refused || p.Refused
			b.spend(p.Pos, maxItems/(100*maxProblems))
			continue
		}
		if len(b.Problems) == maxProblems {
			b.stop(p.Pos, "%d problems", maxProblems)
		}
		if !b.stopped {
			b.Problems, b.stopped = append(b.Problems, p), p.ID == ProblemLimit
		}
	}
}

// stop ends the reading at a limit.
func (b *builder) stop(pos Pos, limit string, n int) {
	if !b.stopped {
		b.stopped = true
		b.Problems = append(b.Problems, limitProblem(pos, limit, n))
	}
}

func limitProblem(pos Pos, limit string, n int) Problem {
	return Problem{ID: ProblemLimit, Pos: pos, Refused: true, unread: true,
		Cause: "reading stopped at the limit of " + fmt.Sprintf(limit, n),
		Fix:   "Check that this is the right file, and that its ranges are as you meant them."}
}

// spend accounts for what a line multiplies into, and reports whether reading goes on.
func (b *builder) spend(pos Pos, items int) bool {
	if b.items += items; b.items > maxItems {
		b.stop(pos, "%d memberships and values", maxItems)
	}
	return !b.stopped
}

// group finds or makes a group. Until a section declares it, its Pos is its first use.
func (b *builder) group(name string, pos Pos, declare bool) *Group {
	g := b.groups[name]
	if g == nil {
		if len(b.Groups) == MaxGroups {
			b.stop(pos, "%d groups", MaxGroups)
		}
		g = &Group{Name: name, Pos: pos, index: len(b.Groups), priority: 1}
		b.groups[name] = g
		b.Groups = append(b.Groups, g)
	}
	if declare && (!g.declared || g.File == nil) {
		g.declared, g.Pos = true, pos
	}
	return g
}

func (b *builder) addChild(parent, child *Group, pos Pos) {
	if _, linked := b.links[[2]*Group{parent, child}]; !linked {
		b.spend(pos, linkCost)
		b.links[[2]*Group{parent, child}] = pos
		parent.Children = append(parent.Children, child)
		child.Parents = append(child.Parents, parent)
	}
}

func (b *builder) addHosts(at Listing, hosts pattern, vars []*Var) {
	if !b.spend(at.Pos, hosts.count*(listingCost+len(vars)+hosts.length/nameBytesPerItem)) {
		return
	}
	names, port := hosts.names(), hosts.port
	if !b.hasRoomFor(names) {
		b.stop(at.Pos, "%d hosts", MaxHosts)
		return
	}
	var portVar *Var
	for _, name := range names {
		h := b.hosts[name]
		if h == nil {
			h = &Host{Name: name, Pos: at.Pos}
			b.hosts[name] = h
			b.Hosts = append(b.Hosts, h)
			// Ansible takes the port only from a host's first mention.
			if port != 0 {
				if portVar == nil {
					portVar = &Var{Name: "ansible_port", Value: Int(port), Raw: strconv.Itoa(port), Scope: ScopeHostLine, Pos: at.Pos}
				}
				b.setHostVar(h, portVar)
			}
		}
		h.Listings = append(h.Listings, at)
		if !slices.ContainsFunc(h.Listings[:len(h.Listings)-1], func(l Listing) bool { return l.Group == at.Group }) {
			at.Group.Listed = append(at.Group.Listed, h)
		}
		b.items += len(h.Listings) / listingCost // the search above
		b.setListedVars(h, vars)
	}
}

// hasRoomFor counts the new hosts among names, which is much quicker than making them.
func (b *builder) hasRoomFor(names []string) bool {
	room := MaxHosts - len(b.Hosts)
	if len(names) <= room {
		return true
	}
	added := make(map[string]bool, room+1)
	for _, name := range names {
		if b.hosts[name] == nil {
			if added[name] = true; len(added) > room {
				return false
			}
		}
	}
	return true
}

// Items are weighed by the time and memory that they take, a variable on a range's host being 1.
const (
	listingCost      = 4
	linkCost         = 16
	valueCost        = 2
	nameBytesPerItem = 16
)

func (b *builder) setListedVars(h *Host, vars []*Var) {
	// Ansible looks a name up among the groups first.
	namesake := b.groups[h.Name]
	for _, v := range vars {
		if namesake != nil {
			copied := *v
			b.setGroupVar(namesake, &copied)
		} else {
			b.setHostVar(h, v)
		}
	}
}

func (b *builder) setHostVar(h *Host, v *Var) {
	if h.Defined = append(h.Defined, v); v.Host == nil {
		v.Host = h
		b.define(v)
	}
}

// GroupPriority orders groups of the same depth. Ansible consumes it in the inventory file only.
const GroupPriority = "ansible_group_priority"

func (b *builder) setGroupVar(g *Group, v *Var) {
	v.Group, v.Host = g, nil
	g.Defined = append(g.Defined, v)
	b.define(v)
	switch {
	case v.File.VarsOnly:
		g.files = g.files.with(v)
	case v.Name == GroupPriority:
		b.setPriority(g, v)
	default:
		g.inline = g.inline.with(v)
	}
}

func (b *builder) setPriority(g *Group, v *Var) {
	number, err := strconv.ParseFloat(v.Value.text, 64)
	if n, whole := v.Value.Int(); whole {
		g.priority = n
	} else if err == nil && v.Value.kind == KindFloat {
		g.priority = int(number)
	} else {
		b.report(Problem{ID: ProblemValue, Pos: v.Pos, Refused: true,
			Cause: GroupPriority + " is not a whole number", Fix: "Write a number, such as 10."})
	}
}

func (l layer) with(v *Var) layer {
	if l == nil {
		l = layer{}
	}
	l[v.Name] = v
	return l
}

func (b *builder) define(v *Var) {
	b.byName[v.Name] = append(b.byName[v.Name], v)
	b.countDefinition(v.Pos)
	if v.Scope != ScopeYAML { // whose reader counts as it goes
		b.spend(v.Pos, valueCost*v.Value.size())
	}
	b.Vars = append(b.Vars, v)
}

// countDefinition is for a variable whose name is already in byName.
func (b *builder) countDefinition(pos Pos) {
	if len(b.byName) > maxNames {
		b.stop(pos, "%d different names of variables", maxNames)
	}
	if b.definitions++; b.definitions > MaxDefinitions {
		b.stop(pos, "%d variable definitions", MaxDefinitions)
	}
}

package inventory

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"slices"
	"sync"
)

// finish completes the graph of groups and gives each host and group what it inherits.
func (b *builder) finish() *Inventory {
	if b.completeGroups(); !b.isRefused() {
		b.inheritHosts()
	}
	if b.isRefused() {
		return b.refusal()
	}
	b.reportVersionDependence()
	order := map[*File]int{}
	for i, file := range b.Files {
		order[file] = i
	}
	slices.SortStableFunc(b.Problems, func(p, q Problem) int { return cmp.Or(order[p.File]-order[q.File], p.Line-q.Line) })
	return b.Inventory
}

// isRefused reports whether a limit on size was passed. After too many mistakes, what was read is kept.
func (b *builder) isRefused() bool { return b.stopped && len(b.Problems) <= maxProblems }

func (b *builder) completeGroups() {
	if b.isRefused() {
		return
	}
	b.breakLoops()
	for _, g := range b.Groups[1:] {
		if len(g.Parents) == 0 {
			b.addChild(b.all, g, Pos{})
		}
	}
	for _, g := range b.Groups {
		if depthOf(g) > MaxNesting {
			b.stop(g.Pos, "%d levels of groups", MaxNesting)
			b.Problems = b.Problems[len(b.Problems)-1:]
			return
		}
	}
	for _, g := range b.Groups {
		g.lineage, g.members = b.lineageOf([]*Group{g}, g.Pos), g.findMembers()
	}
}

// refusal forgets what was read up to a limit, so that nobody spends time on a part of the inventory.
func (b *builder) refusal() *Inventory {
	empty := newBuilder(b.Path, nil)
	empty.Files, empty.Problems = b.Files, []Problem{b.Problems[len(b.Problems)-1]}
	return empty.finish()
}

// breakLoops reports and removes each link that leads back to an ancestor.
func (b *builder) breakLoops() {
	const unseen, open, closed = 0, 1, 2
	state := make([]uint8, len(b.Groups))
	var visit func(*Group)
	visit = func(g *Group) {
		state[g.index] = open
		g.Children = slices.DeleteFunc(g.Children, func(child *Group) bool {
			if state[child.index] == unseen {
				visit(child)
			}
			if state[child.index] == closed && child != b.all {
				return false
			}
			child.Parents = slices.DeleteFunc(child.Parents, func(parent *Group) bool { return parent == g })
			b.report(Problem{ID: ProblemGroupLoop, Pos: b.links[[2]*Group{g, child}], Refused: true,
				Cause: fmt.Sprintf("%s cannot be a child of %s, because it contains that group", child.Name, g.Name),
				Fix:   fmt.Sprintf("Remove %s from the children of %s.", child.Name, g.Name)})
			return true
		})
		state[g.index] = closed
	}
	for _, g := range b.Groups {
		if state[g.index] == unseen {
			visit(g)
		}
	}
}

// depthOf is the length of the longest path from all.
func depthOf(g *Group) int {
	if g.depth == 0 {
		for _, parent := range g.Parents {
			g.depth = max(g.depth, depthOf(parent)+1)
		}
	}
	return g.depth
}

func (b *builder) inheritHosts() {
	const mostSearched = 200
	b.ungrouped.Listed = nil
	shared := map[string]*lineage{}
	var direct []*Group
	var key []byte
	for _, h := range b.Hosts {
		if len(h.Defined) > mostSearched {
			for _, v := range h.Defined {
				h.own = h.own.with(v)
			}
		}
		direct, key = direct[:0], key[:0]
		for _, l := range h.Listings {
			if l.Group != b.all && l.Group != b.ungrouped && !slices.Contains(direct, l.Group) {
				direct, key = append(direct, l.Group), binary.AppendUvarint(key, uint64(l.Group.index))
			}
		}
		if len(direct) == 0 {
			direct = append(direct, b.ungrouped)
			b.ungrouped.Listed = append(b.ungrouped.Listed, h)
		}
		if h.lineage = shared[string(key)]; h.lineage == nil {
			h.lineage = b.lineageOf(direct, h.Pos)
			shared[string(key)] = h.lineage
		}
	}
}

// lineageOf orders groups as Ansible does. Every group_vars file beats every vars section.
func (b *builder) lineageOf(direct []*Group, pos Pos) *lineage {
	l := &lineage{extra: b.extra}
	l.inherited = sync.OnceValue(l.findInherited)
	if b.items > maxItems {
		return l
	}
	l.groups = reach(direct, func(g *Group) []*Group {
		b.spend(pos, 1+len(g.Parents))
		return g.Parents
	})
	slices.SortFunc(l.groups, func(g, h *Group) int {
		return cmp.Or(g.depth-h.depth, cmp.Compare(g.priority, h.priority), cmp.Compare(g.Name, h.Name))
	})
	var files []layer
	for _, g := range l.groups {
		if g.inline != nil {
			l.layers = append(l.layers, g.inline)
		}
		if g.files != nil {
			files = append(files, g.files)
		}
	}
	l.layers = append(l.layers, files...)
	return l
}

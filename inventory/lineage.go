package inventory

import (
	"maps"
	"slices"
	"strings"
)

// lineage is what all hosts listed in the same groups inherit, so that no host has a map of its own.
type lineage struct {
	groups []*Group
	layers []layer // weakest first
	extra  layer
	// inherited lists the winners among layers, sorted by name.
	inherited func() []*Var
}

func (l *lineage) lookup(name string, own []*Var) *Var {
	if v := l.extra[name]; v != nil {
		return v
	}
	for _, v := range slices.Backward(own) {
		if v.Name == name {
			return v
		}
	}
	for _, vars := range slices.Backward(l.layers) {
		if v := vars[name]; v != nil {
			return v
		}
	}
	return nil
}

func (l *lineage) findInherited() []*Var {
	winners := layer{}
	for _, vars := range l.layers {
		maps.Copy(winners, vars)
	}
	maps.Copy(winners, l.extra)
	return slices.SortedFunc(maps.Values(winners), byName)
}

func byName(a, b *Var) int { return strings.Compare(a.Name, b.Name) }

// effective merges a host's own definitions into those that it inherits.
func (l *lineage) effective(own []*Var) []*Var {
	inherited := l.inherited()
	own = slices.Clone(own)
	slices.SortStableFunc(own, byName)
	vars := make([]*Var, 0, len(inherited)+len(own))
	for i, v := range own {
		if i+1 < len(own) && own[i+1].Name == v.Name || l.extra[v.Name] != nil {
			continue
		}
		at, overrides := slices.BinarySearchFunc(inherited, v, byName)
		vars = append(append(vars, inherited[:at]...), v)
		if inherited = inherited[at:]; overrides {
			inherited = inherited[1:]
		}
	}
	return append(vars, inherited...)
}

package openshift

import (
	"maps"
	"slices"
	"strings"

	"originate/inventory"
)

// The labels that give a node a role from 3.9 or 3.10 on. Their value is "true".
const (
	MasterLabel  = "node-role.kubernetes.io/master"
	InfraLabel   = "node-role.kubernetes.io/infra"
	ComputeLabel = "node-role.kubernetes.io/compute"
)

// Labels are a node's labels, or a selector: the labels that a pod asks for.
type Labels map[string]string

// ParseLabels reads "key=value,key=value". ok is false if a part is no such pair.
func ParseLabels(text string) (labels Labels, ok bool) {
	labels = Labels{}
	for pair := range strings.SplitSeq(text, ",") {
		key, value, found := strings.Cut(strings.TrimSpace(pair), "=")
		if found {
			labels[key] = value
		} else if key != "" {
			return labels, false
		}
	}
	return labels, true
}

// LabelsOf reads a dictionary, a list of pairs or a string of pairs. ok is false for anything else.
func LabelsOf(value inventory.Value) (labels Labels, ok bool) {
	if !value.Known() {
		return nil, false
	}
	switch value.Kind() {
	case inventory.KindDict:
		labels = Labels{}
		for key, item := range value.Entries() {
			labels[key] = item.Text()
		}
		return labels, true
	case inventory.KindList:
		var pairs []string
		for _, item := range value.Items() {
			pairs = append(pairs, item.Text())
		}
		return ParseLabels(strings.Join(pairs, ","))
	case inventory.KindString:
		return ParseLabels(value.Text())
	default:
		return nil, false
	}
}

// Match reports whether the labels hold all that a selector asks for.
func (l Labels) Match(selector Labels) bool {
	for key, want := range selector {
		if value, ok := l[key]; !ok || value != want {
			return false
		}
	}
	return true
}

func (l Labels) String() string {
	pairs := slices.Sorted(maps.Keys(l))
	for i, key := range pairs {
		pairs[i] = key + "=" + l[key]
	}
	return strings.Join(pairs, ",")
}

// Selector returns the selector in the first of the named variables that is set, or else the default.
// It is nil if that variable cannot be read.
func (c *Cluster) Selector(byDefault string, names ...string) Labels {
	for _, name := range names {
		if value := c.Value(name); value.IsSet() {
			if selector, ok := LabelsOf(value); ok {
				return selector
			}
			return nil
		}
	}
	selector, _ := ParseLabels(byDefault)
	return selector
}

// RouterSelector says where the router runs.
func (c *Cluster) RouterSelector() Labels {
	return c.Selector(c.Release.Dialect.InfraLabel, "openshift_hosted_router_selector", "openshift_router_selector", InfraSelectorVariable)
}

// PodSelector says where ordinary pods run.
func (c *Cluster) PodSelector() Labels {
	byDefault := ""
	if c.Release.Dialect.SchedulableMasters { // which ordinary pods must then be kept off
		byDefault = ComputeLabel + "=true"
	}
	return c.Selector(byDefault, "osm_default_node_selector")
}

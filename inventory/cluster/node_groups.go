package cluster

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"originate/inventory"
	"originate/inventory/openshift"
	"originate/pinning"
)

// nodeSettings says in the release's dialect what a node is for.
func (s *Spec) nodeSettings(kind nodeKind) []setting {
	dialect, roles := s.release().Dialect, kind.roles
	if roles == 0 {
		return nil
	}
	if dialect.NodeGroups {
		return []setting{{name: openshift.NodeGroupVariable, value: inventory.String(s.nodeGroup(kind))}}
	}
	labels := inventory.Dict()
	if key, value, _ := strings.Cut(dialect.InfraLabel, "="); roles.Has(Infra) {
		labels = labels.With(key, inventory.String(value))
	}
	if roles.Has(Compute) {
		labels = labels.With(openshift.ComputeLabel, inventory.String("true"))
	}
	for _, label := range kind.ownLabels() {
		key, value, _ := strings.Cut(label, "=")
		labels = labels.With(key, inventory.String(value))
	}
	var settings []setting
	if labels.Len() > 0 {
		settings = append(settings, setting{name: openshift.NodeLabelsVariable, value: labels})
	}
	if roles.Has(Master) && roles != Master && !dialect.SchedulableMasters {
		settings = append(settings, setting{name: openshift.SchedulableVariable, value: inventory.Bool(true)})
	}
	return settings
}

// nodeGroup names the node group for a kind of node: an opened inventory's own, or else ours.
func (s *Spec) nodeGroup(kind nodeKind) string {
	if s.source != nil && kind.labels == "" && s.source.nodeGroups[kind.roles] != "" {
		return s.source.nodeGroups[kind.roles]
	}
	return plainNodeGroup(kind.roles) + kind.suffix() + either(s.has(pinning.CRIO), "-crio", "")
}

func plainNodeGroup(roles Role) string {
	return "node-config-" + either(roles == nodeRoles, "all-in-one", roles.join("-"))
}

// writeNodeGroups defines the node groups where the playbooks' own do not suffice.
func (s *Spec) writeNodeGroups(out *sheet) {
	if !s.release().Dialect.NodeGroups {
		return
	}
	used, kindOf := map[nodeKind]bool{}, s.nodeKinds()
	for _, h := range s.source.hosts() {
		used[nodeKind{roles: h.Roles & nodeRoles}] = true
	}
	for _, h := range s.Hosts {
		used[kindOf(h)] = true
	}
	delete(used, nodeKind{})
	kinds := slices.SortedFunc(maps.Keys(used), func(a, b nodeKind) int {
		return cmp.Or(cmp.Compare(a.roles, b.roles), cmp.Compare(a.labels, b.labels))
	})
	special := func(k nodeKind) bool { return k.labels != "" || k.roles == Master|Compute || k.roles == Infra|Compute }
	if !slices.ContainsFunc(kinds, special) && !s.source.value(openshift.NodeGroupsVariable).IsSet() {
		return
	}
	definitions := make([]inventory.Value, len(kinds))
	for i, kind := range kinds {
		definitions[i] = s.defineNodeGroup(kind)
	}
	out.add(openshift.NodeGroupsVariable, inventory.List(definitions...), "No stock node group has the roles and labels that some of these nodes have. This list replaces the stock one.")
}

func (s *Spec) defineNodeGroup(kind nodeKind) inventory.Value {
	var labels []string
	for name := range strings.SplitSeq(kind.roles.join(" "), " ") {
		labels = append(labels, "node-role.kubernetes.io/"+name+"=true")
	}
	labels = append(labels, kind.ownLabels()...)
	name := textEntry("name", s.nodeGroup(kind))
	if s.has(pinning.CRIO) {
		return dict(name, entry("labels", inventory.Strings(append(labels, crioLabel)...)), entry("edits", crioEdits()))
	}
	return dict(name, entry("labels", inventory.Strings(labels...)))
}

func crioEdits() inventory.Value {
	edit := func(argument, value string) inventory.Value {
		return dict(textEntry("key", "kubeletArguments."+argument), entry("value", inventory.Strings(value)))
	}
	const socket = "/var/run/crio/crio.sock"
	return inventory.List(edit("container-runtime", "remote"), edit("container-runtime-endpoint", socket),
		edit("image-service-endpoint", socket), edit("runtime-request-timeout", "10m"))
}

package cluster

import (
	"slices"
	"strings"

	"originate/inventory"
	"originate/inventory/openshift"
	"originate/pinning"
)

// nodeSettings says in the release's dialect what a node is for.
func (s *Spec) nodeSettings(roles Role) []setting {
	dialect := s.release().Dialect
	if roles == 0 {
		return nil
	}
	if dialect.NodeGroups {
		return []setting{{name: openshift.NodeGroupVariable, value: inventory.String(s.nodeGroup(roles))}}
	}
	labels := inventory.Dict()
	if key, value, _ := strings.Cut(dialect.InfraLabel, "="); roles.Has(Infra) {
		labels = labels.With(key, inventory.String(value))
	}
	if roles.Has(Compute) {
		labels = labels.With(openshift.ComputeLabel, inventory.String("true"))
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

// nodeGroup names the node group for some node roles: an opened inventory's own, or else ours.
func (s *Spec) nodeGroup(roles Role) string {
	if s.source != nil && s.source.nodeGroups[roles] != "" {
		return s.source.nodeGroups[roles]
	}
	return plainNodeGroup(roles) + either(s.has(pinning.CRIO), "-crio", "")
}

func plainNodeGroup(roles Role) string {
	return "node-config-" + either(roles == nodeRoles, "all-in-one", roles.join("-"))
}

// writeNodeGroups defines the node groups where the playbooks' own do not suffice.
func (s *Spec) writeNodeGroups(out *sheet) {
	var used []Role
	for _, h := range slices.Concat(s.source.hosts(), s.Hosts) {
		if roles := h.Roles & nodeRoles; roles != 0 && !slices.Contains(used, roles) {
			used = append(used, roles)
		}
	}
	stock := !slices.Contains(used, Master|Compute) && !slices.Contains(used, Infra|Compute)
	if !s.release().Dialect.NodeGroups || stock && !s.source.value(openshift.NodeGroupsVariable).IsSet() {
		return
	}
	slices.Sort(used)
	definitions := make([]inventory.Value, len(used))
	for i, roles := range used {
		var labels []string
		for name := range strings.SplitSeq(roles.join(" "), " ") {
			labels = append(labels, "node-role.kubernetes.io/"+name+"=true")
		}
		definitions[i] = dict(textEntry("name", s.nodeGroup(roles)), entry("labels", inventory.Strings(labels...)))
		if s.has(pinning.CRIO) {
			definitions[i] = definitions[i].With("labels", inventory.Strings(append(labels, "runtime=cri-o")...)).With("edits", crioEdits())
		}
	}
	out.add(openshift.NodeGroupsVariable, inventory.List(definitions...), "No stock node group has the mix of roles that some of these nodes have. This list replaces the stock one.")
}

func crioEdits() inventory.Value {
	edit := func(argument, value string) inventory.Value {
		return dict(textEntry("key", "kubeletArguments."+argument), entry("value", inventory.Strings(value)))
	}
	const socket = "/var/run/crio/crio.sock"
	return inventory.List(edit("container-runtime", "remote"), edit("container-runtime-endpoint", socket),
		edit("image-service-endpoint", socket), edit("runtime-request-timeout", "10m"))
}

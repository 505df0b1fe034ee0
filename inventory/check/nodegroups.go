package check

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"originate/internal/finding"
	"originate/internal/text"
	"originate/inventory"
	"originate/inventory/openshift"
	"originate/pinning"
)

func nodeGroupRules() []*Rule {
	return []*Rule{{
		ID: "node-groups-invalid", Severity: finding.Error, Releases: ">= 3.10", run: invalidNodeGroups,
		Summary: "openshift_node_groups is malformed",
		Why:     "The list replaces the stock groups, and the sanity checks stop at one that they cannot use.",
		Fix:     "Give each group a name of its own and a list of key=value labels, and keep a master and an infra label among them.",
	}, {
		ID: "node-group-missing", Severity: finding.Error, Releases: ">= 3.10", run: missingNodeGroups,
		Summary: "A node has no openshift_node_group_name",
		Why:     "From 3.10 on a node takes its labels and configuration from its node group, and the sanity checks stop without one.",
		Fix:     "Add openshift_node_group_name to the host's line: node-config-master, node-config-infra, node-config-compute, node-config-master-infra or node-config-all-in-one.",
	}, {
		ID: "node-group-unknown", Severity: finding.Error, Releases: ">= 3.10", Mends: true, run: unknownNodeGroups,
		Summary: "A node names a node group that is not defined",
		Why:     "The sanity checks stop at it. Setting openshift_node_groups replaces the stock groups, and does not add to them.",
		Fix:     "Use a group that exists, or define this one in openshift_node_groups.",
	}, {
		ID: "node-group-role", Severity: finding.Error, Releases: ">= 3.10", run: nodeGroupRoles,
		Summary: "A node's group does not fit the host",
		Why:     "Pods that need a master's files and etcd find their nodes by the master label.",
		Fix:     "Put masters, and only masters, in a group with the master label, such as node-config-master.",
		Detail:  "The -crio groups and openshift_use_crio=True need each other. A master without the label is a warning while another has it.",
	}}
}

func invalidNodeGroups(p *pass) {
	for v := range p.each(openshift.NodeGroupsVariable) {
		if fault := nodeGroupsFault(v.Value.Decoded()); fault != "" {
			p.spoil(v, "in %s, %s", v.Name, fault)
		}
	}
}

func nodeGroupsFault(groups inventory.Value) string {
	names, all := map[string]bool{}, map[string]bool{}
	for _, group := range groups.Items() {
		name, labels := group.Get("name").Text(), group.Get("labels")
		_, ok := openshift.LabelsOf(labels)
		switch missing := missingKeys(group, "name", "labels"); {
		case missing != "":
			return "a group has no " + missing
		case !group.Known():
			return ""
		case names[name]:
			return "two groups are called " + quote(name)
		case labels.Kind() != inventory.KindList || !ok:
			return "the labels of " + quote(name) + " are not a list of key=value"
		}
		names[name] = true
		for _, label := range labels.Items() {
			all[label.Text()] = true
		}
	}
	for _, label := range []string{openshift.MasterLabel, openshift.InfraLabel} {
		if !all[label+"=true"] {
			return "no group has the label " + label + "=true as an item of its own"
		}
	}
	return ""
}

func missingNodeGroups(p *pass) {
	excused := sync.OnceValue(func() bool { return p.excused(openshift.NodeGroupVariable) })
	for _, node := range p.Nodes() {
		if v := p.HostVar(node.Host, openshift.NodeGroupVariable); v == nil && !excused() || v != nil && isEmpty(v.Value) {
			p.onHost(node.Host, openshift.Node, "the node has no openshift_node_group_name").about(openshift.NodeGroupVariable)
		}
	}
}

func unknownNodeGroups(p *pass) {
	groups := p.NodeGroups()
	if groups == nil || p.unsure(openshift.NodeGroupsVariable) {
		return
	}
	names, stock := slices.Sorted(maps.Keys(groups)), openshift.StockNodeGroups()
	offered := text.List(slices.DeleteFunc(slices.Clone(names), func(name string) bool { return strings.HasSuffix(name, "-crio") }), "or")
	for v := range p.each(openshift.NodeGroupVariable) {
		name := v.Value.Text()
		if _, defined := groups[name]; defined || isEmpty(v.Value) || v.Host != nil && p.Node(v.Host) == nil {
			continue
		}
		d := p.spoil(v, "there is no node group %s", quote(name)).fix("Use %s, or define it in openshift_node_groups.", offered)
		if stock[name] != nil {
			d.Fix = "Add " + name + " to openshift_node_groups, which replaces the stock groups."
		} else if meant := intendedValue(strings.ReplaceAll(name, "_", "-"), names); meant != "" {
			d.fix("Did you mean %s?", meant).replacing(v, inventory.String(meant))
		}
	}
}

func nodeGroupRoles(p *pass) {
	isLabelled := func(node *openshift.NodeState) bool { return node.Labels[openshift.MasterLabel] == "true" }
	isMaster := func(node *openshift.NodeState) bool {
		return p.Is(node.Host, openshift.Master) || p.Is(node.Host, openshift.NewMaster)
	}
	allMastersAreNodes := len(p.With(openshift.Master)) > 0 && !p.hasMasterOutsideNodes()
	anyLabelled := slices.ContainsFunc(p.Nodes(), func(node *openshift.NodeState) bool { return isLabelled(node) && isMaster(node) })
	crio, _ := p.Release.Switch(pinning.CRIO)
	usesCRIO, unsure := p.Has(pinning.CRIO) && p.unset(openshift.NodeGroupsVariable), p.unsure(openshift.NodeGroupsVariable)
	for _, node := range p.Nodes() {
		v := p.HostVar(node.Host, openshift.NodeGroupVariable)
		switch {
		case node.Labels == nil || v == nil || unsure:
		case isMaster(node) && !isLabelled(node):
			p.spoil(v, "a master is in the node group %s, which lacks the master label", quote(v.Value.Text())).errorIf(!anyLabelled)
		case !isMaster(node) && isLabelled(node) && allMastersAreNodes:
			p.spoil(v, "a host that is no master is in the node group %s, which has the master label", quote(v.Value.Text()))
		case node.Labels["runtime"] == "cri-o" && p.HostVar(node.Host, crio) == nil && p.unset(crio):
			p.onVar(v, "the node group %s is for CRI-O, but %s is not set", quote(v.Value.Text()), crio).
				why("The node would look for a runtime that is not installed.").fix("Set %s=True, or use the group without -crio.", crio)
		case usesCRIO && node.Labels["runtime"] == "" && p.HostVar(node.Host, crio) == p.Var(crio):
			p.onVar(v, "%s is true, but the node's group runs pods with Docker", crio).errorIf(p.IsOn("openshift_use_crio_only", false)).
				why("The node group decides the runtime, so CRI-O goes unused, and without Docker the node cannot start.").fix("Use the group's -crio variant.")
		}
	}
}

func (p *pass) hasMasterOutsideNodes() bool {
	return slices.ContainsFunc(p.With(openshift.Master), func(host *inventory.Host) bool { return p.Node(host) == nil })
}

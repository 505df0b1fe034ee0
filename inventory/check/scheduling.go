package check

import (
	"cmp"
	"slices"
	"strings"

	"originate/internal/finding"
	"originate/internal/text"
	"originate/inventory"
	"originate/inventory/openshift"
)

func schedulingRules() []*Rule {
	return []*Rule{{
		ID: "no-node-for-component", Severity: finding.Error, run: componentsWithoutNodes,
		Summary: "A component that is switched on has no node to run on",
		Why:     "Its pods stay Pending. The install waits for them and fails, or ends looking successful with no router and no registry.",
		Fix:     "Give a schedulable node the labels that the component selects, change the selector, or switch the component off.",
		Detail:  "The router and registry select region=infra up to 3.9, and node-role.kubernetes.io/infra=true after. Before 3.9 a master is unschedulable unless openshift_schedulable says otherwise.",
	}, {
		ID: "no-compute-node", Severity: finding.Error, run: noComputeNode,
		Summary: "Ordinary pods have no node to run on",
		Why:     "The install can succeed, but every build and application stays Pending.",
		Fix:     "Add a compute node, or change osm_default_node_selector.",
		Detail:  "From 3.9 on the default selector is node-role.kubernetes.io/compute=true. 3.9 gives that label to nodes that are neither master nor infra, and to the host of an all-in-one. A cluster of masters and infra nodes alone is a warning, since compute nodes can be added later.",
	}, {
		ID: "too-many-routers", Severity: finding.Warning, run: tooManyRouters,
		Summary: "There are more router replicas than nodes for them",
		Why:     "Each router takes ports 80 and 443 of its node, so the spare ones stay Pending and the rollout never completes.",
		Fix:     "Lower openshift_hosted_router_replicas, or leave it out to get one for each infra node.",
	}}
}

func (p *pass) placementVariables() []string {
	if p.Release.Dialect.NodeGroups {
		return []string{openshift.NodeGroupVariable, openshift.NodeGroupsVariable, openshift.SchedulableVariable}
	}
	return []string{openshift.NodeLabelsVariable, openshift.SchedulableVariable}
}

// placementIsExcused reports whether another finding, such as a misspelt label variable, is why pods have no node.
func (p *pass) placementIsExcused() bool {
	return slices.ContainsFunc(append(p.placementVariables(), strayNodes), p.excused)
}

// placementIsKnown is false while some node's labels or schedulability are unknown, or already reported.
func (p *pass) placementIsKnown() bool {
	for _, name := range p.placementVariables() {
		if slices.ContainsFunc(p.inForce[name], func(v *inventory.Var) bool { return p.spoiled[v] }) {
			return false
		}
	}
	return len(p.Nodes()) > 0 && len(p.With(openshift.Master)) > 0 && !p.Inventory.Incomplete() && len(p.garbled) == 0 &&
		(!p.hasMasterOutsideNodes() || !p.Release.Dialect.SchedulableMasters) &&
		!slices.ContainsFunc(p.Nodes(), func(node *openshift.NodeState) bool { return node.Labels == nil })
}

func (p *pass) anyNodeRuns(selector openshift.Labels) bool {
	return selector == nil || slices.ContainsFunc(p.Nodes(), func(node *openshift.NodeState) bool { return node.Runs(selector) })
}

// stranded is the components that share a selector which no node meets.
type stranded struct {
	selector openshift.Labels
	source   *inventory.Var
	names    []string
}

func componentsWithoutNodes(p *pass) {
	if !p.placementIsKnown() {
		return
	}
	var all []*stranded
	for _, w := range workloads {
		selector := p.Selector(w.defaultSelector(p.Release), w.selectors...)
		if !w.isOn(p) || p.unsure(w.selectors...) || p.anyNodeRuns(selector) {
			continue
		}
		// With no schedulable node at all, that is the one mistake.
		i := slices.IndexFunc(all, func(s *stranded) bool {
			return s.selector.String() == selector.String() || !p.anyNodeRuns(openshift.Labels{})
		})
		if i < 0 {
			i, all = len(all), append(all, &stranded{selector: selector})
			for _, name := range slices.Backward(w.selectors) {
				all[i].source = cmp.Or(p.Var(name), all[i].source)
			}
		}
		all[i].names = append(all[i].names, w.name)
	}
	if p.stranded = len(all) > 0; p.stranded && !p.placementIsExcused() {
		for _, s := range all {
			p.reportStranded(s)
		}
	}
}

func (p *pass) reportStranded(s *stranded) {
	names := text.List(s.names, "and")
	var d *draft
	switch i := slices.IndexFunc(p.Nodes(), func(node *openshift.NodeState) bool { return node.Labels.Match(s.selector) }); {
	case i >= 0:
		d = p.onHost(p.Nodes()[i].Host, openshift.Node, "%s can run only on nodes with %s, and none of those is schedulable", names, s.selector).
			about(openshift.SchedulableVariable).fix("Set openshift_schedulable=True on this node.")
	case s.source != nil:
		d = p.onVar(s.source, "no node has %s, which %s selects for %s", s.selector, s.source.Name, names)
		if strings.Contains(s.selector.String(), "=True") {
			d.fix("Put true in quotes: without them it is a boolean, which becomes the label value True.")
		} else if p.Release.Dialect.NodeGroups && s.selector["region"] != "" {
			d.fix("From 3.10 on nodes have no region label unless openshift_node_groups gives them one. Select %s=true instead.", openshift.InfraLabel)
		}
	default:
		d = p.onGroup(openshift.Node, "there is no infra node: no node has %s, so %s cannot run", s.selector, names).
			fix(`Add openshift_node_labels="{'region': 'infra'}" to a schedulable node.`)
	}
	if d.Variable == "" && p.Release.Dialect.NodeGroups {
		d.fix("Put a node in the node group node-config-infra, or a master in node-config-master-infra or node-config-all-in-one.")
	}
}

func noComputeNode(p *pass) {
	const name = "osm_default_node_selector"
	isRegistry := p.Text("deployment_subtype") == "registry" || p.Text("openshift_deployment_subtype") == "registry"
	selector := p.PodSelector()
	// Whatever gives the components a node may well do for ordinary pods too.
	sameCause := p.stranded && (len(p.Nodes()) == 1 || !p.anyNodeRuns(openshift.Labels{}) || selector.String() == p.RouterSelector().String())
	if isRegistry || sameCause || p.unsure(name) || !p.placementIsKnown() || p.anyNodeRuns(selector) || p.placementIsExcused() {
		return
	}
	switch v := p.Var(name); {
	case v != nil:
		p.onVar(v, "no schedulable node has %s, which %s selects for ordinary pods", selector, name).fix("Give a node those labels, or change the selector.")
	case p.Release.Dialect.NodeGroups:
		p.onGroup(openshift.Node, "there is no compute node: no schedulable node has %s, so ordinary pods cannot run", selector).errorIf(len(p.Nodes()) == 1).
			fix("Put a node in the node group node-config-compute, or a single host in node-config-all-in-one.")
	default:
		p.onGroup(openshift.Node, "there is no compute node: each is a master, an infra node or unschedulable, so ordinary pods cannot run").errorIf(false).
			fix("Add a node without the infra label, or set %s to labels that a schedulable node has.", name)
	}
}

func tooManyRouters(p *pass) {
	for v := range p.each("openshift_hosted_router_replicas") {
		replicas, _ := v.Value.Int()
		if nodes := len(p.With(openshift.Infra)); nodes > 0 && replicas > nodes && p.placementIsKnown() && !p.placementIsExcused() {
			p.onVar(v, "%d routers are asked for, with %s to run them", replicas, text.Count(nodes, "infra node"))
		}
	}
}

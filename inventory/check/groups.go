package check

import (
	"errors"
	"slices"
	"strings"

	"originate/internal/finding"
	"originate/internal/text"
	"originate/inventory"
	"originate/inventory/openshift"
)

func groupRules() []*Rule {
	return []*Rule{{
		ID: "misspelt-group", Severity: finding.Warning, run: misspeltGroups,
		Summary: "A group's name is nearly one that the playbooks read",
		Why:     "The playbooks find their hosts by the groups' exact names, and pass over any other.",
		Fix:     "Rename the group, in its header and under [OSEv3:children].",
		Detail:  "It is an error when the install cannot do without that group.",
	}, {
		ID: "no-masters", Severity: finding.Error, run: noMasters,
		Summary: "No host is in [masters]",
		Why:     "There is nowhere to install the control plane, and the first task that looks for a master fails.",
		Fix:     "List at least one host under [masters], and also under [etcd] and [nodes].",
	}, {
		ID: "group-outside-cluster", Severity: finding.Error, Mends: true, run: groupsOutsideCluster,
		Summary: "A group is missing from [OSEv3:children]",
		Why:     "Its hosts get nothing from [OSEv3:vars]: no login, no deployment type and no version.",
		Fix:     "List the group under [OSEv3:children].",
		Detail:  "It is a warning where the hosts get their deployment type from somewhere else.",
	}, {
		ID: "node-not-in-nodes", Severity: finding.Warning, run: nodesNotInNodes,
		Summary: "A host is described as a node, but is not in [nodes]",
		Why:     "The playbooks install only the hosts of [nodes] and of its child groups, and pass over this one without a word.",
		Fix:     "List it under [nodes], or its group under [nodes:children].",
	}, {
		ID: "new-host-already-listed", Severity: finding.Warning, run: newHostsAlreadyListed,
		Summary: "A host is both new and part of the cluster",
		Why:     "While a [new_*] group has hosts, the playbooks set up only those, and leave the cluster's other hosts of that role alone.",
		Fix:     "Keep a host in the [new_*] group until it has joined, and only in the other one afterwards.",
	}}
}

func newHostsAlreadyListed(p *pass) {
	for _, roles := range [][2]openshift.Role{{openshift.NewNode, openshift.Node}, {openshift.NewEtcd, openshift.Etcd}} {
		for _, host := range p.With(roles[0]) {
			if host.In(string(roles[1])) {
				p.onHost(host, roles[0], "the host is in both %s and %s", header(roles[1]), header(roles[0]))
			}
		}
	}
}

// What people call the groups, besides slips of the right names.
var groupAliases = map[string]openshift.Role{
	"workers": openshift.Node, "worker": openshift.Node, "lbs": openshift.LoadBalancer, "loadbalancer": openshift.LoadBalancer,
	"loadbalancers": openshift.LoadBalancer, "load_balancer": openshift.LoadBalancer, "gluster": openshift.GlusterFS,
}

func header(role openshift.Role) string { return "[" + string(role) + "]" }

func misspeltGroups(p *pass) {
	var empty []string
	for _, role := range openshift.GroupRoles {
		if len(p.With(role)) == 0 {
			empty = append(empty, string(role))
		}
	}
	for _, group := range p.Inventory.Groups {
		if len(group.Hosts()) == 0 || slices.Contains(openshift.GroupRoles, openshift.Role(group.Name)) {
			continue
		}
		meant, _ := text.Nearest(group.Name, slices.Values(empty), min(len(group.Name)/4, 1))
		if alias := groupAliases[strings.ToLower(group.Name)]; slices.Contains(empty, string(alias)) && len(group.Parents) > 0 && group.Parents[0].Name == openshift.ClusterGroup {
			meant = []string{string(alias)}
		}
		if len(meant) == 1 {
			role := openshift.Role(meant[0])
			d := p.at(group.Pos, "the playbooks read no group [%s]; did you mean %s?", group.Name, header(role)).
				fix("Rename the group to %s, in its header and under [OSEv3:children].", role)
			d.Group = meant[0]
			p.attempted(header(role), d)
		}
	}
}

// lacks reports whether a group is empty, and no other finding explains it.
func (p *pass) lacks(role openshift.Role) bool {
	return len(p.With(role)) == 0 && !p.excused(header(role))
}

func noMasters(p *pass) {
	switch {
	case len(p.With(openshift.Master)) > 0:
	case len(p.Hosts()) == 0 && len(p.attempts) == 0:
		p.abandoned = !slices.ContainsFunc(p.names, isOwnName)
		if !p.Inventory.Incomplete() && !p.Inventory.Refused() {
			p.onGroup(openshift.Master, "the inventory describes no cluster: it has no host in [masters], [etcd] or [nodes]").
				fix("%s If a dynamic inventory supplies the hosts, check the file that `ansible-inventory --list --yaml` writes.", p.rule.Fix)
		}
	case p.lacks(openshift.Master):
		p.onGroup(openshift.Master, "no host is in [masters]")
	}
}

func groupsOutsideCluster(p *pass) {
	cluster := p.Inventory.Group(openshift.ClusterGroup)
	if cluster == nil || len(cluster.Defined) == 0 || p.Inventory.Incomplete() || p.attempts[header(openshift.ClusterGroup)] != nil {
		return
	}
	var outside []string
	var first *inventory.Host
	covered := map[*inventory.Host]bool{}
	// Nodes come first, since listing them usually brings the masters and etcd in too.
	for _, role := range append([]openshift.Role{openshift.Node}, openshift.GroupRoles...) {
		for _, host := range p.With(role) {
			if host.In(openshift.ClusterGroup) || covered[host] {
				continue
			}
			if covered[host] = true; !slices.Contains(outside, string(role)) {
				outside = append(outside, string(role))
			}
			if first == nil {
				first = host
			}
		}
	}
	if first == nil {
		return
	}
	p.onGroup(openshift.Role(outside[0]), "[OSEv3:children] lacks %s, so %s gets none of the cluster's variables", text.List(outside, "and"), first.Name).
		fix("Add %s under [OSEv3:children].", text.List(outside, "and")).
		errorIf(first.Var(deploymentVariable) == nil && first.Var("deployment_type") == nil).
		mendBy(p.editing(func(doc *inventory.Document) (err error) {
			for _, group := range outside {
				err = errors.Join(err, doc.AddChild(openshift.ClusterGroup, group))
			}
			return err
		}))
}

func nodesNotInNodes(p *pass) {
	if p.attempts[header(openshift.Node)] != nil || len(p.Nodes()) == 0 || p.Inventory.Incomplete() {
		return
	}
	for _, host := range p.Inventory.Hosts {
		isDescribed := slices.ContainsFunc(host.Defined, func(v *inventory.Var) bool {
			return v.Name == openshift.NodeGroupVariable || v.Name == openshift.NodeLabelsVariable
		})
		if isDescribed && host.In(openshift.ClusterGroup) && !openshift.HasRole(host) {
			p.attempted(strayNodes, p.onHost(host, openshift.Node, "the host has a node's settings, but is not in [nodes]"))
		}
	}
}

// strayNodes stands in pass.attempts for hosts that were meant to be nodes.
const strayNodes = "[nodes:children]"

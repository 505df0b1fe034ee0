package check

import (
	"slices"
	"strings"

	"originate/internal/finding"
	"originate/internal/text"
	"originate/inventory"
	"originate/inventory/openshift"
)

const consolePortVariable = "openshift_master_console_port"

func controlPlaneRules() []*Rule {
	return []*Rule{{
		ID: "master-not-in-nodes", Severity: finding.Error, Mends: true, run: mastersNotInNodes,
		Summary: "A master is missing from [nodes]",
		Why:     "A master must also be a node. From 3.10 on the node service runs the control plane as static pods, so it never starts; on 3.9 the web console has nowhere to run.",
		Fix:     "List every master under [nodes] too, by exactly the same name.",
		Detail:  "Before 3.9 it is a warning: the master then cannot reach pods, which breaks logs, metrics and the service catalog.",
	}, {
		ID: "master-unschedulable", Severity: finding.Error, Releases: ">= 3.9", Mends: true, run: unschedulableMasters,
		Summary: "A master is marked unschedulable",
		Why:     "From 3.9 on the web console runs as a pod on the masters, and the sanity checks stop at any master that is not schedulable.",
		Fix:     "Remove openshift_schedulable from the masters. The default node selector keeps ordinary pods off them.",
	}, {
		ID: "etcd-missing", Severity: finding.Error, run: etcdMissing,
		Summary: "No host is in [etcd]",
		Why:     "Embedded etcd is gone from 3.7 on, and the masters cannot start without a store.",
		Fix:     "Add an [etcd] group with one, three or five hosts, usually the masters, and list it under [OSEv3:children].",
		Detail:  "A single master on 3.6 still gets an embedded etcd, so there it is a warning.",
	}, {
		ID: "etcd-even-count", Severity: finding.Warning, run: etcdCount,
		Summary: "etcd has an even number of members, or one for several masters",
		Why:     "etcd needs a majority for quorum. An even number survives no more failures than one member fewer, and with two, losing either stops the cluster.",
		Fix:     "Use an odd number of etcd hosts: one for a lab, three or five for high availability.",
	}, {
		ID: "etcd-placement", Severity: finding.Warning, Releases: ">= 3.10", run: etcdPlacement,
		Summary: "etcd is on some masters and on other hosts too",
		Why:     "On a master etcd runs as a static pod, elsewhere as an RPM service of another version. The playbooks for upgrades and backups expect one or the other.",
		Fix:     "Put etcd either on the masters only, or on separate hosts only.",
	}, {
		ID: "cluster-hostname-missing", Severity: finding.Error, run: clusterHostname,
		Summary: "Several masters have no name in common",
		Why:     "Every node would talk to one master, and lose the cluster with it. 3.11 refuses to go on.",
		Fix:     "Set openshift_master_cluster_hostname to the load balancer's name.",
		Detail:  "Before 3.11 it is a warning, as is a cluster host name that belongs to one of the masters.",
	}, {
		ID: "cluster-method-missing", Severity: finding.Error, Releases: "= 3.6", Mends: true, run: clusterMethod,
		Summary: "Several masters need a cluster method",
		Why:     "The master role stops without one.",
		Fix:     "Set openshift_master_cluster_method=native.",
	}, {
		ID: "port-conflict", Severity: finding.Error, run: portConflicts,
		Summary: "Two services need the same port on one host",
		Why:     "The load balancer and the master both listen on the API port, and the router on 80 and 443. Whichever starts second fails.",
		Fix:     "Give the load balancer a host of its own, and keep the router off hosts where the API is on 443.",
		Detail:  "It is a warning where the router has other nodes to run on.",
	}, {
		ID: "console-port", Severity: finding.Error, Releases: ">= 3.9", Mends: true, run: consolePort,
		Summary: "The console's port differs from the API's",
		Why:     "From 3.9 on the console is served through the API's port, and the sanity checks compare the two variables, type included.",
		Fix:     "Set openshift_master_api_port and openshift_master_console_port to the same value, or leave both out.",
		Detail:  "From 3.10 on the API port's default is the string 8443, which the number 8443 does not equal. An API port with no console port is a warning.",
	}}
}

func mastersNotInNodes(p *pass) {
	for _, roles := range [][2]openshift.Role{{openshift.Master, openshift.Node}, {openshift.NewMaster, openshift.NewNode}} {
		masters, nodes := roles[0], roles[1]
		missing := slices.DeleteFunc(slices.Clone(p.With(masters)), func(host *inventory.Host) bool { return p.Is(host, nodes) })
		if len(missing) == 0 || p.excused(header(nodes)) {
			continue
		}
		for i, host := range missing {
			d := p.onHost(host, masters, "the master is not in %s", header(nodes)).
				errorIf(p.Release.Dialect.SchedulableMasters || len(p.With(nodes)) == 0)
			if j := slices.IndexFunc(p.With(nodes), func(node *inventory.Host) bool { return i == 0 && areNamesakes(host, node) }); j >= 0 {
				d.fix("%s has %s, which Ansible takes for another host. Write the same name in both groups.", header(nodes), p.With(nodes)[j].Name)
				continue
			}
			// Only a host that is described as a node is surely not there already, under another name.
			if i == 0 && (host.Var(openshift.NodeGroupVariable) != nil || host.Var(openshift.NodeLabelsVariable) != nil) {
				d.mendBy(p.editing(func(doc *inventory.Document) error { return doc.AddHost(string(nodes), host.Name) }))
			}
		}
	}
}

func unschedulableMasters(p *pass) {
	seen := map[*inventory.Var]bool{}
	for _, host := range p.With(openshift.Master) {
		if v := p.HostVar(host, openshift.SchedulableVariable); v != nil && v.Value.Known() && !v.Value.Bool() && !seen[v] {
			seen[v] = true
			d := p.onVar(v, "openshift_schedulable is false for a master, but %s needs schedulable masters", p.Release.Name)
			if v.Host != nil && !isRangeLine(v) || v.Group != nil && v.Group.Name == string(openshift.Master) {
				d.mendBy(v.Remove)
			}
		}
	}
}

func clusterHostname(p *pass) {
	masters := p.With(openshift.Master)
	if len(masters) < 2 {
		return
	}
	fatal := p.Release.In(">= 3.11")
	switch v := p.usable(openshift.APINameVariable); {
	case v == nil && p.Var(openshift.APINameVariable) == nil && !p.excused(openshift.APINameVariable), v != nil && isEmpty(v.Value):
		d := p.onGroup(openshift.Master, "there are %s, but no openshift_master_cluster_hostname", text.Count(len(masters), "master")).about(openshift.APINameVariable).errorIf(fatal)
		if balancers := p.With(openshift.LoadBalancer); len(balancers) > 0 {
			d.fix("Set openshift_master_cluster_hostname to the load balancer's name, such as %s.", balancers[0].Name)
		}
	case v != nil && slices.ContainsFunc(masters, func(host *inventory.Host) bool { return strings.EqualFold(host.Name, v.Value.Text()) }):
		p.onVar(v, "%s is the name of one master, not of a load balancer", v.Name).errorIf(false).why("Every node would talk to that master, and lose the cluster with it.")
	}
}

func clusterMethod(p *pass) {
	const name = "openshift_master_cluster_method"
	if len(p.With(openshift.Master)) > 1 {
		p.onUnset(name, nil, "there are several masters, but no %s", name).mendBy(p.editing(func(doc *inventory.Document) error {
			return doc.SetGroupVar(string(openshift.Master), name, inventory.String(p.Release.Dialect.ClusterMethod), "")
		}))
	}
}

func portConflicts(p *pass) {
	port := p.API().Port
	for _, host := range p.With(openshift.LoadBalancer) {
		if p.Is(host, openshift.Master) && p.unset("openshift_loadbalancer_frontends") {
			p.onHost(host, openshift.LoadBalancer, "the load balancer is also a master, and both listen on port %d", port).
				fix("Move [lb] to a host of its own, or drop the group if there is only one master.")
		}
	}
	if port != 80 && port != 443 || !p.surely("openshift_hosted_manage_router", true, true) || !p.unset("openshift_hosted_routers") {
		return
	}
	routers := p.With(openshift.Infra)
	taken := slices.DeleteFunc(slices.Clone(routers), func(host *inventory.Host) bool {
		return !p.Is(host, openshift.Master) && !p.Is(host, openshift.LoadBalancer)
	})
	if len(taken) > 0 {
		p.onVar(p.Var(openshift.APIPortVariable), "the API takes port %d on %s, where the router needs it", port, taken[0].Name).
			errorIf(len(taken) == len(routers)).fix("Leave the API on 8443, or run the router on other nodes.")
	}
}

func consolePort(p *pass) {
	const name = consolePortVariable
	if p.unsure(name, openshift.APIPortVariable) {
		return
	}
	console, api := p.Var(name), p.Value(openshift.APIPortVariable)
	switch {
	case api.IsSet():
	case p.Release.In("< 3.10"):
		api = inventory.Int(8443)
	default:
		api = inventory.String("8443")
	}
	switch {
	case console == nil && api.Text() != "8443":
		p.onUnset(name, p.Var(openshift.APIPortVariable), "the API port is %s, but %s stays 8443", api.Text(), name).errorIf(false).
			why("The console's address would name a port on which nothing listens.")
	case console != nil && !console.Value.Equal(api) && console.Value.Text() == api.Text():
		d := p.onVar(console, "%s and %s are both %s, but one is a number and the other a string", name, openshift.APIPortVariable, api.Text()).
			fix("Write both alike, with no quotes.")
		if p.Var(openshift.APIPortVariable) == nil {
			d.Message = name + " is the number 8443, but the API port's default is the string '8443'"
			d.fix("Delete the line, since 8443 is the default, or set %s=8443 too.", openshift.APIPortVariable).mendBy(console.Remove)
		} else {
			d.replacing(console, api)
		}
	case console != nil && !console.Value.Equal(api):
		p.onVar(console, "%s is %s, but %s is %s", name, console.Value, openshift.APIPortVariable, api)
	}
}

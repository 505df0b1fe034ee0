package check

import (
	"slices"

	"originate/internal/finding"
	"originate/inventory"
	"originate/inventory/openshift"
)

func etcdMissing(p *pass) {
	optedOut := p.Release.In("= 3.7") && p.Value("openshift_master_unsupported_embedded_etcd").Truthy()
	if len(p.With(openshift.Master)) > 0 && p.lacks(openshift.Etcd) {
		embedded := (p.Release.In("< 3.7") || optedOut) && len(p.With(openshift.Master)) == 1
		d := p.onGroup(openshift.Etcd, "no host is in the [etcd] group").errorIf(!embedded)
		if embedded {
			d.why("The master will run an embedded etcd, which has to be migrated before any upgrade.")
		}
	}
}

func etcdCount(p *pass) {
	members, masters := len(p.With(openshift.Etcd))+len(p.With(openshift.NewEtcd)), len(p.With(openshift.Master))
	switch {
	case members == 0 || p.Inventory.Incomplete():
	case members%2 == 0:
		p.onGroup(openshift.Etcd, "etcd has %d members, an even number", members)
	case members == 1 && masters > 1:
		p.onGroup(openshift.Etcd, "%d masters depend on a single etcd host", masters).why("Losing that host stops the cluster, however many masters it has.").Severity = finding.Note
	}
}

func etcdPlacement(p *pass) {
	isMaster := func(host *inventory.Host) bool { return p.Is(host, openshift.Master) }
	members := p.With(openshift.Etcd)
	if !slices.ContainsFunc(members, isMaster) {
		return
	}
	for _, host := range members {
		if !isMaster(host) {
			p.onHost(host, openshift.Etcd, "this etcd member is no master, though others are")
		}
	}
}

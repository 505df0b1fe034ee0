package check

import (
	"slices"
	"strings"
	"sync"

	"originate/internal/finding"
	"originate/internal/text"
	"originate/inventory"
	"originate/inventory/openshift"
)

const devicesVariable = "glusterfs_devices"

func glusterRules() []*Rule {
	return []*Rule{{
		ID: "glusterfs-hosts", Severity: finding.Error, run: glusterHosts,
		Summary: "A GlusterFS group has too few hosts, or hosts that are not nodes",
		Why:     "GlusterFS runs as pods on those hosts and keeps three copies of each volume. The install fails when it gets there, near its end.",
		Fix:     "List at least three hosts in the group, and each of them under [nodes] too.",
		Detail:  "Neither applies to an external cluster, for which openshift_storage_glusterfs_is_native is False.",
	}, {
		ID: "glusterfs-devices", Severity: finding.Error, run: glusterDevices,
		Summary: "A GlusterFS host has no usable devices",
		Why:     "heketi builds its volumes on whole blank block devices, and each can serve only one cluster.",
		Fix:     `Add glusterfs_devices='["/dev/sdb"]' to the host's line.`,
	}, {
		ID: "glusterfs-registry", Severity: finding.Error, run: glusterRegistry,
		Summary: "The registry is on GlusterFS, with no cluster or with two",
		Why:     "It needs either a GlusterFS group to install or the addresses of an existing cluster, and the sanity checks stop otherwise.",
		Fix:     "List hosts under [glusterfs] or [glusterfs_registry], or set openshift_hosted_registry_storage_glusterfs_ips, but not both.",
	}}
}

// nativeGluster lists the GlusterFS groups that are surely to run as pods.
func (p *pass) nativeGluster() (roles []openshift.Role) {
	const main, registry = "openshift_storage_glusterfs_is_native", "openshift_storage_glusterfs_registry_is_native"
	if p.surely(main, true, true) {
		roles = append(roles, openshift.GlusterFS)
	}
	if !p.unsure(main) && p.surely(registry, p.IsOn(main, true), true) {
		roles = append(roles, openshift.GlusterFSRegistry)
	}
	return roles
}

func glusterHosts(p *pass) {
	for _, role := range p.nativeGluster() {
		hosts := p.With(role)
		if len(hosts) > 0 && len(hosts) < 3 {
			p.onGroup(role, "%s has %s, but GlusterFS needs at least three", header(role), text.Count(len(hosts), "host"))
		}
		for _, host := range hosts {
			if p.Node(host) == nil && !p.Is(host, openshift.Master) && !p.excused(header(openshift.Node)) {
				p.onHost(host, role, "the GlusterFS host is not in [nodes]").fix("List it under [nodes] too, by exactly the same name.")
			}
		}
	}
}

func glusterDevices(p *pass) {
	excused := sync.OnceValue(func() bool { return p.excused(devicesVariable) })
	roles := p.nativeGluster()
	for _, role := range roles {
		for _, host := range p.With(role) {
			v := p.HostVar(host, devicesVariable)
			switch {
			case v == nil && !excused(), v != nil && v.Value.Known() && !v.Value.Decoded().Truthy():
				p.onHost(host, role, "the GlusterFS host has no glusterfs_devices").about(devicesVariable)
			case v == nil || !v.Value.Known():
			case slices.ContainsFunc(v.Value.Decoded().Items(), func(device inventory.Value) bool { return !strings.HasPrefix(device.Text(), "/") }):
				p.spoil(v, "a device in glusterfs_devices is not a full path").fix("Write each as /dev/NAME.")
			case len(roles) == 2 && role == openshift.GlusterFSRegistry && p.Is(host, openshift.GlusterFS):
				p.onHost(host, role, "the host is in both GlusterFS groups, which would share its devices and ports").
					fix("Use separate hosts, or drop [glusterfs_registry]: the registry then uses the [glusterfs] cluster.")
			}
		}
	}
}

func glusterRegistry(p *pass) {
	const addresses = "openshift_hosted_registry_storage_glusterfs_ips"
	kind := p.usable(registryKindVariable)
	if kind == nil || kind.Value.Text() != "glusterfs" || p.unsure(addresses) {
		return
	}
	switch {
	case p.Value(addresses).Truthy() && p.Inventory.Group(string(openshift.GlusterFSRegistry)) != nil:
		p.needsOptIn(p.Var(addresses), "%s names an existing cluster, but [glusterfs_registry] asks for a new one", addresses)
	case p.Var(addresses) == nil && len(p.With(openshift.GlusterFSRegistry)) == 0 && p.attempts[header(openshift.GlusterFSRegistry)] == nil && p.lacks(openshift.GlusterFS):
		p.onVar(kind, "the registry is on GlusterFS, but no host is in [glusterfs] or [glusterfs_registry]")
	}
}

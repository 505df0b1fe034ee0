package openshift

import (
	"cmp"
	"net/netip"
	"slices"

	"originate/inventory"
)

// ClusterGroup is the group that by custom holds every other, and the cluster's variables.
const ClusterGroup = "OSEv3"

// Role is a job that a host has. Each but Infra and Compute is the name of a group.
type Role string

// The roles. Infra and Compute follow from a node's labels.
const (
	Master            Role = "masters"
	Etcd              Role = "etcd"
	Node              Role = "nodes"
	LoadBalancer      Role = "lb"
	NFS               Role = "nfs"
	GlusterFS         Role = "glusterfs"
	GlusterFSRegistry Role = "glusterfs_registry"
	NewMaster         Role = "new_masters"
	NewEtcd           Role = "new_etcd"
	NewNode           Role = "new_nodes"
	Infra             Role = "infra"
	Compute           Role = "compute"
)

// GroupRoles lists the groups that the playbooks read.
var GroupRoles = []Role{Master, Etcd, Node, LoadBalancer, NFS, GlusterFS, GlusterFSRegistry, NewMaster, NewEtcd, NewNode}

// Hosts returns every host that has a role, in the inventory's order. Do not change the slice.
func (c *Cluster) Hosts() []*inventory.Host { return c.hosts() }

func (c *Cluster) findHosts() []*inventory.Host {
	return slices.DeleteFunc(slices.Clone(c.Inventory.Hosts), func(host *inventory.Host) bool { return !HasRole(host) })
}

// HasRole reports whether a host is in any group that the playbooks read.
func HasRole(host *inventory.Host) bool {
	return slices.ContainsFunc(host.Groups(), func(group *inventory.Group) bool { return slices.Contains(GroupRoles, Role(group.Name)) })
}

// With returns the hosts that have a role. Do not change the slice.
func (c *Cluster) With(role Role) []*inventory.Host {
	if role == Infra || role == Compute {
		return slices.DeleteFunc(slices.Clone(c.Hosts()), func(host *inventory.Host) bool { return !c.Is(host, role) })
	}
	return c.Inventory.Group(string(role)).Hosts()
}

// FirstMaster is the host from which the playbooks run oc, or nil.
func (c *Cluster) FirstMaster() *inventory.Host {
	if masters := c.Inventory.Group(string(Master)).Hosts(); len(masters) > 0 {
		return masters[0]
	}
	return nil
}

// Is reports whether a host has a role. An Infra node can run the router, a Compute node ordinary pods.
func (c *Cluster) Is(host *inventory.Host, role Role) bool {
	switch role {
	case Infra:
		node := c.Node(host)
		return node != nil && node.Runs(c.nodes().infra)
	case Compute:
		node := c.Node(host)
		return node != nil && node.Runs(c.nodes().compute)
	default:
		return host.In(string(role))
	}
}

// Roles lists a host's roles.
func (c *Cluster) Roles(host *inventory.Host) []Role {
	return slices.DeleteFunc(append(slices.Clone(GroupRoles), Infra, Compute), func(role Role) bool { return !c.Is(host, role) })
}

// Address is the IP address that the inventory gives a host, if it gives one. No name is resolved.
func Address(host *inventory.Host) (netip.Addr, bool) {
	for _, text := range [...]string{textOf(host.Var("openshift_ip")), Endpoint(host), host.Name} {
		if text == "" || text[0] > '9' { // spares an error value for each name
			continue
		}
		if address, err := netip.ParseAddr(text); err == nil {
			return address, true
		}
	}
	return netip.Addr{}, false
}

// Endpoint is the name or address to which Ansible connects.
func Endpoint(host *inventory.Host) string {
	return cmp.Or(textOf(host.Var("ansible_ssh_host")), textOf(host.Var("ansible_host")), host.Name)
}

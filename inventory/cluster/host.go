package cluster

import (
	"cmp"
	"net/netip"
	"slices"
	"strings"
)

// Host is one machine of the cluster.
type Host struct {
	// Name is the host's name in the inventory: a DNS name or an IPv4 address.
	Name string
	// Address is where to reach a host whose name does not resolve, or empty.
	Address string
	// Port is the SSH port, or 0 for that of the cluster.
	Port  int
	Roles Role
	// Local marks the machine that originate runs on.
	Local bool
}

// Role is a job of a host, or a set of them.
type Role uint8

// The roles, in the order in which they are shown.
const (
	Master Role = 1 << iota
	Etcd
	Infra
	Compute
	Balancer
	NFS
	Gluster

	// nodeRoles are those that make a host a Kubernetes node.
	nodeRoles = Master | Infra | Compute
	allInOne  = nodeRoles | Etcd
)

var roleNames = [...]string{"master", "etcd", "infra", "compute", "lb", "nfs", "glusterfs"}

// Roles lists the single roles.
func Roles() []Role { return []Role{Master, Etcd, Infra, Compute, Balancer, NFS, Gluster} }

// Has reports whether r includes any of roles.
func (r Role) Has(roles Role) bool { return r&roles != 0 }

func (r Role) String() string { return r.join(", ") }

func (r Role) join(separator string) string {
	var names []string
	for i, name := range roleNames {
		if r.Has(1 << i) {
			names = append(names, name)
		}
	}
	return strings.Join(names, separator)
}

// ip is the address at which other machines reach the host, if the answers tell it.
func (h Host) ip() (netip.Addr, bool) {
	text := cmp.Or(h.Address, h.Name)
	if text == "" || text[0] > '9' {
		return netip.Addr{}, false
	}
	ip, err := netip.ParseAddr(text)
	return ip, err == nil && ip.Is4() && !ip.IsLoopback()
}

// first returns the first host with a role.
func (s *Spec) first(role Role) (Host, bool) {
	at := slices.IndexFunc(s.Hosts, func(h Host) bool { return h.Roles.Has(role) })
	if at < 0 {
		return Host{}, false
	}
	return s.Hosts[at], true
}

func (s *Spec) count(role Role) int {
	n := 0
	for _, h := range s.Hosts {
		if h.Roles.Has(role) {
			n++
		}
	}
	return n
}

// local reports whether the playbooks can run without SSH. With more hosts they delegate
// tasks among them, which a local connection would carry out on the wrong machine.
func (s *Spec) local() bool { return len(s.Hosts) == 1 && s.Hosts[0].Local && s.SSH.Jump == "" }

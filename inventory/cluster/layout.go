package cluster

import (
	"slices"
	"strings"
)

// Layout is the shape of a cluster.
type Layout string

// The layouts.
const (
	AllInOne        Layout = "all-in-one"
	MultiNode       Layout = "multi-node"
	HighlyAvailable Layout = "ha"
)

const quorumMasters = 3

// shape is the layout that the hosts' roles amount to.
func (s *Spec) shape() Layout {
	switch {
	case s.count(Master) > 1:
		return HighlyAvailable
	case len(s.Hosts) > 1:
		return MultiNode
	default:
		return AllInOne
	}
}

// layOut gives roles to hosts: by their names where those tell the masters apart, or else by position.
func layOut(layout Layout, hosts []Host) []Host {
	s := Spec{Hosts: slices.Clone(hosts)}
	for i, h := range s.Hosts {
		s.Hosts[i].Roles = roleByName(h.Name)
	}
	if s.count(Master) == 0 || s.shape() != layout {
		s.placeByPosition(layout)
	}
	s.FillRoles()
	return s.Hosts
}

var namePrefixes = []struct {
	prefix string
	role   Role
}{{"master", Master}, {"infra", Infra}, {"etcd", Etcd}, {"lb", Balancer}, {"haproxy", Balancer}, {"nfs", NFS}}

func roleByName(name string) Role {
	short, _, _ := strings.Cut(name, ".")
	for part := range strings.SplitSeq(short, "-") {
		for _, known := range namePrefixes {
			if strings.TrimRight(part, "0123456789") == known.prefix {
				return known.role
			}
		}
	}
	return Compute
}

// placeByPosition leaves a host named for a side role, such as lb, that role, unless it is needed as a master.
// Hosts are set aside for the router and registry once enough are left for applications.
func (s *Spec) placeByPosition(layout Layout) {
	head, infra := []Role{Master}, []Role{Infra}
	if layout == HighlyAvailable {
		head, infra = []Role{Master, Master, Master}, []Role{Infra, Infra}
	}
	free := Master | Compute
	if s.count(free) < len(head) {
		free = ^Role(0)
	}
	if layout == HighlyAvailable && s.count(Balancer&^free) == 0 {
		head = append(head, Balancer)
	}
	const fewestCompute = 2
	if s.count(Infra&^free) == 0 && s.count(free) >= len(head)+len(infra)+fewestCompute {
		head = append(head, infra...)
	}
	for i, h := range s.Hosts {
		switch {
		case !h.Roles.Has(free):
		case len(head) > 0:
			s.Hosts[i].Roles, head = head[0], head[1:]
		default:
			s.Hosts[i].Roles = Compute
		}
	}
}

// FillRoles hands out the roles that every cluster needs and no host has: etcd to an odd number of
// masters, the router and registry to the masters, and applications to the infra hosts.
func (s *Spec) FillRoles() {
	masters := s.count(Master)
	s.passOn(Etcd, Master, masters-1+masters%2)
	s.passOn(Infra, Master, masters)
	s.passOn(Compute, Infra, len(s.Hosts))
	for i, h := range s.Hosts {
		if h.Roles.Has(Gluster) && !h.Roles.Has(nodeRoles) { // GlusterFS runs in pods
			s.Hosts[i].Roles |= Compute
		}
	}
}

func (s *Spec) passOn(role, to Role, most int) {
	if s.count(role) > 0 {
		return
	}
	for i, h := range s.Hosts {
		if h.Roles.Has(to) && most > 0 {
			s.Hosts[i].Roles |= role
			most--
		}
	}
}

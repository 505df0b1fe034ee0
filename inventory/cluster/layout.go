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
		for i := range s.Hosts {
			s.Hosts[i].Roles = roleByPosition(layout, i, len(hosts))
		}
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

// roleByPosition sets hosts aside for the router and registry once enough are left for applications.
func roleByPosition(layout Layout, position, hosts int) Role {
	head, infra := []Role{Master}, []Role{Infra}
	if layout == HighlyAvailable {
		head, infra = []Role{Master, Master, Master, Balancer}, []Role{Infra, Infra}
	}
	const fewestCompute = 2
	if hosts >= len(head)+len(infra)+fewestCompute {
		head = append(head, infra...)
	}
	if position < len(head) {
		return head[position]
	}
	return Compute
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

package preflight

import (
	"cmp"
	"slices"
	"time"

	"originate/internal/remote"
	"originate/inventory"
	"originate/inventory/openshift"
	"originate/pinning"
)

// survey is one look at a cluster.
type survey struct {
	cluster *openshift.Cluster
	options Options
	rules   []rule
	hosts   []*host
	// first is the first master, which asks the questions that have one answer for all hosts.
	first *host

	// These are known once every host has answered.
	byOwnName, byMachineID map[string][]*host
	unknownHere            []string // public names that this machine cannot resolve
}

// host is what is known of one host. facts is nil unless the probe ran to its end.
type host struct {
	*inventory.Host
	*survey
	connection remote.Connection
	access     access
	images     []imageQuery
	facts      *facts
	// The host read its clock at some time between these.
	asked, answered time.Time
	verdicts        []*verdict
	visited         bool
}

func newSurvey(cluster *openshift.Cluster, options Options) *survey {
	s := &survey{cluster: cluster, options: options, rules: allRules()}
	s.rules = slices.DeleteFunc(s.rules, func(r rule) bool {
		return slices.Contains(options.Ignore, r.id) || options.Purpose == LogIn && r.area != Login || options.Purpose == Continue && r.firstTime
	})
	for _, listed := range cluster.Hosts() {
		h := &host{Host: listed, survey: s, connection: remote.For(listed)}
		h.connection.BecomePassword = cmp.Or(h.connection.BecomePassword, options.SudoPassword)
		s.hosts = append(s.hosts, h)
		if s.first == nil || listed == cluster.FirstMaster() {
			s.first = h
		}
	}
	return s
}

func (h *host) is(roles ...openshift.Role) bool {
	return slices.ContainsFunc(roles, func(role openshift.Role) bool { return h.cluster.Is(h.Host, role) })
}

func (h *host) isMaster() bool { return h.is(openshift.Master, openshift.NewMaster) }
func (h *host) isNode() bool   { return h.is(openshift.Node, openshift.NewNode) }
func (h *host) isEtcd() bool   { return h.is(openshift.Etcd, openshift.NewEtcd) }
func (h *host) isNew() bool    { return h.is(openshift.NewMaster, openshift.NewNode, openshift.NewEtcd) }

// isMember is false for a load balancer or NFS server, which runs no part of OpenShift.
func (h *host) isMember() bool { return h.isMaster() || h.isNode() || h.isEtcd() }

// staysAsItIs holds for the installed hosts of a cluster that is gaining new ones.
func (h *host) staysAsItIs() bool { return h.options.Purpose == Scale && !h.isNew() }

func (h *host) isEnterprise() bool { return h.cluster.Deployment == pinning.Enterprise }

// value is a variable as this host gets it.
func (h *host) value(name string) inventory.Value {
	if v := h.cluster.HostVar(h.Host, name); v != nil {
		return v.Value.Decoded()
	}
	return inventory.Value{}
}

// text is empty for a variable that is unset, or that only Ansible can work out.
func (h *host) text(name string) string {
	text, _ := remote.Expand(h.Host, h.value(name))
	return text
}

// reads reports whether a variable has any effect in the cluster's release.
func (h *host) reads(name string) bool {
	v, ok := openshift.LookupVariable(name)
	return ok && v.ReadBy(h.cluster.Release)
}

// skips reports whether the inventory switches one of upstream's health checks off.
func (h *host) skips(check string) bool {
	return slices.ContainsFunc(openshift.Words(h.value("openshift_disable_check")), func(word string) bool {
		return word == check || word == "*"
	})
}

package cluster

import (
	"fmt"
	"strings"

	"originate/internal/fault"
	"originate/internal/text"
	"originate/inventory/openshift"
)

func hostsSection() *Section {
	hosts := &Question{
		Flag: "hosts", Title: "Hosts", Kind: HostTable,
		Help: "CentOS 7 or RHEL 7 machines, by name or IPv4 address; they need not be running yet. " +
			"Ranges work: node[1:3].example.com. Write NAME=ADDRESS where a name does not resolve, and localhost for this machine.",
		Variables: []string{openshift.NodeGroupVariable, openshift.NodeLabelsVariable, openshift.NodeGroupsVariable, openshift.SchedulableVariable, "ansible_host", "ansible_connection"},
		get:       (*Spec).hostList,
		set:       (*Spec).replaceHosts,
		blank: func(s *Spec) string {
			return map[Layout]string{
				AllInOne:        "192.168.1.10",
				MultiNode:       "master.example.com node[1:2].example.com",
				HighlyAvailable: "master[1:3].example.com lb.example.com node[1:2].example.com",
			}[s.Layout]
		},
		missing: (*Spec).checkHosts,
		notes:   (*Spec).roleNotes,
	}
	return &Section{ID: "hosts", Title: "Hosts", Short: true, Questions: []*Question{hosts}, summary: (*Spec).hostSummary, write: (*Spec).writeNodeGroups}
}

func (s *Spec) hostList() string {
	spellings := make([]string, len(s.Hosts))
	for i, h := range s.Hosts {
		spellings[i] = h.spelling()
	}
	return strings.Join(spellings, " ")
}

func (s *Spec) checkHostCount() error {
	switch n := len(s.Hosts); {
	case n == 0:
		return fault.Usage("the cluster has no host").Hint(hostHint)
	case s.Layout == AllInOne && n > 1:
		return fault.Usage("an all-in-one has one host, not %d", n).Hint("Keep one, or choose the multi-node layout.")
	case s.Layout == MultiNode && n == 1:
		return fault.Usage("a multi-node cluster has at least two hosts").Hint("Add a node after the master, or choose the all-in-one layout.")
	case s.Layout == HighlyAvailable && n < quorumMasters && s.count(Master) < 2: // check warns of two masters
		return fault.Usage("a highly available cluster has at least three masters").Hint("List three masters, a load balancer, then the nodes; or choose the multi-node layout.")
	}
	return nil
}

// checkHosts finds what would not reach the inventory. The rest of the topology is for check to judge.
func (s *Spec) checkHosts() error {
	if err := s.checkHostCount(); err != nil {
		return err
	}
	if s.count(Master) == 0 {
		return fault.Usage("no host is a master").Hint("Give one host the master role, or three.")
	}
	reached := make(map[Host]string, len(s.Hosts))
	for _, h := range s.Hosts {
		where := Host{Name: either(h.Address == "", h.Name, h.Address), Port: h.Port}
		switch other, taken := reached[where]; {
		case h.Roles == 0:
			return fault.Usage("%s has no role", h.Name).Hint("Give it one, or remove it.")
		case taken:
			return fault.Usage("%s and %s are the same machine", other, h.Name).Hint("Keep one, and give it the roles of both.")
		}
		reached[where] = h.Name
	}
	return nil
}

var roleJobs = map[Role]string{
	Master:   "the API and the web console",
	Etcd:     "the cluster's state",
	Infra:    "the router and the registry",
	Compute:  "your applications",
	Balancer: "spreads API requests over the masters",
	NFS:      "exports volumes",
	Gluster:  "replicated volumes",
}

func (s *Spec) roleNotes() []Note {
	var notes []Note
	for _, role := range Roles() {
		if h, ok := s.first(role); ok {
			more := s.count(role) - 1
			notes = append(notes, Note{Label: role.String(), Value: h.Name + either(more > 0, fmt.Sprintf(" and %d more", more), ""), Detail: roleJobs[role]})
		}
	}
	if s.local() {
		notes = append(notes, Note{Detail: "That is this very machine: the install will change it, and needs no SSH.", Warning: true})
	}
	return notes
}

func (s *Spec) hostSummary() string {
	switch len(s.Hosts) {
	case 0:
		return "none yet"
	case 1:
		return s.Hosts[0].spelling() + either(s.local(), " (this machine)", "")
	}
	var counts []string
	for _, role := range Roles() {
		if n := s.count(role); n > 0 {
			counts = append(counts, fmt.Sprintf("%d %s", n, role))
		}
	}
	return text.Count(len(s.Hosts), "host") + ": " + strings.Join(counts, ", ")
}

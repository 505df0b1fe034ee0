package cluster

import (
	"cmp"
	"fmt"
	"net/netip"
	"slices"
	"strconv"

	"originate/internal/fault"
	"originate/inventory"
)

const (
	podNetwork     = "osm_cluster_network_cidr"
	serviceNetwork = "openshift_portal_net"
	hostBits       = "osm_host_subnet_length"
	sdnPlugin      = "os_sdn_network_plugin_name"
	usualHostBits  = 9
	dockerNetwork  = "172.17.0.0/16"
)

// The playbooks' defaults, then what to use where a host's address lies within.
var (
	podNetworks     = []string{"10.128.0.0/14", "10.240.0.0/14", "172.20.0.0/14"}
	serviceNetworks = []string{"172.30.0.0/16", "172.29.0.0/16", "10.127.0.0/16"}
)

func networkSection() *Section {
	plugin := choiceOf(Question{
		Flag: "sdn", Title: "SDN plugin", Variables: []string{sdnPlugin}, direct: true,
		Help: "Which pods can reach each other.",
		options: fixed(
			Option{"redhat/openshift-ovs-subnet", "subnet", "every pod reaches every other"},
			Option{"redhat/openshift-ovs-multitenant", "multitenant", "projects are kept apart"},
			Option{"redhat/openshift-ovs-networkpolicy", "networkpolicy", "NetworkPolicy objects decide"},
		),
	}, func(s *Spec) *string { return &s.Network.Plugin })
	questions := []*Question{
		textOf(Question{
			Flag: "pod-network", Title: "Pod network", Variables: []string{podNetwork}, direct: true,
			Help:  "Pods get their addresses from here. It must not overlap any network that they or the hosts need to reach, and cannot be changed later.",
			blank: func(s *Spec) string { return s.freeNetwork(podNetworks) }, notes: (*Spec).networkNotes,
			missing: func(s *Spec) error { return s.checkOverlap(s.pods(), s.services()) },
		}, func(s *Spec) *string { return &s.Network.Pods }, cleanNetwork),
		numberOf(Question{
			Flag: "host-subnet-length", Title: "Address bits per node", Variables: []string{hostBits}, direct: true,
			Help:  "The size of each node's share of the pod network: 9 bits give it a /23.",
			blank: always(strconv.Itoa(usualHostBits)), notes: (*Spec).networkNotes, missing: (*Spec).checkNodeRoom,
		}, func(s *Spec) *int { return &s.Network.HostBits }, 6, 16),
		textOf(Question{
			Flag: "service-network", Title: "Service network", Variables: []string{serviceNetwork}, direct: true,
			Help:  "Services get their addresses from here. It must not overlap any other network either, and cannot be changed later.",
			blank: func(s *Spec) string { return s.freeNetwork(serviceNetworks) }, notes: (*Spec).networkNotes,
			missing: func(s *Spec) error { return s.checkOverlap(s.services()) },
		}, func(s *Spec) *string { return &s.Network.Services }, cleanNetwork),
		plugin,
		toggleFor(Question{
			Flag: "pin-addresses", Title: "Use the given addresses between hosts", when: "with hosts whose address is given", Variables: []string{nodeAddress, "etcd_ip"},
			Help:     "For hosts with two interfaces, as under Vagrant: cluster traffic uses the address typed for each host, not that of its default route. Not for addresses that a cloud translates.",
			variable: always(""),
			applies: func(s *Spec) bool {
				return slices.ContainsFunc(s.Hosts, func(h Host) bool { _, known := h.ip(); return known })
			},
		}, func(s *Spec) *Toggle { return &s.Network.PinAddresses }, (*Spec).pinsAddresses),
	}
	summary := func(s *Spec) string {
		return fmt.Sprintf("pods %s, services %s, %s SDN", s.pods(), s.services(), plugin.label(s))
	}
	return &Section{ID: "network", Title: "Networks", Questions: questions, summary: summary, write: (*Spec).writeNetwork}
}

func cleanNetwork(answer string) (string, error) {
	const widest, narrowest = 8, 24
	switch p, err := netip.ParsePrefix(answer); {
	case err != nil || !p.Addr().Is4() || !p.Addr().IsGlobalUnicast():
		return "", fault.Usage("%q is not an IPv4 network", answer).Hint("Type an address and a prefix length, like %s.", podNetworks[0])
	case p.Bits() < widest || p.Bits() > narrowest:
		return "", fault.Usage("a /%d is no fit size for a cluster's network", p.Bits()).Hint("Use a prefix length from %d to %d.", widest, narrowest)
	case p != p.Masked():
		return "", fault.Usage("%s is an address within a network, not its start", answer).Hint("Type %s.", p.Masked())
	}
	return answer, nil
}

func (s *Spec) pinsAddresses() bool { return s.Network.PinAddresses == On }

func (s *Spec) pods() string { return cmp.Or(s.Network.Pods, s.freeNetwork(podNetworks)) }

func (s *Spec) services() string {
	return cmp.Or(s.Network.Services, s.freeNetwork(serviceNetworks))
}

// freeNetwork picks the first candidate with no host in it. An opened inventory may be that of a running cluster, whose networks must not move.
func (s *Spec) freeNetwork(candidates []string) string {
	for _, network := range candidates {
		if _, taken := s.hostIn(network); !taken || s.source != nil {
			return network
		}
	}
	return candidates[0]
}

func (s *Spec) hostIn(network string) (Host, bool) {
	p, _ := netip.ParsePrefix(network)
	for _, h := range s.Hosts {
		if ip, known := h.ip(); known && p.Contains(ip) {
			return h, true
		}
	}
	return Host{}, false
}

func (s *Spec) checkOverlap(network string, others ...string) error {
	const hint = "Type a private range that nothing else uses, like 10.240.0.0/14 or 172.29.0.0/16."
	if h, taken := s.hostIn(network); taken {
		return fault.Usage("the host %s lies within %s", h.spelling(), network).Hint(hint)
	}
	p, _ := netip.ParsePrefix(network)
	for _, other := range append(others, dockerNetwork) {
		if o, _ := netip.ParsePrefix(other); p.Overlaps(o) {
			return fault.Usage("%s overlaps %s, which %s", network, other, either(other == dockerNetwork, "Docker uses", "services use")).Hint(hint)
		}
	}
	return nil
}

// room counts the nodes that the pod network has a share for.
func (s *Spec) room() (nodes int, known bool) {
	p, err := netip.ParsePrefix(s.pods())
	if err != nil || !p.Addr().Is4() || s.Network.HostBits < 0 {
		return 0, false
	}
	return int(uint64(1) << (32 - p.Bits()) >> cmp.Or(s.Network.HostBits, usualHostBits)), true
}

func (s *Spec) checkNodeRoom() error {
	// The SDN needs at least one bit to number the nodes with.
	if room, known := s.room(); known && room < max(s.count(nodeRoles), 2) {
		return fault.Usage("%s is too small to give %d bits to each node", s.pods(), cmp.Or(s.Network.HostBits, usualHostBits)).Hint("Type fewer bits per node, or a wider pod network.")
	}
	return nil
}

func (s *Spec) networkNotes() []Note {
	var notes []Note
	if room, known := s.room(); known {
		notes = append(notes,
			Note{Label: "Nodes", Value: strconv.Itoa(room), Detail: "at most", Warning: s.checkNodeRoom() != nil},
			Note{Label: "Pods per node", Value: strconv.Itoa(1<<cmp.Or(s.Network.HostBits, usualHostBits) - 2), Detail: "addresses; a node runs 250 at most unless told otherwise"})
	}
	if p, err := netip.ParsePrefix(s.services()); err == nil && p.Addr().Is4() {
		notes = append(notes, Note{Label: "Services", Value: strconv.Itoa(1<<(32-p.Bits()) - 2), Detail: "at most"})
	}
	return notes
}

func (s *Spec) writeNetwork(out *sheet) {
	out.text(podNetwork, s.pods(), "Pods get addresses from here. It must overlap no network that they or the hosts need to reach.")
	if s.Network.HostBits != 0 {
		out.add(hostBits, inventory.Int(s.Network.HostBits), "Each node's share of it, in address bits.")
	}
	out.text(serviceNetwork, s.services(), "The same for services. Neither can be changed after the install.")
	out.text(sdnPlugin, s.Network.Plugin, "Decides which pods can reach each other.")
}

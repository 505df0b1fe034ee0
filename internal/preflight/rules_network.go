package preflight

import (
	"maps"
	"net/netip"
	"slices"
	"strconv"
	"strings"

	"originate/internal/finding"
	"originate/inventory/openshift"
)

const needsNetworkManager = "Nodes get their DNS from a NetworkManager hook. Without it the playbooks stop, or no pod can resolve a name."

func (h *host) networkManagerStep() Step {
	return h.step("network-manager", "install and start NetworkManager, and let it manage %s", h.facts.defaultDevice)
}

func networkRules() []rule {
	return []rule{{
		id: "no-default-route", area: Network, summary: "A host has no default route",
		why: "The playbooks take each host's address from its default route, and fail on an undefined variable without one.",
		judge: func(h *host, found report) {
			if h.facts.defaultSource == "" && !slices.Contains(h.facts.missingTools, "ip") {
				found("The host has no IPv4 default route.").fix("Give its interface a gateway, even on a network that leads nowhere.")
			}
		},
	}, {
		id: "networkmanager-inactive", area: Network, summary: "NetworkManager is not running on a node", why: needsNetworkManager,
		judge: func(h *host, found report) {
			if h.isNode() && !h.facts.services["NetworkManager"] {
				found("NetworkManager is not running.").fix("Install, enable and start NetworkManager.").mendedBy(h.networkManagerStep())
			}
		},
	}, {
		id: "interface-unmanaged", area: Network, summary: "NetworkManager does not manage a node's default interface", why: needsNetworkManager,
		judge: func(h *host, found report) {
			device := h.facts.defaultDevice
			switch controlled := h.facts.ifcfg["NM_CONTROLLED"]; {
			case !h.isNode():
			case controlled == "no" || controlled == "false":
				found("NetworkManager is told to leave %s alone.", device).
					fix("Set NM_CONTROLLED=yes in /etc/sysconfig/network-scripts/ifcfg-%s.", device).mendedBy(h.networkManagerStep())
			case h.facts.unmanaged:
				found("NetworkManager does not manage %s.", device).fix("Look for unmanaged-devices under /etc/NetworkManager, then run: nmcli device set %s managed yes", device)
			}
		},
	}, {
		id: "no-name-server", area: Network, severity: finding.Warning, summary: "A node's interface brings no name server",
		why: "The node's dnsmasq passes queries on to the servers that NetworkManager knows. With none, outside names stop resolving.",
		judge: func(h *host, found report) {
			if h.isNode() && (len(h.facts.nameServers) == 0 || h.facts.ifcfg["PEERDNS"] == "no" && h.facts.ifcfg["DNS1"] == "") {
				found("%s has no name server of its own.", h.facts.defaultDevice).
					fix("Set PEERDNS=yes or DNS1=ADDRESS in /etc/sysconfig/network-scripts/ifcfg-%s.", h.facts.defaultDevice)
			}
		},
	}, {
		id: "network-overlaps-route", area: Network, summary: "The pod or service network overlaps a network that a host really uses",
		why:   "Once the cluster's network is up, traffic for those addresses goes to pods. It cannot be changed after the install.",
		judge: judgeOverlap,
	}, {
		id: "port-in-use", area: Network, firstTime: true, summary: "Another program listens on a port that OpenShift needs",
		why:   "The component cannot start, and the playbooks wait for it until they give up.",
		judge: judgeListeners,
	}, {
		id: "port-blocked", area: Network, across: true, anyHost: true, summary: "A firewall between the hosts blocks a port that OpenShift needs",
		why:   "The playbooks open only the hosts' own firewalls. Nodes then never join, which shows as certificate requests that time out.",
		judge: judgeBlockedPorts,
	}}
}

func judgeOverlap(h *host, found report) {
	for _, network := range []openshift.Network{h.cluster.PodNetwork(), h.cluster.ServiceNetwork()} {
		var clashes []string
		for _, r := range h.facts.routes {
			clustersOwn := h.isInstalled() && r.to.Bits() >= network.Prefix.Bits() || r.device == "tun0" && r.to == network.Prefix
			// A VPN's two /1 routes are a default route in disguise.
			if r.to.Overlaps(network.Prefix) && !clustersOwn && r.to.Bits() > 1 {
				clashes = append(clashes, r.to.String()+" on "+r.device)
			}
		}
		for _, server := range h.facts.nameServers {
			if address, err := netip.ParseAddr(server); err == nil && network.Prefix.Contains(address) {
				clashes = append(clashes, "the name server "+server)
			}
		}
		if len(clashes) > 0 && h.isNode() {
			found("The %s network %s overlaps %s.", network.Name, network.Prefix, some(clashes)).fix("Set %s to a range that is not in use.", network.Variable)
		}
	}
}

// ownPorts gives what will listen on each of the host's TCP ports.
func (h *host) ownPorts() map[int]string {
	ports := map[int]string{}
	add := func(applies bool, user string, numbers ...int) {
		for _, port := range numbers {
			if applies {
				ports[port] = user
			}
		}
	}
	add(h.is(openshift.Infra) && h.cluster.IsOn("openshift_hosted_manage_router", true), "the router", 80, 443, 1936)
	add(h.isMaster(), "the master", h.cluster.API().Port, 8053, 8444)
	add(h.isEtcd(), "etcd", etcdClientPort, etcdPeerPort)
	add(h.isNode(), "the node", 53, kubeletPort)
	add(h.is(openshift.LoadBalancer), "the load balancer", h.cluster.API().Port, 9000)
	return ports
}

func judgeListeners(h *host, found report) {
	if h.isInstalled() {
		return
	}
	ports := h.ownPorts()
	for _, l := range h.facts.listeners {
		cut := strings.LastIndex(l.address, ":")
		port, _ := strconv.Atoi(l.address[cut+1:])
		// The playbooks take dnsmasq and haproxy over, and the node's DNS does not listen on 127.0.0.53.
		ours := l.program == "dnsmasq" || l.program == "haproxy" && h.is(openshift.LoadBalancer) || strings.HasPrefix(l.address, "127.0.0.53")
		if ports[port] == "" || ours || l.protocol != "tcp" && port != 53 {
			continue
		}
		program := l.program
		if program == "" {
			program = "Another program"
		}
		found("%s listens on port %d, which %s needs.", program, port, ports[port]).fix("Stop and disable it, or move it to another port.")
		delete(ports, port)
	}
}

func judgeBlockedPorts(h *host, found report) {
	if len(h.facts.blocked) == 0 {
		return
	}
	var peers []string
	ports := map[string]bool{}
	certain := false
	for peer := range h.portsToReach() {
		name := peer.callName()
		if peer.facts == nil || !peer.owns(h.facts.lookups[name]) {
			continue
		}
		// A host's own firewall rejects, and the playbooks will open it.
		guarded := peer.facts.services["firewalld"] || peer.facts.services["iptables"]
		for _, b := range h.facts.blocked[name] {
			if b.how == "dropped" || !guarded {
				peers, ports[b.port], certain = append(peers, peer.Name), true, certain || !guarded
			}
		}
	}
	if len(peers) > 0 {
		list := strings.Join(slices.Sorted(maps.Keys(ports)), ", ")
		found("A firewall keeps this host from reaching %s on TCP port %s.", some(slices.Compact(peers)), list).onlyWarnIf(!certain).
			fix("Open %s between the hosts in your firewall or security group; and UDP 4789 and 8053, which cannot be tested.", list)
	}
}

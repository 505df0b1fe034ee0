package preflight

import (
	"strings"

	"originate/internal/finding"
	"originate/inventory"
	"originate/inventory/openshift"
)

const foundByName = "The API server, etcd and the nodes find each other by name, so the control plane would never come up."

func resolutionRules() []rule {
	return []rule{{
		id: "name-resolves-to-loopback", area: Names, across: true, summary: "A host's own name resolves to a loopback address", why: foundByName,
		judge: func(h *host, found report) {
			if name := h.lastingName(); h.isMember() && isLoopback(h.facts.lookups[name]) {
				h.enter(name, found("On this host, %s resolves to the loopback address %s.", name, h.facts.lookups[name]).
					fix("Take the name off the loopback line in /etc/hosts, and have it resolve to %s.", h.address()))
			}
		},
	}, {
		id: "name-unresolved", area: Names, across: true, anyHost: true, summary: "A host cannot resolve its own name, another host's or the API's", why: foundByName,
		judge: judgeUnresolved,
	}, {
		id: "name-resolves-elsewhere", area: Names, across: true, anyHost: true, summary: "A host's name resolves to an address that is not the host's", why: foundByName,
		judge: judgeMisresolved,
	}, {
		id: "name-on-other-interface", area: Names, across: true, summary: "A host's name is on another interface than its default route",
		why:   "The playbooks take the default route's address for the host's. etcd then listens there, while the API server dials the name. Vagrant machines have this.",
		judge: judgeInterface,
	}, {
		id: "search-domain-wildcard", area: Names, summary: "A search domain of a node answers for every name",
		why: "Pods inherit the search list with ndots:5, so they resolve every outside name, etcd's too, to the wildcard's address.",
		judge: func(h *host, found report) {
			for _, w := range h.facts.wildcards {
				if h.isNode() {
					found("The search domain %s is a wildcard: any name under it resolves to %s.", w.domain, w.address).
						fix("Take it out of the host's search list, or move the wildcard record to a subdomain of its own, such as *.apps.%s.", w.domain)
				}
			}
		},
	}, {
		id: "public-name-unresolved", area: Names, across: true, severity: finding.Warning, summary: "This machine cannot resolve the console's or the applications' name",
		why:   "The install can finish, but a browser here could not reach the cluster.",
		judge: judgePublicNames,
	}}
}

// enter adds the step to a verdict, where prepare.yml would enter the name.
func (h *host) enter(name string, v *verdict) {
	if h.getsEntry(name) {
		v.mendedBy(h.namesStep())
	}
}

func judgeUnresolved(h *host, found report) {
	if !h.isMember() {
		return
	}
	names := []string{h.apiName()}
	for peer := range h.peers() {
		names = append(names, peer.lastingName())
	}
	own := h.lastingName()
	var ours, theirs []string
	for _, name := range lookable(append(names, own)) {
		address := h.facts.lookups[name]
		switch {
		case !h.hasLookedUp(name), address != "" && (name == own || !isLoopback(address)):
		case h.getsEntry(name):
			ours = append(ours, name)
		default:
			theirs = append(theirs, name)
		}
	}
	const message, fix = "This host cannot resolve %s.", "Add the records to your DNS, or to /etc/hosts on every host."
	if len(ours) > 0 {
		found(message, some(ours)).fix(fix).mendedBy(h.namesStep())
	}
	if len(theirs) > 0 {
		found(message, some(theirs)).fix(fix)
	}
	if isDNSName(h.ownName()) && !h.hasLookedUp(h.ownName()) {
		found("The host's name servers do not answer.").quoting(h.facts.nameServers...).fix("Correct /etc/resolv.conf, through NetworkManager.")
	}
}

func judgeMisresolved(h *host, found report) {
	judge := func(peer *host) {
		name := peer.lastingName()
		address := h.facts.lookups[name]
		if address != "" && !isLoopback(address) && peer.isMember() && len(peer.facts.addresses) > 0 && !peer.owns(address) {
			// Between hosts, address translation may well lead there.
			found("On this host, %s resolves to %s, which is not one of its addresses.", name, address).
				fix("Correct the record, or the line in /etc/hosts, to %s.", peer.address()).onlyWarnIf(peer != h)
		}
	}
	judge(h)
	for peer := range h.peers() {
		// Otherwise the peer's own finding says it.
		if name := peer.lastingName(); peer.facts != nil && peer.facts.lookups[name] != h.facts.lookups[name] {
			judge(peer)
		}
	}
}

func judgeInterface(h *host, found report) {
	address := h.facts.lookups[h.lastingName()]
	if address == "" || isLoopback(address) {
		address = h.address()
	}
	if !h.owns(address) || h.facts.defaultSource == "" || address == h.facts.defaultSource {
		return
	}
	const message = "The host's name leads to %s, but its default route leaves from a different address, %s on %s."
	switch readsIP := h.reads("openshift_ip"); {
	case readsIP && h.text("openshift_ip") == address:
	case readsIP && h.isMember():
		found(message, address, h.facts.defaultSource, h.facts.defaultDevice).fix("Set openshift_ip=%s on the host's line.", address).onlyWarnIf(!h.isEtcd())
	case h.isEtcd() && h.text("etcd_ip") != address && h.value("etcd_ip").Kind() != inventory.KindUnknown:
		found(message, address, h.facts.defaultSource, h.facts.defaultDevice).
			fix("Set etcd_ip=%s on the host's line, since this release ignores openshift_ip; or move the default route to that interface.", address)
	}
}

func judgePublicNames(h *host, found report) {
	if h != h.first {
		return
	}
	for _, name := range h.unknownHere {
		domain, wildcard := strings.CutPrefix(name, "any-application.")
		switch {
		case isBorrowed(name):
			found("This machine cannot resolve %s.", domain).
				fix("Some routers refuse names that lead to private addresses. Allow nip.io there, or use another name server.")
		case wildcard:
			found("This machine cannot resolve names under %s.", domain).
				fix("Create the DNS record *.%s for the router's host, or set %s to ADDRESS.nip.io.", domain, openshift.SubdomainVariable)
		default:
			found("This machine cannot resolve %s.", name).
				fix("Create that DNS record, or set %s to a name that resolves, such as ADDRESS.nip.io.", openshift.PublicNameVariable)
		}
	}
}

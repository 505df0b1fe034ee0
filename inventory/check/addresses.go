package check

import (
	"cmp"
	"net/netip"
	"slices"
	"strings"

	"originate/internal/finding"
	"originate/inventory"
	"originate/inventory/openshift"
)

func addressRules() []*Rule {
	return []*Rule{{
		ID: "bad-host-address", Severity: finding.Error, run: badHostAddresses,
		Summary: "A host's name or address is one that ssh cannot reach",
		Why:     "Ansible hands it to ssh as it stands, and the host is unreachable in the first task.",
		Fix:     "Write one name or address at the start of each line, with no comma, prefix length or placeholder.",
		Detail:  "A group's name in a list of hosts is taken as a host of that name; groups go in a :children section.",
	}, {
		ID: "loopback-address", Severity: finding.Error, run: loopbackAddresses,
		Summary: "The cluster's hosts are told to find each other at localhost",
		Why:     "Each host takes that address for itself, so the nodes never reach the master.",
		Fix:     "Use a name or address that the other hosts can reach.",
	}, {
		ID: "bad-port", Severity: finding.Error, run: badPorts,
		Summary: "A port is not a number from 1 to 65535",
		Why:     "It goes into addresses that nothing can connect to.",
		Fix:     "Write the number alone.",
	}}
}

func badHostAddresses(p *pass) {
	for _, host := range p.Hosts() {
		v := cmp.Or(host.Var("ansible_ssh_host"), host.Var("ansible_host"))
		connection := host.Value("ansible_connection")
		if p.isGarbled(host) || connection.IsSet() && connection.Text() != "ssh" || v != nil && (!v.Value.Known() || isEmpty(v.Value)) {
			continue
		}
		switch fault := addressFault(openshift.Endpoint(host)); {
		case fault == "":
		case v != nil:
			p.spoil(v, "%s is %s, which %s", v.Name, quote(v.Value.Text()), fault).fix("Write the host's bare name or address.")
		default:
			p.garble(host, p.at(host.Pos, "the host name %s %s", quote(host.Name), fault))
		}
	}
	for _, group := range p.Inventory.Groups {
		host := p.Inventory.Host(group.Name)
		if host == nil || !p.isGroupAsHost(host) {
			continue
		}
		listing := host.Listings[0]
		p.garble(host, p.at(listing.Pos, "[%s] lists a group, which Ansible takes for a host of that name", listing.Group.Name).
			fix("Groups belong under [%s:children]; under [%[1]s] list hosts only.", listing.Group.Name))
	}
}

// isGroupAsHost leaves alone a host that is named after its own group, as lb in [lb].
func (p *pass) isGroupAsHost(host *inventory.Host) bool {
	group := p.Inventory.Group(host.Name)
	inCluster := openshift.HasRole(host) || host.In(openshift.ClusterGroup)
	return inCluster && len(group.Hosts()) > 0 && !host.In(host.Name) && len(host.Defined) == 0
}

// garble keeps later rules quiet about a host whose line is reported, and about its absence from its groups.
func (p *pass) garble(host *inventory.Host, d *draft) {
	for _, listing := range host.Listings {
		p.garbled[line{listing.File, listing.Line}] = true
		p.attempted(header(openshift.Role(listing.Group.Name)), d)
	}
}

// addressFault passes whatever an alias in ssh's configuration could be.
func addressFault(address string) string {
	if strings.Contains(address, "{{") {
		return ""
	}
	if i := strings.IndexAny(address, `,;/<>$(){}*"' `); i >= 0 {
		return "has the character " + quote(address[i:i+1])
	}
	// ssh reads a part with a leading zero as octal, which is an address all the same.
	isTooLarge := func(part string) bool { return part == "" || len(part) > 3 || len(part) == 3 && part > "255" }
	if parts := strings.Split(address, "."); len(parts) >= 4 && strings.Trim(address, "0123456789.") == "" && (len(parts) > 4 || slices.ContainsFunc(parts, isTooLarge)) {
		return "is no IP address"
	}
	return ""
}

func loopbackAddresses(p *pass) {
	if len(p.Nodes()) < 2 {
		return
	}
	for v := range p.each(openshift.APINameVariable, "openshift_ip", "etcd_ip") {
		if address, _ := netip.ParseAddr(v.Value.Text()); address.IsLoopback() || v.Value.Text() == "localhost" {
			p.spoil(v, "%s is %s, in a cluster of several hosts", v.Name, v.Value.Text())
		}
	}
}

func badPorts(p *pass) {
	for v := range p.each(openshift.APIPortVariable, consolePortVariable, "ansible_port", "ansible_ssh_port") {
		if port, _ := v.Value.Int(); !isEmpty(v.Value) && (port < 1 || port > 65535) {
			p.spoil(v, "%s is %s, which is no port", v.Name, quote(v.Value.Text()))
		}
	}
}

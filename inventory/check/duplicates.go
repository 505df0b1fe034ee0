package check

import (
	"cmp"
	"strings"

	"originate/inventory"
	"originate/inventory/openshift"
)

// identity is something that no two hosts may share.
type identity struct {
	variable string
	of       func(*inventory.Host) string
}

func duplicateHosts(p *pass) {
	if len(p.Hosts()) < 2 {
		return
	}
	identities := []identity{{"ansible_host", machineOf}}
	for _, name := range []string{"openshift_ip", "openshift_hostname"} {
		if p.inForce[name] != nil {
			identities = append(identities, identity{name, func(host *inventory.Host) string {
				if v := host.Var(name); v != nil && v.Value.Known() && !p.spoiled[v] {
					return v.Value.Text()
				}
				return ""
			}})
		}
	}
	reported := map[*inventory.Host]bool{}
	for _, id := range identities {
		first := make(map[string]*inventory.Host, len(p.Hosts()))
		for _, host := range p.Hosts() {
			key := strings.ToLower(id.of(host))
			if other := first[key]; other == nil {
				first[key] = host
			} else if key != "" && !reported[host] {
				reported[host] = true
				p.reportDuplicate(host, other, id.variable)
			}
		}
	}
	p.reportNamesakes()
}

// areNamesakes reports whether two names differ only in case, or in that one lacks the domain.
func areNamesakes(a, b *inventory.Host) bool {
	isShortFor := func(short, long string) bool {
		return strings.HasPrefix(strings.ToLower(long), strings.ToLower(short)+".")
	}
	return strings.EqualFold(a.Name, b.Name) || isShortFor(a.Name, b.Name) || isShortFor(b.Name, a.Name)
}

// reportNamesakes finds a master that another group lists by its short name, or by its long one.
func (p *pass) reportNamesakes() {
	if p.hasMasterOutsideNodes() {
		return // master-not-in-nodes says so
	}
	for _, role := range []openshift.Role{openshift.Etcd, openshift.NFS} {
		for _, host := range p.With(role) {
			for _, master := range p.With(openshift.Master) {
				if !strings.EqualFold(host.Name, master.Name) && openshift.Endpoint(host) == host.Name && p.Node(host) == nil && areNamesakes(host, master) {
					p.onHost(host, role, "this looks like the master %s under another name", master.Name).errorIf(false)
				}
			}
		}
	}
}

func (p *pass) reportDuplicate(host, other *inventory.Host, variable string) {
	bothNodes := p.Node(host) != nil && p.Node(other) != nil
	isStrayMaster := func(h *inventory.Host) bool { return p.Is(h, openshift.Master) && p.Node(h) == nil }
	if !bothNodes && (isStrayMaster(host) || isStrayMaster(other)) {
		return // master-not-in-nodes says so
	}
	d := p.onHost(host, openshift.Node, "it has the same %s as %s", variable, other.Name).about(variable).errorIf(bothNodes)
	if machineOf(host) == "local" && variable == "ansible_host" {
		d.Message = "it has a local connection, and so is the same machine as " + other.Name
	} else if variable == "ansible_host" {
		d.Message = "Ansible reaches it at the same address as " + other.Name
	} else if v := host.Var(variable); v.Group != nil {
		d.pos = v.Pos
		d.fix("Set %s on each host's own line, not for a group.", variable)
	}
}

// machineOf tells machines apart by all that decides where a connection goes.
func machineOf(host *inventory.Host) string {
	if host.Value("ansible_connection").Text() == "local" {
		return "local"
	}
	machine := openshift.Endpoint(host)
	if port := cmp.Or(host.Value("ansible_ssh_port").Text(), host.Value("ansible_port").Text(), "22"); port != "22" {
		machine += " " + port
	}
	return machine + host.Value("ansible_ssh_common_args").Text() + host.Value("ansible_ssh_extra_args").Text()
}

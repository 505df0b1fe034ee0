package check

import (
	"cmp"
	"net/netip"
	"slices"
	"strings"

	"originate/internal/finding"
	"originate/internal/text"
	"originate/inventory/openshift"
)

const (
	sdnVariable          = "openshift_use_openshift_sdn"
	pluginNameVariable   = "os_sdn_network_plugin_name"
	subnetLengthVariable = "osm_host_subnet_length"
	ingressVariable      = "openshift_master_ingress_ip_network_cidr"
)

func networkRules() []*Rule {
	return []*Rule{{
		ID: "bad-network", Severity: finding.Error, run: badNetworks,
		Summary: "A network or address is malformed",
		Why:     "The master cannot read its configuration, and does not start.",
		Fix:     "Write a network as its first address and a prefix length, as in 10.128.0.0/14.",
		Detail:  "A network that is not written with its first address is a warning.",
	}, {
		ID: "network-overlap", Severity: finding.Error, run: overlappingNetworks,
		Summary: "The pod or service network overlaps another, the hosts or Docker's bridge",
		Why:     "The SDN refuses to start, or traffic for those addresses goes into the overlay and is lost. The networks cannot be changed after the install.",
		Fix:     "Set osm_cluster_network_cidr or openshift_portal_net to a range that nothing else uses.",
		Detail:  "The defaults are 10.128.0.0/14 for pods, 172.30.0.0/16 for services and 172.17.0.0/16 for Docker. A host inside Docker's range is a warning. Only addresses written in the inventory are seen; preflight sees the hosts' routes.",
	}, {
		ID: "pod-network-too-small", Severity: finding.Error, run: podNetworkSize,
		Summary: "The pod network has fewer subnets than there are nodes",
		Why:     "Each node takes a subnet of osm_host_subnet_length bits. A node that gets none never becomes Ready.",
		Fix:     "Widen osm_cluster_network_cidr, or lower osm_host_subnet_length, which counts host bits: 9 means a /23.",
	}, {
		ID: "network-plugin", Severity: finding.Error, run: networkPlugin,
		Summary: "There must be exactly one network plugin",
		Why:     "With two the sanity checks stop. With none the nodes stay NotReady, and the first wait for a pod fails.",
		Fix:     "Keep the built-in SDN, or set openshift_use_openshift_sdn=False and switch on exactly one other plugin.",
	}}
}

func badNetworks(p *pass) {
	for v := range p.each(p.PodNetwork().Variable, p.ServiceNetwork().Variable, ingressVariable) {
		switch prefix, err := netip.ParsePrefix(v.Value.Text()); {
		case isEmpty(v.Value):
		case err != nil:
			p.spoil(v, "%s is %s, which is no network", v.Name, quote(v.Value.Text()))
		case prefix != prefix.Masked():
			p.onVar(v, "%s is not the first address of its network, %s", prefix, prefix.Masked()).errorIf(false).
				why("OpenShift takes the whole of that network, or refuses the value.")
		}
	}
	for v := range p.each("openshift_ip", "openshift_public_ip", "etcd_ip", "glusterfs_ip") {
		if _, err := netip.ParseAddr(v.Value.Text()); err != nil && !isEmpty(v.Value) {
			p.spoil(v, "%s is %s, which is no IP address", v.Name, quote(v.Value.Text())).errorIf(v.Name != "openshift_public_ip").
				why("Services bind to it and certificates name it.").fix("Write the host's address, with no prefix length.")
		}
	}
}

// dockerBridge is the range of docker0, and not valid where that is unknown or Docker is not used.
func (p *pass) dockerBridge() netip.Prefix {
	const options = "openshift_docker_options"
	if p.unsure(options) || !p.surely("openshift_use_crio_only", false, false) {
		return netip.Prefix{}
	}
	bridge := "172.17.0.0/16"
	if _, rest, ok := strings.Cut(p.Text(options), "--bip"); ok {
		bridge, _, _ = strings.Cut(strings.TrimLeft(rest, "= "), " ")
	}
	prefix, _ := netip.ParsePrefix(strings.Trim(bridge, `"'`))
	return prefix.Masked()
}

func overlappingNetworks(p *pass) {
	networks := slices.DeleteFunc([]openshift.Network{p.PodNetwork(), p.ServiceNetwork()}, func(n openshift.Network) bool { return p.unsure(n.Variable) })
	docker := p.dockerBridge()
	ingress, _ := netip.ParsePrefix(p.Text(ingressVariable))
	others := []openshift.Network{{Name: "Docker bridge", Prefix: docker}, {Name: "ingress", Variable: ingressVariable, Prefix: ingress}}
	for i, n := range networks {
		for _, other := range slices.Concat(networks[i+1:], others) {
			if n.Prefix.Overlaps(other.Prefix) {
				v := cmp.Or(p.Var(n.Variable), p.Var(other.Variable), p.Var("openshift_docker_options"))
				p.onVar(v, "the %s network %s overlaps the %s network %s", n.Name, n.Prefix, other.Name, other.Prefix).
					fix("Move one of them; %s sets the %s network.", n.Variable, n.Name)
				break // moving it mends the rest too
			}
		}
	}
	for _, host := range p.Hosts() {
		address, ok := openshift.Address(host)
		if !ok {
			continue
		}
		if i := slices.IndexFunc(networks, func(n openshift.Network) bool { return n.Prefix.Contains(address) }); i >= 0 {
			p.onHost(host, openshift.Node, "the %s network %s overlaps the host's address", networks[i].Name, networks[i].Prefix).about(networks[i].Variable).
				fix("Set %s to a range that nothing else uses, before the first install.", networks[i].Variable)
		} else if docker.Contains(address) {
			p.onHost(host, openshift.Node, "Docker's bridge network %s overlaps the host's address", docker).errorIf(false).
				why("If Docker takes that range, other hosts in it become unreachable.").fix("Move the bridge with --bip in openshift_docker_options.")
		}
	}
}

func podNetworkSize(p *pass) {
	pods := p.PodNetwork()
	v := cmp.Or(p.Var(subnetLengthVariable), p.Var(pods.Variable))
	if !pods.Prefix.Addr().Is4() || p.unsure(pods.Variable, subnetLengthVariable) || !p.surely(sdnVariable, true, true) {
		return
	}
	length := 9
	if value := p.Value(subnetLengthVariable); value.IsSet() {
		length, _ = value.Int()
	}
	switch spare := 32 - pods.Prefix.Bits() - length; {
	case length < 2 || length > 30:
		p.onVar(v, "%s must be a number of host bits, from 2 to 30", v.Name)
	case spare < 0:
		p.onVar(v, "each node needs a /%d, which is larger than the whole pod network %s", 32-length, pods.Prefix)
	case 1<<spare < len(p.Nodes()):
		d := p.onGroup(openshift.Node, "the pod network %s has room for %s, not %d", pods.Prefix, text.Count(1<<spare, "node"), len(p.Nodes())).about(pods.Variable)
		if v != nil {
			d.pos = v.Pos
		}
	}
}

var otherPlugins = strings.Fields(`openshift_use_flannel openshift_use_nuage openshift_use_contiv openshift_use_calico
	openshift_use_kuryr openshift_use_nsx openshift_use_contrail openshift_use_aci`)

var cniPlugins = strings.Fields("openshift_use_calico openshift_use_contiv openshift_use_kuryr openshift_use_nsx openshift_use_aci")

// networkPlugins lists the switches of the plugins that are on.
func (p *pass) networkPlugins() (on []string) {
	for _, name := range append([]string{sdnVariable}, otherPlugins...) {
		if p.IsOn(name, name == sdnVariable) {
			on = append(on, name)
		}
	}
	return on
}

func networkPlugin(p *pass) {
	switch on := p.networkPlugins(); {
	case p.unsure(otherPlugins...) || p.unsure(sdnVariable):
	case len(on) == 0:
		p.onVar(p.Var(sdnVariable), "%s is off, and no other network plugin is on", sdnVariable)
	case len(on) > 1:
		p.onVar(p.Var(on[1]), "several network plugins are on: %s", text.List(on, "and"))
	case slices.Contains(cniPlugins, on[0]) && !p.unsure(pluginNameVariable) && p.Text(pluginNameVariable) != "cni":
		p.onVar(p.Var(on[0]), "%s is on, but %s is not cni", on[0], pluginNameVariable).about(pluginNameVariable).
			why("The nodes would not be configured for the plugin, and pods would get no network.").fix("Set %s=cni.", pluginNameVariable)
	}
}

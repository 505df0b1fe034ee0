package check

import (
	"slices"
	"strings"

	"originate/internal/finding"
	"originate/inventory"
	"originate/inventory/openshift"
	"originate/pinning"
)

var (
	ownPrefixes = []string{"openshift_", "osm_", "osn_", "oreg_", "os_", "ansible_service_broker_", "template_service_broker_"}
	// 3.10 reads these only to warn that they are deprecated, and to write a file that the node group replaces.
	overruledByNodeGroups = []string{openshift.NodeLabelsVariable, "openshift_node_kubelet_args"}
	// Values that ask for what happens anyway; guides for every release have them.
	harmless = map[string][]string{
		"openshift_master_cluster_method":   {"native"},
		"containerized":                     {"false", "no"},
		"openshift_use_dnsmasq":             {"true", "yes"},
		"openshift_override_hostname_check": {"true", "yes"},
	}
)

func isOwnName(name string) bool {
	return name == "containerized" || slices.ContainsFunc(ownPrefixes, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
}

// hasEffect corrects the variable data where a release reads a name, but to no purpose in an install.
func hasEffect(v openshift.Variable, release *pinning.Release) bool {
	switch v.Name {
	case "containerized":
		return release.Supports(pinning.Containerized)
	case openshift.NodeGroupVariable:
		return release.Dialect.NodeGroups
	default:
		return v.ReadBy(release) && (!release.Dialect.NodeGroups || !slices.Contains(overruledByNodeGroups, v.Name))
	}
}

func ignoredVariables(p *pass) {
	// The settings of one component that has gone are one mistake.
	families := map[string]*draft{}
	for _, name := range p.names {
		known, ok := openshift.LookupVariable(name)
		if !ok || !isOwnName(name) {
			continue
		}
		readBy := func(release *pinning.Release) bool { return hasEffect(known, release) }
		if readBy(p.Release) || p.isReferenced(name) {
			continue
		}
		readers := ReleaseNames(readBy)
		for _, v := range p.inForce[name] {
			family := known.Place + readers
			switch first := families[family]; {
			case readers == "":
			case first != nil && first.Variable != name && v.Host == nil && successors[name] == "":
				p.spoiled[v] = true
				first.Fix += " Likewise " + name + "."
			default:
				if d := p.reportIgnored(v, readers); d.Severity == finding.Warning && v.Host == nil && strings.HasPrefix(known.Place, "roles/") {
					families[family] = d
				}
			}
		}
	}
}

func (p *pass) reportIgnored(v *inventory.Var, readers string) *draft {
	d := p.spoil(v, "%s has no effect in %s; it belongs to %s", v.Name, p.Release.Name, readers)
	d.Fix = "Delete it."
	if advice := successors[v.Name]; advice != "" {
		d.Fix = advice
	}
	switch {
	case slices.Contains(harmless[v.Name], strings.ToLower(v.Value.Text())):
		d.Severity = finding.Note
	case v.Name == openshift.NodeLabelsVariable:
		p.attempted(openshift.NodeGroupVariable, d)
	case v.Name == openshift.NodeGroupVariable:
		p.attempted(openshift.NodeLabelsVariable, d)
	case v.Name == "osm_default_subdomain":
		p.attempted(openshift.SubdomainVariable, d)
	}
	return d
}

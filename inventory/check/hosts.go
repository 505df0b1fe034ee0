package check

import (
	"net/netip"
	"slices"
	"strings"

	"originate/internal/finding"
	"originate/inventory"
	"originate/inventory/openshift"
	"originate/pinning"
)

func hostRules() []*Rule {
	return []*Rule{{
		ID: "bad-dns-name", Severity: finding.Error, Mends: true, run: badNames,
		Summary: "A host name or domain is not a valid DNS name",
		Why:     "It goes into certificates, URLs and OpenShift's own objects, which take only letters, digits, hyphens and dots.",
		Fix:     "Write the bare name, with no scheme, port, wildcard or underscore.",
		Detail:  "A host's own names may have at most 63 characters. The application subdomain and route names must be in lower case.",
	}, {
		ID: "duplicate-host", Severity: finding.Error, run: duplicateHosts,
		Summary: "Two hosts are the same machine, or share a name or address",
		Why:     "Ansible takes each name as a machine of its own. Two runs then fight over one machine's files and yum lock, or two nodes register as one.",
		Fix:     "List each machine under one name in every group, and give each its own address and host name.",
		Detail:  "It is a warning unless both are nodes.",
	}, {
		ID: "kubelet-name-override", Severity: finding.Error, Releases: ">= 3.10", run: kubeletNameOverride,
		Summary: "openshift_kubelet_name_override is set for a new host",
		Why:     "It exists for upgrades of clusters that used openshift_hostname. prerequisites.yml refuses it, except on Azure.",
		Fix:     "Delete it, and give the host itself the wanted name with `hostnamectl set-hostname`.",
	}, {
		ID: "subdomain-missing", Severity: finding.Warning, run: subdomainMissing,
		Summary: "There is no usable application subdomain",
		Why:     "Routes get names under router.default.svc.cluster.local, which nobody outside can resolve. On 3.11 that includes the cluster console.",
		Fix:     "Set openshift_master_default_subdomain to a domain whose wildcard record points at the router, such as apps.ADDRESS.nip.io.",
		Detail:  "3.6 refuses to install metrics without one, which is an error.",
	}, {
		ID: "host-under-wildcard", Severity: finding.Warning, run: hostsUnderWildcard,
		Summary: "The hosts' own domain is the application subdomain",
		Why:     "That domain is usually in the hosts' DNS search list. With a wildcard record on it, pods resolve every outside name to the router.",
		Fix:     "Give applications a domain of their own, such as apps.DOMAIN.",
	}}
}

var (
	// A host's own names become node names or certificate common names.
	ownNameVariables = []string{"openshift_hostname", "openshift_public_hostname", "openshift_kubelet_name_override"}
	routeVariables   = strings.Fields(openshift.SubdomainVariable + ` openshift_metrics_hawkular_hostname openshift_console_hostname openshift_hosted_registry_routehost
		openshift_logging_kibana_hostname openshift_logging_kibana_ops_hostname openshift_logging_es_hostname
		openshift_prometheus_hostname openshift_prometheus_alerts_hostname openshift_prometheus_alertmanager_hostname`)
)

func badNames(p *pass) {
	for v := range p.each(slices.Concat(ownNameVariables, routeVariables, []string{openshift.APINameVariable, openshift.PublicNameVariable})...) {
		name := v.Value.Text()
		if isEmpty(v.Value) || v.Value.Kind() == inventory.KindBool {
			continue
		}
		needsLower := slices.Contains(routeVariables, v.Name)
		switch fault := nameFault(name); {
		case fault != "":
			// Browsers and older certificates put up with an underscore; OpenShift's own objects do not.
			d := p.spoil(v, "%s is %s, which %s", v.Name, quote(name), fault).
				errorIf(needsLower || v.Name == "openshift_hostname" || nameFault(strings.ReplaceAll(name, "_", "a")) != "")
			if bare := strings.ToLower(bareName(name)); nameFault(bare) == "" {
				d.fix("Write %s=%s.", v.Name, bare).replacing(v, inventory.String(bare))
			}
		case needsLower && name != strings.ToLower(name):
			p.spoil(v, "%s has capitals, which a route's name cannot have", v.Name).fix("Write it in lower case.").replacing(v, inventory.String(strings.ToLower(name)))
		case len(name) > 63 && slices.Contains(ownNameVariables, v.Name):
			p.spoil(v, "%s is longer than 63 characters", v.Name).errorIf(p.Release.In(">= 3.7") || len(name) > 64 && v.Name == "openshift_hostname").
				why("The sanity checks stop at it.").fix("Use a shorter name.")
		}
	}
}

// bareName strips what people copy along with a name. A port stays, since it belongs in another variable.
func bareName(name string) string {
	if _, rest, ok := strings.Cut(name, "://"); ok {
		name = rest
	}
	return strings.Trim(name, "*./ ")
}

func nameFault(name string) string {
	switch {
	case strings.Contains(name, "://"):
		return "is a URL and not a name"
	case strings.HasPrefix(name, "*"):
		return "has the wildcard that belongs only in the DNS record"
	case len(name) > 253:
		return "is longer than 253 characters"
	case strings.Count(name, ":") == 1:
		return "has a port"
	case strings.Contains(name, ":"):
		if _, err := netip.ParseAddr(name); err == nil {
			return ""
		}
	}
	for label := range strings.SplitSeq(name, ".") {
		if i := strings.IndexFunc(label, isNotInName); i >= 0 {
			return "has the character " + quote(string([]rune(label[i:])[0]))
		}
		if label == "" || len(label) > 63 || label[0] == '-' || label[len(label)-1] == '-' {
			return "has a part that is empty, too long, or edged with a hyphen"
		}
	}
	return ""
}

func isNotInName(r rune) bool {
	return r != '-' && (r < '0' || r > '9') && (r < 'a' || r > 'z') && (r < 'A' || r > 'Z')
}

func kubeletNameOverride(p *pass) {
	if p.unsure(cloudVariable) || p.Text(cloudVariable) == "azure" {
		return
	}
	scaling := len(p.With(openshift.NewNode)) > 0
	for v := range p.each("openshift_kubelet_name_override") {
		if !scaling || v.Host == nil || p.Is(v.Host, openshift.NewNode) {
			p.onVar(v, "%s cannot be used for a new host", v.Name)
		}
	}
}

func subdomainMissing(p *pass) {
	if v := p.usable(openshift.SubdomainVariable); v != nil {
		if address, err := netip.ParseAddr(v.Value.Text()); err == nil {
			p.onVar(v, "%s is an address, and no name can be under an address", v.Name).why("No route can be reached by its name.").
				fix("Write %s=apps.%s.nip.io, or use a domain of your own.", v.Name, address)
		}
	} else if p.Var("osm_default_subdomain") == nil && len(p.With(openshift.Master)) > 0 {
		p.onUnset(openshift.SubdomainVariable, nil, "%s is not set", openshift.SubdomainVariable).errorIf(p.Release.In("< 3.7") && p.Has(pinning.Metrics))
	}
}

func hostsUnderWildcard(p *pass) {
	v := p.usable(openshift.SubdomainVariable)
	if v == nil {
		return
	}
	for _, node := range p.Nodes() {
		if _, domain, ok := strings.Cut(node.Host.Name, "."); ok && strings.EqualFold(domain, v.Value.Text()) {
			p.onVar(v, "the application subdomain is also the domain of %s", node.Host.Name)
			return
		}
	}
}

package cluster

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"originate/internal/fault"
	"originate/inventory"
	"originate/inventory/openshift"
)

const (
	publicName   = openshift.PublicNameVariable
	internalName = openshift.APINameVariable
	subdomain    = openshift.SubdomainVariable
	apiPort      = openshift.APIPortVariable
	consolePort  = "openshift_master_console_port"
	usualAPIPort = 8443
	// Every name that ends in ADDRESS.nip.io resolves to that address.
	wildcardDNS = ".nip.io"
)

func namesSection() *Section {
	questions := []*Question{
		textOf(Question{
			Flag: "api-name", Title: "API and console name", Variables: []string{publicName}, direct: true,
			Help:  "The name that people open in a browser and give to oc login.",
			blank: (*Spec).usualPublicName, notes: (*Spec).dnsNotes,
		}, func(s *Spec) *string { return &s.Names.Public }, nameOrAddress),
		textOf(Question{
			Flag: "api-internal-name", Title: "Internal API name", when: "with several masters or a load balancer", Variables: []string{internalName}, direct: true,
			Help: "The name at which nodes reach the masters: that of the load balancer, be it one of the hosts or your own. " +
				"Without a load balancer it is the first master's, and the cluster is lost with that master.",
			applies: func(s *Spec) bool { return s.balanced() || s.Names.Internal != "" },
			blank:   (*Spec).usualInternalName, notes: (*Spec).dnsNotes,
		}, func(s *Spec) *string { return &s.Names.Internal }, nameOrAddress),
		numberOf(Question{
			Flag: "api-port", Title: "API and console port", Variables: []string{apiPort, consolePort}, direct: true,
			Help:  "The port of the API and the web console. 443 needs masters that do not run the router.",
			blank: always(strconv.Itoa(usualAPIPort)), missing: (*Spec).checkAPIPort,
		}, func(s *Spec) *int { return &s.Names.Port }, 1, highestPort),
		textOf(Question{
			Flag: "subdomain", Title: "Application subdomain", Variables: []string{subdomain}, direct: true,
			Help:  "Applications get names under this one, so all of them must resolve to the infra hosts.",
			blank: (*Spec).usualSubdomain, notes: (*Spec).dnsNotes,
		}, func(s *Spec) *string { return &s.Names.Subdomain }, cleanSubdomain),
	}
	summary := func(s *Spec) string {
		if len(s.Hosts) == 0 {
			return "follow from the hosts"
		}
		return s.publicURL() + ", " + either(s.subdomain() == "", "no subdomain", "*."+s.subdomain())
	}
	return &Section{ID: "names", Title: "Names", Questions: questions, summary: summary, write: (*Spec).writeNames}
}

func cleanSubdomain(answer string) (string, error) {
	name := strings.Trim(strings.TrimPrefix(strings.ToLower(answer), "*"), ".")
	if !isDNSName(name) || isLoopback(name) {
		return "", fault.Usage("%q is not a DNS name", answer).Hint("Type it like apps.example.com, or apps.192.168.1.10.nip.io if you have no DNS.")
	}
	return name, nil
}

// takenPorts are those of sshd, DNS, the router's statistics, etcd, the controllers, HAProxy's statistics and the kubelet.
var takenPorts = []int{22, 53, 8053, 1936, 2379, 2380, 8444, 9000, 10250}

func (s *Spec) checkAPIPort() error {
	if slices.Contains(takenPorts, s.Names.Port) {
		return fault.Usage("another part of the cluster takes port %d", s.Names.Port).Hint("Type %d or 443.", usualAPIPort)
	}
	for _, h := range s.Hosts {
		if (s.Names.Port == 80 || s.Names.Port == 443) && h.Roles.Has(Master|Balancer) && h.Roles.Has(Infra) {
			return fault.Usage("the router on %s takes port %d", h.Name, s.Names.Port).Hint("Keep %d, or give the infra role to other hosts.", usualAPIPort)
		}
	}
	return nil
}

func (s *Spec) balanced() bool { return s.count(Master) > 1 || s.count(Balancer) > 0 }

// apiHost is the host at which the API is reached, unless that is a balancer of the user's own.
func (s *Spec) apiHost() (Host, bool) {
	if lb, ok := s.first(Balancer); ok {
		return lb, true
	}
	master, ok := s.first(Master)
	return master, ok && (!s.balanced() || s.internalName() == master.Name)
}

// usualInternalName takes an API name without a load balancer host for that of the user's own balancer.
func (s *Spec) usualInternalName() string {
	if !s.balanced() || s.source.omits(internalName) && s.source.opened.balanced() {
		return ""
	}
	if lb, ok := s.first(Balancer); ok {
		return lb.Name
	}
	if s.Names.Public != "" && s.APICertificate.File == "" && !strings.HasSuffix(s.Names.Public, wildcardDNS) {
		return s.Names.Public
	}
	master, _ := s.first(Master)
	return master.Name
}

func (s *Spec) internalName() string { return cmp.Or(s.Names.Internal, s.usualInternalName()) }

func (s *Spec) usualPublicName() string {
	h, ok := s.apiHost()
	if !ok {
		h = Host{Name: s.internalName()}
	}
	_, addressed := h.ip()
	switch {
	case h.Name == "":
		return ""
	case s.APICertificate.File != "" && (s.source == nil || s.source.opened.APICertificate.File == ""):
		// Nodes must keep getting the cluster's own certificate, so the two names have to differ.
		return s.nameUnder("console", h)
	case s.source.omits(publicName):
		return ""
	case addressed || s.APICertificate.File != "":
		return s.nameUnder("console", h)
	default:
		return h.Name
	}
}

func (s *Spec) publicName() string { return cmp.Or(s.Names.Public, s.usualPublicName()) }

func (s *Spec) publicURL() string {
	master, _ := s.first(Master)
	return fmt.Sprintf("https://%s:%d", cmp.Or(s.publicName(), s.internalName(), master.Name), cmp.Or(s.Names.Port, usualAPIPort))
}

func (s *Spec) usualSubdomain() string {
	if router, ok := s.first(Infra); ok && !s.source.omits(subdomain) {
		return s.nameUnder("apps", router)
	}
	return ""
}

func (s *Spec) subdomain() string { return cmp.Or(s.Names.Subdomain, s.usualSubdomain()) }

// nameUnder makes a name for a host's service: one that needs no DNS where its address is known.
func (s *Spec) nameUnder(label string, h Host) string {
	if ip, known := h.ip(); known {
		return label + "." + ip.String() + wildcardDNS
	}
	if _, domain, _ := strings.Cut(h.Name, "."); len(s.Hosts) > 1 && strings.Contains(domain, ".") {
		return label + "." + domain
	}
	return label + "." + h.Name
}

func (s *Spec) writeNames(out *sheet) {
	why := func(name, purpose, record string) string {
		return purpose + " " + either(strings.HasSuffix(name, wildcardDNS), "nip.io resolves it to the address in it, so it needs no DNS record.", record)
	}
	out.text(internalName, s.internalName(), "Nodes reach the masters at this name, which must lead to the load balancer.")
	out.text(publicName, s.publicName(), why(s.publicName(), "The name for browsers and oc login.", "It must resolve wherever they run."))
	if s.Names.Port != 0 {
		out.add(apiPort, inventory.Int(s.Names.Port), "The API and the web console must share a port.")
		out.also(consolePort, inventory.Int(s.Names.Port), "")
	}
	out.text(subdomain, s.subdomain(), why(s.subdomain(), "Applications get names under this one.", "Point a wildcard DNS record for it at the infra nodes."))
}

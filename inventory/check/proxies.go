package check

import (
	"net/url"
	"slices"
	"strings"

	"originate/internal/finding"
	"originate/inventory"
	"originate/inventory/openshift"
)

const (
	httpProxyVariable  = "openshift_http_proxy"
	httpsProxyVariable = "openshift_https_proxy"
	noProxyVariable    = "openshift_no_proxy"
)

func proxyRules() []*Rule {
	return []*Rule{{
		ID: "proxy-url", Severity: finding.Warning, run: proxyURLs,
		Summary: "A proxy setting is malformed, or covers only half the traffic",
		Why:     "Docker, yum and the masters each parse it their own way, and some of them then go without the proxy or fail.",
		Fix:     "Set both openshift_http_proxy and openshift_https_proxy, as http://HOST:PORT, with special characters in a password percent-encoded.",
		Detail:  "It is an error where no program could find the proxy's address in the value.",
	}, {
		ID: "no-proxy-syntax", Severity: finding.Warning, Mends: true, run: noProxySyntax,
		Summary: "An exception to the proxy is written in a way that no_proxy does not understand",
		Why:     "no_proxy is a list of names and domain suffixes with commas between them. Anything else never matches, so calls to those hosts go to the proxy, which may not reach them.",
		Detail:  "The playbooks add the cluster's own hosts to the list, so the install may still work, and this is a warning.",
		Fix:     "Write a domain with a leading dot and no *, as in .example.com, and list addresses one by one. Do the same in /etc/environment on the hosts.",
	}, {
		ID: "proxy-catches-cluster", Severity: finding.Warning, run: proxyCatchesCluster,
		Summary: "The cluster's own hosts are not excepted from the proxy",
		Why:     "Nodes would reach the masters, and masters etcd, through the proxy.",
		Fix:     "Leave openshift_generate_no_proxy_hosts on, or list the hosts' domain in openshift_no_proxy.",
	}}
}

func proxyURLs(p *pass) {
	for v := range p.each(httpProxyVariable, httpsProxyVariable) {
		// The value may hold a password, so the message does not quote it.
		if value := v.Value.Text(); !isEmpty(v.Value) && !isProxyURL(value) {
			// Most programs assume the scheme.
			d := p.spoil(v, "%s is not a URL of the form http://HOST:PORT", v.Name).errorIf(!isProxyURL("http://"+value) && !strings.HasPrefix(value, "socks"))
			if at := strings.LastIndex(v.Value.Text(), "@"); at > 0 {
				d.secrets = []string{v.Value.Text()[:at]}
			}
		}
	}
	if p.Proxy().HTTP != "" && !p.unsure(httpProxyVariable) {
		p.onUnset(httpsProxyVariable, p.Var(httpProxyVariable), "%s is set, but %s is not", httpProxyVariable, httpsProxyVariable).
			why("Images are pulled over HTTPS, and would not go through the proxy.")
	}
}

func isProxyURL(value string) bool {
	address, err := url.Parse(value)
	return err == nil && strings.HasPrefix(address.Scheme, "http") && address.Hostname() != "" && strings.Trim(address.Path, "/")+address.RawQuery+address.Fragment == ""
}

func noProxySyntax(p *pass) {
	for v := range p.each(noProxyVariable, "openshift_builddefaults_no_proxy", "openshift_builddefaults_git_no_proxy") {
		entries := openshift.Words(v.Value.Decoded())
		i := slices.IndexFunc(entries, func(entry string) bool {
			return entry != "*" && strings.ContainsAny(entry, "*;| ") || strings.Contains(entry, "://")
		})
		if i < 0 {
			continue
		}
		d := p.onVar(v, "%s has the entry %s, which no_proxy does not understand", v.Name, quote(entries[i]))
		if mended := strings.ReplaceAll(v.Value.Text(), "*.", "."); v.Value.Decoded().Kind() == inventory.KindString && strings.HasPrefix(entries[i], "*.") && !strings.Contains(mended, "..") {
			d.replacing(v, inventory.String(mended))
		}
	}
}

func proxyCatchesCluster(p *pass) {
	const name = "openshift_generate_no_proxy_hosts"
	proxy := p.Proxy()
	if proxy.HTTP+proxy.HTTPS == "" || !p.surely(name, true, false) || p.unsure(noProxyVariable) {
		return
	}
	for _, host := range p.With(openshift.Master) {
		if !slices.ContainsFunc(proxy.Except, func(entry string) bool { return strings.HasSuffix(host.Name, strings.TrimPrefix(entry, "*")) }) {
			p.onVar(p.Var(name), "%s is off, and %s does not cover %s", name, noProxyVariable, host.Name)
			return
		}
	}
}

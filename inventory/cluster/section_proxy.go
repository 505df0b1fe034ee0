package cluster

import (
	"cmp"
	"net/netip"
	"net/url"
	"strings"

	"originate/internal/fault"
	"originate/inventory"
	"originate/inventory/secret"
)

const (
	httpProxy   = "openshift_http_proxy"
	httpsProxy  = "openshift_https_proxy"
	noProxy     = "openshift_no_proxy"
	proxySecret = "originate_proxy_password"
)

func proxySection() *Section {
	const example = "http://proxy.example.com:3128"
	clean := func(answer string) (string, error) {
		if !strings.Contains(answer, "://") {
			answer = "http://" + answer
		}
		return webAddress(example, "http", "https")(answer)
	}
	questions := []*Question{
		textOf(Question{
			Flag: "http-proxy", Title: "HTTP proxy", Variables: []string{httpProxy}, direct: true,
			Help: "The proxy through which the cluster reaches the internet, as in " + example + ". If it needs a login, write http://USER@ before its name.",
		}, func(s *Spec) *string { return &s.Proxy.HTTP }, clean),
		textOf(Question{
			Flag: "https-proxy", Title: "HTTPS proxy", Variables: []string{httpsProxy}, direct: true,
			Help:  "The proxy for HTTPS, if it is another one. Images are pulled through this.",
			blank: (*Spec).usualHTTPSProxy,
		}, func(s *Spec) *string { return &s.Proxy.HTTPS }, clean),
		required(secretOf(Question{
			Flag: "proxy-password", Title: "Proxy password", when: "with a user in a proxy's URL", Variables: []string{httpProxy, httpsProxy},
			Help:    "The password of the user in the proxy's URL. It is kept in secrets.yml, not in the inventory.",
			applies: func(s *Spec) bool { return strings.Contains(s.Proxy.HTTP+s.Proxy.HTTPS, "@") },
		}, func(s *Spec) *string { return &s.Proxy.Password }), "Type it, or leave the user out of the proxy's URL."),
		listOf(Question{
			Flag: "no-proxy", Title: "Reached without the proxy", when: "with a proxy", Variables: []string{noProxy}, direct: true,
			Help:    "Names, domains with a leading dot, and addresses. The playbooks add the cluster's own hosts and services.",
			applies: func(s *Spec) bool { return s.Proxy.HTTP+s.Proxy.HTTPS != "" },
		}, func(s *Spec) *[]string { return &s.Proxy.Except }, cleanException),
	}
	summary := func(s *Spec) string { return secret.Redact(cmp.Or(s.Proxy.HTTP, s.Proxy.HTTPS, "none")) }
	return &Section{ID: "proxy", Title: "Proxy", Questions: questions, summary: summary, write: (*Spec).writeProxy, read: (*Spec).readProxy}
}

// cleanException turns *.example.com, which matches nothing, into the .example.com that was meant.
func cleanException(answer string) (string, error) {
	item := strings.TrimPrefix(strings.ToLower(answer), "*")
	if p, err := netip.ParsePrefix(item); (err != nil || !p.Addr().Is4()) && !isAddress(item) && !isDNSName(strings.TrimPrefix(item, ".")) {
		return "", fault.Usage("%q is not a name, a domain or an address", answer).Hint("Type it like git.example.com, .example.com or 192.168.1.5.")
	}
	return item, nil
}

func (s *Spec) usualHTTPSProxy() string {
	return either(s.source.omits(httpsProxy) && !s.source.omits(httpProxy), "", s.Proxy.HTTP)
}

func (s *Spec) writeProxy(out *sheet) {
	password := ""
	write := func(name, address, why string) {
		user, host, hasUser := strings.Cut(address, "@")
		switch {
		case !hasUser || s.Proxy.Password == "":
			out.text(name, address, why)
			return
		case password == "":
			password = out.secret(proxySecret, escapePassword(s.Proxy.Password)).Text()
		}
		out.add(name, inventory.Template(user+":"+password+"@"+host), why)
	}
	write(httpProxy, s.Proxy.HTTP, "The masters, builds and the container runtime reach the internet through this proxy.")
	write(httpsProxy, cmp.Or(s.Proxy.HTTPS, s.usualHTTPSProxy()), "The same for HTTPS, which images are pulled over.")
	if s.Proxy.HTTP+s.Proxy.HTTPS != "" {
		out.text(noProxy, strings.Join(s.Proxy.Except, ","), "Reached directly. A leading dot covers a domain; * does not work.")
	}
}

func escapePassword(password string) string {
	return strings.ReplaceAll(url.QueryEscape(password), "+", "%20")
}

// readProxy takes the password out of the URLs, so that it is neither shown nor saved in a draft.
func (s *Spec) readProxy(in *source) {
	for _, address := range []*string{&s.Proxy.HTTP, &s.Proxy.HTTPS} {
		at := strings.LastIndex(*address, "@")
		if at < 0 {
			continue
		}
		start := 0
		if scheme, _, has := strings.Cut((*address)[:at], "://"); has {
			start = len(scheme + "://")
		}
		if user, written, has := strings.Cut((*address)[start:at], ":"); has {
			*address = (*address)[:start] + user + (*address)[at:]
			s.Proxy.Password = in.secret(proxySecret, written)
			if plain, err := url.PathUnescape(s.Proxy.Password); err == nil {
				s.Proxy.Password = plain
			}
		}
	}
	if _, inline := in.inline[proxySecret]; inline {
		in.inline[proxySecret] = escapePassword(s.Proxy.Password)
	}
}

package cluster

import (
	"cmp"
	"strings"

	"originate/inventory"
	"originate/inventory/openshift"
)

// LDAP describes a directory to log in against.
type LDAP struct {
	URL, BindDN  string
	BindPassword string `json:"-"`
	// Insecure sends passwords without TLS.
	Insecure Toggle
}

// OAuth describes a GitHub or OpenID Connect application.
type OAuth struct {
	ClientID                            string
	ClientSecret                        string `json:"-"`
	Organizations                       []string
	AuthorizeURL, TokenURL, UserInfoURL string
}

const (
	noProvider     = "none"
	ldapProvider   = "ldap"
	gitHubProvider = "github"
	openIDProvider = "openid"

	bindPasswordSecret = "originate_ldap_bind_password"
	clientSecret       = "originate_oauth_client_secret"
)

type providerKind struct {
	Option
	kind, caVariable string
}

var providerKinds = []providerKind{
	{Option: Option{noProvider, "None", "only the htpasswd users"}},
	{Option{ldapProvider, "LDAP", "a directory, such as Active Directory or FreeIPA"}, "LDAPPasswordIdentityProvider", "openshift_master_ldap_ca_file"},
	{Option{gitHubProvider, "GitHub", "members of your organizations"}, "GitHubIdentityProvider", ""},
	{Option{openIDProvider, "OpenID Connect", "Keycloak, Azure AD and the like"}, "OpenIDIdentityProvider", "openshift_master_openid_ca_file"},
}

func (s *Spec) providerKind() providerKind {
	for _, kind := range providerKinds {
		if kind.Value == s.Login.Provider {
			return kind
		}
	}
	return providerKinds[0]
}

// plainLDAP reports whether the directory is asked without TLS, which an ldaps URL rules out.
func (s *Spec) plainLDAP() bool {
	return s.Login.LDAP.Insecure == On && !isLDAPS(s.Login.LDAP.URL)
}

func (s *Spec) usesProviderCA() bool {
	return s.Login.Provider == openIDProvider || s.Login.Provider == ldapProvider && !s.plainLDAP()
}

// otherProvider is the entry for the chosen provider, and unset where there is none.
func (s *Spec) otherProvider(out *sheet) inventory.Value {
	kind := s.providerKind()
	list := func(key string, items ...string) inventory.Entry {
		return entry(key, either(len(items) == 0, inventory.Value{}, inventory.Strings(items...)))
	}
	secret := func(key, name, value string) inventory.Entry {
		if value == "" {
			return inventory.Entry{}
		}
		return entry(key, out.secret(name, value))
	}
	// The name under which the playbooks store the file on the masters.
	ca := textEntry("ca", either(s.Login.CA != "" && s.usesProviderCA(), kind.Value+"_"+kind.Value+"_ca.crt", ""))
	ldap, app := s.Login.LDAP, s.Login.OAuth
	switch kind.Value {
	case ldapProvider:
		attributes := dict(list("id", "dn"), list("email", "mail"), list("name", "cn"), list("preferredUsername", loginAttribute(ldap.URL)))
		return provider(kind.Value, kind.kind, true, textEntry("url", ldap.URL), entry("insecure", inventory.Bool(s.plainLDAP())), ca,
			textEntry("bindDN", ldap.BindDN), secret("bindPassword", bindPasswordSecret, either(ldap.BindDN == "", "", ldap.BindPassword)),
			entry("attributes", attributes))
	case gitHubProvider:
		return provider(kind.Value, kind.kind, false, textEntry("clientID", app.ClientID), secret("clientSecret", clientSecret, app.ClientSecret),
			list("organizations", app.Organizations...))
	case openIDProvider:
		claims := dict(list("id", "sub"), list("preferredUsername", "preferred_username"), list("name", "name"), list("email", "email"))
		urls := dict(textEntry("authorize", app.AuthorizeURL), textEntry("token", app.TokenURL), textEntry("userInfo", app.UserInfoURL))
		return provider(kind.Value, kind.kind, false, textEntry("clientID", app.ClientID), secret("clientSecret", clientSecret, app.ClientSecret), ca,
			list("extraScopes", "email", "profile"), entry("claims", claims), entry("urls", urls))
	default:
		return inventory.Value{}
	}
}

// loginAttribute is what an RFC 2255 URL searches by.
func loginAttribute(url string) string {
	_, query, _ := strings.Cut(url, "?")
	attributes, _, _ := strings.Cut(query, "?")
	first, _, _ := strings.Cut(attributes, ",")
	return cmp.Or(first, "uid")
}

// readProvider reads the first provider that has questions. Any others stay as they are.
func (s *Spec) readProvider(in *source) {
	for _, kind := range providerKinds[1:] {
		p := in.provider(kind.kind)
		if !p.IsSet() {
			continue
		}
		s.Login.Provider = kind.Value
		s.Login.CA = in.value(kind.caVariable).Text()
		if kind.Value == ldapProvider {
			s.Login.LDAP = LDAP{
				URL: p.Get("url").Text(), BindDN: field(p, "bindDN").Text(), Insecure: toggleOf(p.Get("insecure").Bool()),
				BindPassword: in.secret(bindPasswordSecret, field(p, "bindPassword").Text()),
			}
			return
		}
		urls := p.Get("urls")
		s.Login.OAuth = OAuth{
			ClientID: field(p, "clientID").Text(), ClientSecret: in.secret(clientSecret, field(p, "clientSecret").Text()),
			Organizations: openshift.Words(p.Get("organizations")),
			AuthorizeURL:  urls.Get("authorize").Text(), TokenURL: urls.Get("token").Text(), UserInfoURL: field(urls, "userInfo").Text(),
		}
		return
	}
}

func isLDAPS(url string) bool { return strings.HasPrefix(url, "ldaps:") }

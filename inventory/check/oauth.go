package check

import (
	"cmp"
	"slices"
	"strings"

	"originate/internal/finding"
	"originate/inventory"
)

const ldapKind = "LDAPPasswordIdentityProvider"

// oauthRules cover providers that the playbooks accept, and the master does not.
func oauthRules() []*Rule {
	return []*Rule{{
		ID: "provider-ca-missing", Severity: finding.Error, Releases: ">= 3.10", run: missingProviderCAs,
		Summary: "An LDAP, OpenID or request header provider has no CA file",
		Why:     "From 3.10 on the playbooks ignore the provider's own ca key and always name a file in /etc/origin/master, which they create only from a variable. Without it the control plane never starts.",
		Fix:     "Set openshift_master_ldap_ca_file, openshift_master_openid_ca_file or openshift_master_request_header_ca_file to a file on this machine.",
		Detail:  "A server with a public certificate needs one too: give the system's bundle. An insecure LDAP provider needs none. Silence the rule if you put the file on every master yourself.",
	}, {
		ID: "provider-unusable", Severity: finding.Error, run: unusableProviders,
		Summary: "An identity provider has settings that the master rejects",
		Why:     "The playbooks pass them on unchecked. The master finds its configuration invalid, and never starts.",
		Fix:     "Correct the entry in openshift_master_identity_providers.",
		Detail:  "A provider with neither login nor challenge is a warning: the master starts, but never offers it.",
	}}
}

// The word in the name of a provider's CA file, and of the variables that fill it.
var providerCAs = map[string]string{ldapKind: "ldap", "OpenIDIdentityProvider": "openid", "RequestHeaderIdentityProvider": "request_header"}

func missingProviderCAs(p *pass) {
	for _, provider := range p.Value(providersVariable).Items() {
		word, insecure := providerCAs[provider.Get("kind").Text()], provider.Get("insecure")
		content, file := "openshift_master_"+word+"_ca", "openshift_master_"+word+"_ca_file"
		mayBeGiven := func(name string) bool {
			if v := p.Var(name); v != nil {
				return !isEmpty(v.Value)
			}
			return p.excused(name)
		}
		if word == "" || insecure.Bool() || insecure.Kind() == inventory.KindUnknown || mayBeGiven(content) || mayBeGiven(file) {
			continue
		}
		p.onVar(p.Var(providersVariable), "the identity provider %s needs a CA file, but %s is not set", quote(provider.Get("name").Text()), file).about(file).
			fix("Set %s to the file on this machine that holds the signer's certificate, or to the system's CA bundle for a public signer.", file)
	}
}

func unusableProviders(p *pass) {
	for v := range p.each(providersVariable) {
		for i, provider := range v.Value.Decoded().Items() {
			if fault := settingsFault(provider); fault != "" {
				p.onVar(v, "identity provider %d in %s %s", i+1, v.Name, fault)
			} else if isNeverOffered(provider) {
				p.onVar(v, "identity provider %d in %s has neither login nor challenge on", i+1, v.Name).errorIf(false).
					why("Both are off by default, so neither the console nor `oc login` offers it.").fix("Add 'login': 'true', and 'challenge': 'true' for a password provider.")
			}
		}
	}
}

func isNeverOffered(provider inventory.Value) bool {
	isOff := func(key string) bool {
		return provider.Get(key).Kind() != inventory.KindUnknown && !provider.Get(key).Bool()
	}
	kind := provider.Get("kind").Text()
	return strings.HasSuffix(kind, "PasswordIdentityProvider") && !strings.HasPrefix(kind, "Deny") && isOff("login") && isOff("challenge")
}

// settingsFault quotes no value, since a URL may hold a secret.
func settingsFault(provider inventory.Value) string {
	lacksScheme := func(address inventory.Value, schemes ...string) bool {
		scheme, _, _ := strings.Cut(strings.ToLower(address.Text()), "://")
		return address.Known() && !slices.Contains(schemes, scheme)
	}
	has := func(key, other string) bool {
		return cmp.Or(provider.Get(key).Truthy(), provider.Get(other).Truthy(), provider.Get(key).Kind() == inventory.KindUnknown, provider.Get(other).Kind() == inventory.KindUnknown)
	}
	isLDAP, user, password := provider.Get("kind").Text() == ldapKind, has("bindDN", "bind_dn"), has("bindPassword", "bind_password")
	switch {
	case isLDAP && lacksScheme(provider.Get("url"), "ldap", "ldaps"):
		return "needs a url that begins with ldap:// or ldaps://"
	case isLDAP && user != password && provider.Known():
		return "needs both bindDN and bindPassword, or neither"
	case !isLDAP && provider.Get("kind").Text() != "KeystonePasswordIdentityProvider" && lacksScheme(provider.Get("url"), "https"):
		return "needs a url that begins with https://"
	}
	for key, address := range provider.Get("urls").Entries() {
		if !isEmpty(address) && lacksScheme(address, "https") {
			return "needs https:// at the start of its " + key + " URL"
		}
	}
	return ""
}

// admitsEveryAccount is true of a public service's provider that is not limited to one's own people.
func admitsEveryAccount(provider inventory.Value) bool {
	limits := map[string]string{"GitHubIdentityProvider": "organizations teams hostname", "GoogleIdentityProvider": "hostedDomain hosted_domain"}[provider.Get("kind").Text()]
	isLookup := provider.Get("mappingMethod").Text() == "lookup" || provider.Get("mapping_method").Text() == "lookup"
	return limits != "" && !isLookup && !slices.ContainsFunc(strings.Fields(limits), func(key string) bool {
		return provider.Get(key).Truthy() || provider.Get(key).Kind() == inventory.KindUnknown
	})
}

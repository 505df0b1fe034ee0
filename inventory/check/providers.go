package check

import (
	"maps"
	"slices"
	"strings"

	"originate/internal/finding"
	"originate/internal/text"
	"originate/inventory"
	"originate/pinning"
)

const (
	providersVariable = "openshift_master_identity_providers"
	htpasswdKind      = "HTPasswdPasswordIdentityProvider"
	allowAllKind      = "AllowAllPasswordIdentityProvider"
)

func providerRules() []*Rule {
	return []*Rule{{
		ID: "identity-provider", Severity: finding.Error, run: invalidProviders,
		Summary: "An identity provider lacks a key, or has a wrong one",
		Why:     "The playbooks reject it when they write the master's configuration, well into the run, or the master then does not start.",
		Fix:     "Correct the entry in openshift_master_identity_providers.",
	}, {
		ID: "anyone-can-log-in", Severity: finding.Warning, run: anyoneCanLogIn,
		Summary: "Anyone can log in, with any password",
		Why:     "Origin's default provider accepts every name and password, including the name of a user whom you later make an administrator.",
		Fix:     "Set openshift_master_identity_providers to htpasswd or another real provider.",
	}}
}

// providerKind lists a provider's own keys. Spellings of one key are joined by a slash.
type providerKind struct {
	required, optional string
	noChallenge        bool
}

const (
	commonProviderKeys = "name kind login challenge mappingMethod/mapping_method"
	oauthKeys          = "clientID/client_id clientSecret/client_secret"
	clientTLSKeys      = "ca certFile/cert_file keyFile/key_file"
)

var providerKinds = map[string]providerKind{
	allowAllKind:                        {},
	"DenyAllPasswordIdentityProvider":   {},
	htpasswdKind:                        {optional: "filename/file/fileName/file_name"},
	ldapKind:                            {required: "attributes url", optional: "insecure ca bindDN/bind_dn bindPassword/bind_password"},
	"KeystonePasswordIdentityProvider":  {required: "url domainName/domain_name", optional: clientTLSKeys},
	"BasicAuthPasswordIdentityProvider": {required: "url", optional: clientTLSKeys},
	"RequestHeaderIdentityProvider": {required: "headers", optional: `challengeURL/challenge_url loginURL/login_url clientCA/client_ca
		clientCommonNames/client_common_names emailHeaders/email_headers nameHeaders/name_headers preferredUsernameHeaders/preferred_username_headers`},
	"OpenIDIdentityProvider": {required: oauthKeys + " claims urls", optional: "ca extraScopes/extra_scopes extraAuthorizeParameters/extra_authorize_parameters"},
	"GoogleIdentityProvider": {required: oauthKeys, optional: "hostedDomain/hosted_domain", noChallenge: true},
	"GitHubIdentityProvider": {required: oauthKeys, optional: "organizations teams ca hostname", noChallenge: true},
	"GitLabIdentityProvider": {required: "clientID clientSecret url", optional: "ca legacy"},
}

func invalidProviders(p *pass) {
	for v := range p.each(providersVariable) {
		names := map[string]bool{}
		for i, provider := range v.Value.Decoded().Items() {
			name := provider.Get("name")
			if fault := providerFault(provider); fault != "" {
				p.spoil(v, "identity provider %d in %s %s", i+1, v.Name, fault)
			} else if name.Known() && names[name.Text()] {
				p.spoil(v, "two identity providers in %s are called %s", v.Name, quote(name.Text()))
			}
			names[name.Text()] = true
		}
	}
}

// providerFault names the first thing wrong with a provider. It quotes no value but the kind, since others may be secret.
func providerFault(provider inventory.Value) string {
	if provider.Kind() != inventory.KindDict && provider.Kind() != inventory.KindUnknown {
		return "is not a dictionary"
	}
	if missing := missingKeys(provider, "name", "kind"); missing != "" {
		return "has no " + missing
	}
	if !provider.Get("kind").Known() {
		return ""
	}
	kindName := provider.Get("kind").Text()
	kind, ok := providerKinds[kindName]
	if !ok {
		return "has the unknown kind " + quote(kindName) + didYouMean(kindName, kindsBeginningLike(kindName), 40)
	}
	if fault := keyFault(provider, kind.required, commonProviderKeys+" "+kind.optional); fault != "" {
		return fault
	}
	if kind.noChallenge && provider.Get("challenge").Bool() {
		return "cannot answer challenges, so its challenge must be false"
	}
	for _, key := range []string{"mappingMethod", "mapping_method"} {
		if method := provider.Get(key); method.Known() && !slices.Contains([]string{"add", "claim", "generate", "lookup"}, method.Text()) {
			return "has a " + key + " that is not add, claim, generate or lookup"
		}
	}
	return nestedFault(provider)
}

// The kinds all end alike, so their first letters tell most.
func kindsBeginningLike(name string) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(providerKinds)), func(kind string) bool { return len(name) < 2 || !strings.EqualFold(kind[:2], name[:2]) })
}

// keyFault checks a dictionary's keys against those that it must and may have.
func keyFault(dict inventory.Value, required, optional string) string {
	allowed := strings.Fields(strings.ReplaceAll(required+" "+optional, "/", " "))
	for key := range dict.Entries() {
		if !slices.Contains(allowed, key) {
			return "has the unknown key " + quote(key) + didYouMean(key, allowed, 2)
		}
	}
	for spellings := range strings.FieldsSeq(required) {
		keys := strings.Split(spellings, "/")
		if !slices.ContainsFunc(keys, func(key string) bool { return dict.Get(key).IsSet() }) {
			return "has no " + keys[0]
		}
	}
	return ""
}

func nestedFault(provider inventory.Value) string {
	const identityKeys = "id email name preferredUsername/preferred_username"
	for _, part := range []struct{ key, required, optional string }{{"attributes", "", identityKeys}, {"claims", "id", identityKeys}, {"urls", "authorize token", "userInfo/user_info"}} {
		dict := provider.Get(part.key)
		if !dict.IsSet() || dict.Kind() == inventory.KindUnknown {
			continue
		}
		if dict.Kind() != inventory.KindDict {
			return "needs a dictionary as its " + part.key
		}
		if fault := keyFault(dict, part.required, part.optional); fault != "" {
			return strings.Replace(fault, "has", "has, in its "+part.key+",", 1)
		}
		for key, item := range dict.Entries() {
			if part.key != "urls" && item.Known() && item.Kind() != inventory.KindList {
				return "needs a list as the " + key + " of its " + part.key
			}
		}
	}
	if headers := provider.Get("headers"); headers.Known() && headers.Kind() != inventory.KindList {
		return "needs a list as its headers"
	}
	if provider.Get("insecure").Bool() && strings.HasPrefix(provider.Get("url").Text(), "ldaps:") {
		return "is insecure, which an ldaps:// URL does not allow"
	}
	return ""
}

func didYouMean(word string, candidates []string, slips int) string {
	if meant, _ := text.Nearest(word, slices.Values(candidates), slips); len(meant) > 0 {
		return "; did you mean " + meant[0] + "?"
	}
	return ""
}

// providerOfKind returns the index of the first provider of a kind, or -1.
func (p *pass) providerOfKind(kind string) int {
	return slices.IndexFunc(p.Value(providersVariable).Items(), func(provider inventory.Value) bool { return provider.Get("kind").Text() == kind })
}

func anyoneCanLogIn(p *pass) {
	if p.providerOfKind(allowAllKind) >= 0 {
		p.onVar(p.Var(providersVariable), "%s lets anyone log in as anyone", allowAllKind).
			why("It accepts every name and password, including the name of a user whom you later make an administrator.")
	} else if i := slices.IndexFunc(p.Value(providersVariable).Items(), admitsEveryAccount); i >= 0 {
		p.onVar(p.Var(providersVariable), "identity provider %d in %s admits anyone with an account at that service", i+1, providersVariable).
			why("Strangers can log in and run pods.").fix("Limit it with organizations or teams for GitHub, hostedDomain for Google, or 'mappingMethod': 'lookup'.")
	} else if p.DeploymentText() == string(pinning.Origin) && len(p.Hosts()) > 0 {
		p.onUnset(providersVariable, nil, "%s is not set, so anyone can log in as anyone", providersVariable)
	}
}

package cluster

import (
	"fmt"
	"slices"

	"originate/internal/fault"
	"originate/pinning"
)

func withProvider(providers ...string) func(*Spec) bool {
	return func(s *Spec) bool { return slices.Contains(providers, s.Login.Provider) }
}

func providerQuestions() []*Question {
	var options []Option
	var caVariables []string
	for _, kind := range providerKinds {
		if options = append(options, kind.Option); kind.caVariable != "" {
			caVariables = append(caVariables, kind.caVariable)
		}
	}
	choice := choiceOf(Question{
		Flag: "identity-provider", Title: "Other login", Variables: []string{identityProviders},
		Help:    "One more way to log in. The htpasswd users keep working beside it.",
		options: fixed(options...),
	}, func(s *Spec) *string { return &s.Login.Provider })
	ca := textOf(Question{
		Flag: "identity-ca", Title: "Login server's CA file", when: "with OpenID, or LDAP over TLS", Variables: caVariables,
		Help:     "The PEM file of the authority that signed the login server's certificate. For a public authority, name this machine's CA bundle.",
		applies:  (*Spec).usesProviderCA,
		variable: func(s *Spec) string { return s.providerKind().caVariable },
		missing: func(s *Spec) error {
			if s.Login.CA == "" && s.release().Supports(pinning.ProviderCAFile) {
				return fault.Usage("this release needs the login server's CA file, or its masters do not start").Hint("Type the path of a PEM file, such as /etc/pki/tls/certs/ca-bundle.crt.")
			}
			return nil
		},
	}, func(s *Spec) *string { return &s.Login.CA }, localPath)
	return slices.Concat([]*Question{choice}, ldapQuestions(), oauthQuestions(), []*Question{ca})
}

func ldapQuestions() []*Question {
	const example = "ldaps://ldap.example.com/ou=users,dc=example,dc=com?uid"
	variables, applies := []string{identityProviders}, withProvider(ldapProvider)
	return []*Question{
		required(textOf(Question{
			Flag: "ldap-url", Title: "LDAP URL", when: "with LDAP", Variables: variables, applies: applies,
			Help: "The server, where to search, and the attribute that people log in with, as in " + example + ".",
		}, func(s *Spec) *string { return &s.Login.LDAP.URL }, webAddress(example, "ldap", "ldaps")), "Type it like "+example+"."),
		textOf(Question{
			Flag: "ldap-bind-dn", Title: "Bind DN", when: "with LDAP", Variables: variables, applies: applies,
			Help: "The account that searches the directory. Leave it blank to search anonymously.",
		}, func(s *Spec) *string { return &s.Login.LDAP.BindDN }, plainText),
		required(secretOf(Question{
			Flag: "ldap-bind-password", Title: "Bind password", when: "with an LDAP bind DN", Variables: variables,
			Help:    "The password of that account. It is kept in secrets.yml, not in the inventory.",
			applies: func(s *Spec) bool { return applies(s) && s.Login.LDAP.BindDN != "" },
		}, func(s *Spec) *string { return &s.Login.LDAP.BindPassword }), "Type it, or leave the bind DN blank."),
		toggleFor(Question{
			Flag: "ldap-insecure", Title: "LDAP without TLS", when: "with an ldap:// URL", Variables: variables,
			Help:    "Send passwords to the directory in the clear. Otherwise an ldap:// URL uses StartTLS.",
			applies: func(s *Spec) bool { return applies(s) && !isLDAPS(s.Login.LDAP.URL) },
		}, func(s *Spec) *Toggle { return &s.Login.LDAP.Insecure }, (*Spec).plainLDAP),
	}
}

func oauthQuestions() []*Question {
	variables, applies := []string{identityProviders}, withProvider(gitHubProvider, openIDProvider)
	const copyIt = "Copy it from the application that you registered with the provider."
	endpoint := func(flag, title, key string, field func(*Spec) *string) *Question {
		return textOf(Question{
			Flag: flag, Title: title, when: "with OpenID", Variables: variables, applies: withProvider(openIDProvider),
			Help: "The " + key + " in the provider's /.well-known/openid-configuration.",
		}, field, webAddress("https://sso.example.com/oauth2/endpoint", "https"))
	}
	return []*Question{
		required(textOf(Question{
			Flag: "client-id", Title: "Client ID", when: "with GitHub or OpenID", Variables: variables, applies: applies,
			Help: "The ID of the OAuth application that you registered for this cluster.",
			notes: func(s *Spec) []Note {
				return []Note{{Label: "Callback URL", Value: fmt.Sprintf("%s/oauth2callback/%s", s.publicURL(), s.providerName()), Detail: "register this with the provider"}}
			},
		}, func(s *Spec) *string { return &s.Login.OAuth.ClientID }, plainText), copyIt),
		required(secretOf(Question{
			Flag: "client-secret", Title: "Client secret", when: "with GitHub or OpenID", Variables: variables, applies: applies,
			Help: "The secret of that application. It is kept in secrets.yml, not in the inventory.",
		}, func(s *Spec) *string { return &s.Login.OAuth.ClientSecret }), copyIt),
		required(listOf(Question{
			Flag: "github-organization", Title: "GitHub organizations", when: "with GitHub", Variables: variables, applies: withProvider(gitHubProvider),
			Help: "Only members of these can log in.",
		}, func(s *Spec) *[]string { return &s.Login.OAuth.Organizations }, matching(`[A-Za-z0-9][A-Za-z0-9-]*`, "the name of an organization", "my-company")),
			"Name at least one, or anyone with a GitHub account could log in."),
		required(endpoint("openid-authorize-url", "Authorization URL", "authorization_endpoint", func(s *Spec) *string { return &s.Login.OAuth.AuthorizeURL }), "Type the provider's authorization_endpoint."),
		required(endpoint("openid-token-url", "Token URL", "token_endpoint", func(s *Spec) *string { return &s.Login.OAuth.TokenURL }), "Type the provider's token_endpoint."),
		endpoint("openid-userinfo-url", "User info URL", "optional userinfo_endpoint", func(s *Spec) *string { return &s.Login.OAuth.UserInfoURL }),
	}
}

// providerName is the last part of the callback URL.
func (s *Spec) providerName() string {
	if name := s.source.provider(s.providerKind().kind).Get("name"); name.IsSet() {
		return name.Text()
	}
	return s.Login.Provider
}

package cluster

import (
	"cmp"
	"slices"

	"originate/internal/fault"
	"originate/inventory"
)

const (
	// AdminVariable names the htpasswd user who becomes cluster-admin. The playbooks do not read it.
	AdminVariable = "originate_admin_user"

	identityProviders = "openshift_master_identity_providers"
	htpasswdUsers     = "openshift_master_htpasswd_users"
	htpasswdKind      = "HTPasswdPasswordIdentityProvider"
	defaultAdmin      = "admin"
)

// Login says who can log in.
type Login struct {
	Admin User
	Users []User
	// Provider is one more way to log in, beside htpasswd.
	Provider string
	LDAP     LDAP
	OAuth    OAuth
	// CA is the file that signed the provider's certificate.
	CA string
}

// User is a line of the htpasswd file.
type User struct{ Name, Hash string }

func loginSection() *Section {
	password := textOf(Question{
		Flag: "admin-password", Title: "Admin password", Kind: Secret, Variables: []string{htpasswdUsers},
		Help: "The password of the first user, who administers the cluster. Only its bcrypt hash is kept.",
		seal: hashPassword,
		notes: func(s *Spec) []Note {
			return []Note{{Label: "User", Value: s.adminName(), Detail: "becomes cluster-admin when the install has finished"}}
		},
	}, func(s *Spec) *string { return &s.Login.Admin.Hash }, func(hash string) (string, error) {
		if !hashShape().MatchString(hash) {
			return "", fault.Usage("the password has not been hashed").Hint("Type it again.")
		}
		return hash, nil
	})
	summary := func(s *Spec) string {
		if s.Login.Admin.Hash == "" {
			return either(s.source == nil, "no password yet", "as the inventory has it")
		}
		return s.adminName() + ", password set"
	}
	return &Section{
		ID: "login", Title: "Login", Short: true, Questions: []*Question{required(password, "Type the password that you will log in with.")},
		summary: summary, write: (*Spec).writeLogin, read: (*Spec).readUsers,
	}
}

func (s *Spec) adminName() string { return cmp.Or(s.Login.Admin.Name, defaultAdmin) }

func (s *Spec) writeLogin(out *sheet) {
	users := inventory.Dict()
	for _, u := range slices.Concat([]User{{s.adminName(), s.Login.Admin.Hash}}, s.Login.Users) {
		if u.Hash != "" {
			users = users.With(u.Name, inventory.String(u.Hash))
		}
	}
	var providers []inventory.Value
	if s.source == nil || users.Len() > 0 || s.source.provider(htpasswdKind).IsSet() {
		providers = append(providers, provider("htpasswd", htpasswdKind, true, textEntry("filename", s.release().Dialect.HtpasswdFile)))
	}
	if other := s.otherProvider(out); other.IsSet() {
		providers = append(providers, other)
	}
	if len(providers) > 0 {
		out.add(identityProviders, inventory.List(providers...), "How people log in. Without this, Origin lets anyone in with any password.")
	}
	if users.Len() > 0 {
		out.also(htpasswdUsers, users, "Users and the hashes of their passwords. `htpasswd -nB NAME` prints another.")
	}
	if s.adminName() != defaultAdmin {
		out.add(AdminVariable, inventory.String(s.adminName()), "The user whom originate makes cluster-admin after the install.")
	}
	if kind := s.providerKind(); kind.caVariable != "" && s.usesProviderCA() {
		out.text(kind.caVariable, s.Login.CA, "The authority that signed the login server's certificate.")
	}
}

func provider(name, kind string, challenge bool, more ...inventory.Entry) inventory.Value {
	return dict(append([]inventory.Entry{
		textEntry("name", name), textEntry("kind", kind), entry("login", inventory.Bool(true)), entry("challenge", inventory.Bool(challenge)),
	}, more...)...)
}

func (s *Spec) readUsers(in *source) {
	s.Login.Admin.Name = in.value(AdminVariable).Text()
	for name, hash := range in.value(htpasswdUsers).Entries() {
		if name == s.adminName() {
			s.Login.Admin.Hash = hash.Text()
		} else {
			s.Login.Users = append(s.Login.Users, User{name, hash.Text()})
		}
	}
}

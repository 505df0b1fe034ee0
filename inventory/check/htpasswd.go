package check

import (
	"slices"
	"strings"

	"originate/internal/finding"
	"originate/inventory"
)

const (
	htpasswdUsersVariable  = "openshift_master_htpasswd_users"
	htpasswdFileVariable   = "openshift_master_htpasswd_file"
	manageHtpasswdVariable = "openshift_master_manage_htpasswd"
)

func htpasswdRules() []*Rule {
	return []*Rule{{
		ID: "htpasswd-filename", Severity: finding.Error, Mends: true, run: htpasswdFilename,
		Summary: "The htpasswd provider needs a filename up to 3.9, and must have none after",
		Why:     "From 3.10 on the file is always /etc/origin/master/htpasswd, and the playbooks stop at a provider written for the other side of that change.",
		Fix:     "Add or remove the provider's filename key.",
		Detail:  "A key called file, where the playbooks only overwrite it, is a warning.",
	}, {
		ID: "htpasswd-users", Severity: finding.Warning, run: htpasswdUsers,
		Summary: "The htpasswd users cannot log in",
		Why:     "The install succeeds, and every login is refused.",
		Fix:     "Give each user the hash that `htpasswd -nB USER` prints, and list an htpasswd provider.",
		Detail:  "A provider with no users yet is a note.",
	}}
}

func htpasswdFilename(p *pass) {
	v, i := p.Var(providersVariable), p.providerOfKind(htpasswdKind)
	if i < 0 {
		return
	}
	providers := slices.Clone(v.Value.Decoded().Items())
	keys := strings.Split(providerKinds[htpasswdKind].optional, "/")
	k := slices.IndexFunc(keys, func(key string) bool { return providers[i].Get(key).IsSet() })
	var d *draft
	switch needed := p.Release.Dialect.HtpasswdFile; {
	case needed != "" && k < 0:
		d = p.onVar(v, "on %s the htpasswd provider needs a filename", p.Release.Name).fix("Add 'filename': '%s' to it.", needed)
		providers[i] = providers[i].With("filename", inventory.String(needed))
	case needed != "" && keys[k] != "filename":
		d = p.onVar(v, "on %s the htpasswd provider's %s key must be called filename", p.Release.Name, keys[k]).fix("Rename the key to filename.")
		providers[i] = providers[i].With("filename", providers[i].Get(keys[k])).With(keys[k], inventory.Value{})
	case needed == "" && k >= 0:
		// The playbooks overwrite the key "file" and reject the others. 3.11's check misses that they manage the file by default.
		refused := keys[k] != "file" || p.surely(manageHtpasswdVariable, p.Release.In("< 3.11"), false)
		d = p.onVar(v, "on %s the htpasswd provider takes no %s", p.Release.Name, keys[k]).errorIf(refused).
			fix("Delete the %s key; the file is always /etc/origin/master/htpasswd.", keys[k])
		providers[i] = providers[i].With(keys[k], inventory.Value{})
	default:
		return
	}
	if v.Value.Known() {
		d.replacing(v, inventory.List(providers...))
	}
}

// The kinds of hash that OpenShift's htpasswd provider checks.
var hashPrefixes = []string{"$apr1$", "$2y$", "$2a$", "{SHA}"}

func htpasswdUsers(p *pass) {
	users, hasProvider := p.Var(htpasswdUsersVariable), p.providerOfKind(htpasswdKind) >= 0
	switch {
	case p.unsure(providersVariable):
	case users != nil && !hasProvider && p.Var(providersVariable) != nil && p.providerOfKind(allowAllKind) < 0:
		p.onVar(users, "%s is set, but no identity provider is of the kind %s", users.Name, htpasswdKind)
	case users != nil && p.Value(htpasswdFileVariable).Truthy():
		p.onVar(p.Var(htpasswdFileVariable), "%s is not read, because %s is set too", htpasswdFileVariable, users.Name).
			why("The users in the file cannot log in.").fix("Keep one of the two.")
	case hasProvider && p.unset(htpasswdFileVariable) && p.surely(manageHtpasswdVariable, true, true):
		p.onUnset(htpasswdUsersVariable, nil, "the htpasswd provider has no users").why("Nobody can log in until you add one on each master.").
			fix("Set %s to {'admin': 'HASH'}, with a hash from `htpasswd -nB admin`.", htpasswdUsersVariable).Severity = finding.Note
	}
	for user, hash := range p.Value(htpasswdUsersVariable).Entries() {
		if hash.Known() && !slices.ContainsFunc(hashPrefixes, func(prefix string) bool { return strings.HasPrefix(hash.Text(), prefix) }) {
			p.onVar(users, "the password of %s is not a bcrypt, APR1 or SHA-1 hash", quote(user)).fix("Replace it with the hash that `htpasswd -nB USER` prints.")
		}
	}
}

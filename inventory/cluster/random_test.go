package cluster

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

// testHash is bcrypt's for "secret"; hashing is too slow to do for every case.
const testHash = "$2a$04$" + "Vb0SLl0XdDqDiSEr0YrcQ.Cc6E0E9H0U5rVd9g8GZyqHbq1bJ7c1W"

var awkward = []string{
	`it's`, `say "hi"`, `a#b`, `a #b`, `$HOME`, `100%`, `back\slash`, `123456`, `007`, `3.10`, `false`, `None`, `a=b c=d`, `a;b`,
	`pässwörd`, `日本語`, `“smart”`, `'quoted'`, `"quoted"`, `{{ 7*7 }}`, `{% raw %}`, `[1, 2]`, `[x`, `a: b`, `- a`, `*star`, `a@b/c?d`, `1e3`, `0x1f`, `2018-10-10`, `True`,
}

// samples holds answers to try for each question that is no choice. Some are there to be refused.
var samples = map[string][]string{
	"admin-password":       {testHash},
	"package-version":      {"3.7.2", "-3.7.1", "origin-3.7.1-2.el7", "3.6.0", "-3.9.0", "3.10", "-3.11.0", "3.11.43", "3.9.33", "3.10.45", "3.7.23", "3.6.173.0.96"},
	"image-tag":            {"v3.11.0", "v3.10.0", "v3.9", "v3.7.2", "latest", "v3.11.43", "v3.6"},
	"ssh-user":             {"root", "centos", "cloud-user", "1234", "a b", "-x"},
	"ssh-key":              {"/keys/id_rsa", "/my keys/it's #1", "/keys/id.pub"},
	"ssh-port":             {"22", "2222", "0", "ssh"},
	"ssh-jump":             {"bastion.example.com", "me@192.0.2.9:2200", "h1.example.com", "outer,192.0.2.1", "-oProxyCommand=x"},
	"api-name":             {"okd.example.com", "OKD.Example.com.", "https://x", "192.0.2.200", "localhost"},
	"api-internal-name":    {"api.internal.example.com", "192.0.2.201"},
	"api-port":             {"443", "8443", "9443", "80", "22", "2379"},
	"subdomain":            {"*.cloud.example.com", "apps.192.0.2.7.nip.io", "192.0.2.7", "my_apps.example.com", "example.com"},
	"pod-network":          {"10.64.0.0/14", "10.0.0.0/8", "172.30.0.0/16", "172.16.0.0/12", "10.1.2.3/16", "192.168.128.0/24"},
	"host-subnet-length":   {"8", "9", "12", "16", "31"},
	"service-network":      {"172.29.0.0/16", "10.128.0.0/16", "192.0.2.0/24", "10.5.0.0/24"},
	"http-proxy":           {"http://proxy.example.com:3128", "proxy.example.com:8080", "http://me@proxy.example.com:3128", "http://me:pw@proxy.example.com"},
	"https-proxy":          {"http://secure.example.com:3128", "http://me@secure.example.com:3128"},
	"proxy-password":       awkward,
	"no-proxy":             {"*.example.com\ngit.example.org", "192.0.2.5", "10.0.0.0/8, .corp", "a b*c"},
	"mirror":               {"http://mirror.example.com/centos/7/", "registry.example.com:5000", "https://mirror.example.com\nregistry.example.com/okd", "ftp://x y z"},
	"registry-user":        append([]string{"1234567|okd"}, awkward...),
	"registry-password":    awkward,
	"admin-user":           {"root", "alice@example.com", "12345", "a:b"},
	"users":                {"alice:" + testHash, "bob:" + testHash + "\n007:{SHA}5en6G6MezRroT3XKqkdPOmY/BfQ=", "carol"},
	"ldap-url":             {"ldap://ldap.example.com/ou=users,dc=example,dc=com?uid", "ldaps://ad.example.com/dc=example,dc=com?sAMAccountName?sub?(memberOf=cn=o'k d,dc=x)", "ldap.example.com"},
	"ldap-bind-dn":         append([]string{`cn=O'Brien\, Pat,dc=example,dc=com`}, awkward...),
	"ldap-bind-password":   awkward,
	"client-id":            awkward,
	"client-secret":        awkward,
	"github-organization":  {"one", "one\ntwo 123"},
	"openid-authorize-url": {"https://sso.example.com/auth?a=b&c=d#e", "http://sso.example.com/auth"},
	"openid-token-url":     {"https://sso.example.com/token"},
	"openid-userinfo-url":  {"https://sso.example.com/userinfo"},
	"identity-ca":          {"/certs/login ca.pem"},
	"api-certificate":      {"/certs/api.crt", "/certs/it's \"ours\" #1.crt"},
	"api-key":              {"/certs/api.key"},
	"api-ca":               {"/certs/ca.crt", "/other/api.crt"},
	"router-certificate":   {"/certs/apps.crt"},
	"router-key":           {"/certs/apps.key"},
	"router-ca":            {"/certs/ca.crt"},
	"registry-size":        {"10Gi", "200Gi", "10"},
	"registry-path":        {"/srv/registry", "relative"},
	"registry-nfs-export":  {"nfs.example.com:/srv/okd/registry", "nfs.example.com"},
	"glusterfs-device":     {"/dev/sdb", "/dev/sdb\n/dev/disk/by-id/wwn-0x5"},
}

func oneOf[T any](r *rand.Rand, items []T) T { return items[r.IntN(len(items))] }

func randomAnswer(t *testing.T, r *rand.Rand, s *Spec, q *Question) string {
	switch {
	case q.Kind == Choice:
		return oneOf(r, q.Options(s)).Value
	case q.Kind == YesNo:
		return oneOf(r, []string{"yes", "no"})
	case q.Kind == HostTable:
		return randomHosts(r, s.Layout)
	case q.Flag == "set":
		return "my_setting=" + oneOf(r, awkward) + "\n" + oneOf(r, []string{"", "openshift_clock_enabled=true", "my_api_token=" + oneOf(r, awkward)})
	case samples[q.Flag] == nil:
		t.Fatalf("no samples for --%s", q.Flag)
	}
	return oneOf(r, samples[q.Flag])
}

func randomHosts(r *rand.Rand, layout Layout) string {
	n := map[Layout]int{AllInOne: 1, MultiNode: 2 + r.IntN(5), HighlyAvailable: 3 + r.IntN(7)}[layout]
	form := oneOf(r, []string{"h[1:%[1]d].example.com", "192.0.2.[1:%[1]d]", "10.128.0.[1:%[1]d]", "h[1:%[1]d].lab=192.0.2.[1:%[1]d]", "h[1:%[1]d].example.com:2200"})
	if n == 1 && r.IntN(4) == 0 {
		return "localhost"
	}
	return fmt.Sprintf(form, n)
}

// shuffleRoles changes the table in ways that leave a sound topology.
func shuffleRoles(r *rand.Rand, s *Spec) {
	for row, h := range s.Hosts {
		if h.Roles.Has(nodeRoles) && r.IntN(4) == 0 {
			s.Hosts[row].Roles |= oneOf(r, []Role{Infra, Compute})
		}
	}
	if s.count(NFS) == 0 && r.IntN(4) == 0 {
		s.ToggleRole(r.IntN(len(s.Hosts)), NFS)
	}
	if s.count(nodeRoles) >= 3 && s.count(Gluster) == 0 && r.IntN(4) == 0 {
		s.passOn(Gluster, nodeRoles, len(s.Hosts))
	}
}

// answerAtRandom answers some questions, then fills the gaps as a person would. It reports whether none is left.
func answerAtRandom(t *testing.T, r *rand.Rand, s *Spec, share float64, log *[]string) bool {
	try := func(q *Question) {
		answer := randomAnswer(t, r, s, q)
		before := s.Clone()
		if err := q.Set(s, answer); err == nil {
			*log = append(*log, fmt.Sprintf("--%s %q", q.Flag, answer))
		} else {
			checkRejection(t, q, err, &before, s)
		}
		if q.Kind == HostTable && len(s.Hosts) > 0 {
			shuffleRoles(r, s)
		}
	}
	for _, section := range Sections() {
		for _, q := range section.Questions {
			if q.Applies(s) && (section.Short && len(s.Hosts) == 0 || r.Float64() < share) {
				try(q)
			}
		}
	}
	for range 30 {
		gaps := s.Missing()
		if len(gaps) == 0 {
			return true
		}
		try(gaps[0].Question)
	}
	return false
}

// randomDraft returns answers that the wizard would accept, and what was typed to get them.
func randomDraft(t *testing.T, r *rand.Rand) (*Draft, string) {
	for {
		d := New(testMachine)
		var log []string
		share := oneOf(r, []float64{0.1, 0.4, 0.9})
		// The second round goes back over earlier answers, the release included.
		if answerAtRandom(t, r, &d.Spec, share, &log) && answerAtRandom(t, r, &d.Spec, share/4, &log) {
			return d, strings.Join(log, " ")
		}
	}
}

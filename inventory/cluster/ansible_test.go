package cluster

import (
	"encoding/json"
	"math/rand/v2"
	"net/url"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"originate/internal/workspace"
	"originate/inventory"
	"originate/pinning/toolchain/toolchaintest"
)

type ansibleHost struct {
	Groups []string
	Vars   map[string]any
}

func save(t *testing.T, d *Draft) string {
	t.Helper()
	dir, files := t.TempDir(), render(t, d)
	if err := workspace.Save(dir, workspace.Contents{Inventory: files.Inventory, Secrets: files.Secrets, Release: d.Spec.Release()}, false); err != nil {
		t.Fatal(err)
	}
	return dir
}

func TestAnsibleReadsTheIntendedValues(t *testing.T) {
	byAnsible := map[string][]*Draft{}
	eachRandomDraft(t, 60, func(_ *rand.Rand, d *Draft) {
		byAnsible[d.Spec.Release().Ansible] = append(byAnsible[d.Spec.Release().Ansible], d)
	})
	for version, drafts := range byAnsible {
		t.Run(version, func(t *testing.T) {
			env := toolchaintest.Ansible(t, version)
			cmd := exec.Command(env.Interpreter, "testdata/read.py")
			cmd.Env, cmd.Stderr = env.Environ(), os.Stderr
			for _, d := range drafts {
				cmd.Args = append(cmd.Args, save(t, d))
			}
			var read []map[string]ansibleHost
			if out, err := cmd.Output(); err != nil || json.Unmarshal(out, &read) != nil {
				t.Fatalf("%v: %s", err, out)
			}
			for i, d := range drafts {
				if diff := cmp.Diff(intended(t, &d.Spec), read[i]); diff != "" {
					t.Fatalf("(-intended +read):\n%s", diff)
				}
				wantTypedTexts(t, &d.Spec, read[i][d.Spec.Hosts[0].Name].Vars)
			}
		})
	}
}

// intended gives each host's groups and variables, with the secrets in place.
func intended(t *testing.T, s *Spec) map[string]ansibleHost {
	sheet, hosts := s.sheet(), map[string]ansibleHost{}
	for _, h := range s.hosts() {
		host := ansibleHost{Vars: map[string]any{}}
		for _, g := range groups {
			if h.Roles.Has(g.roles) {
				host.Groups = append(host.Groups, g.name)
			}
		}
		slices.Sort(host.Groups)
		for _, v := range slices.Concat(sheet.settings, s.hostWriter().settings(h)) {
			host.Vars[v.name] = decoded(t, v.value, sheet.secrets)
		}
		hosts[h.Name] = host
	}
	return hosts
}

func decoded(t *testing.T, value inventory.Value, secrets []setting) (result any) {
	text, _ := json.Marshal(value)
	for _, s := range secrets {
		plain, _ := json.Marshal(s.value)
		if string(text) == `"`+reference(s.name)+`"` {
			text = plain
		}
		text = []byte(strings.ReplaceAll(string(text), reference(s.name), strings.TrimSuffix(string(plain[1:]), `"`)))
	}
	if err := json.Unmarshal(text, &result); err != nil {
		t.Fatal(err)
	}
	return result
}

// wantTypedTexts goes from the answers straight to what Ansible gave, without the sheet in between.
func wantTypedTexts(t *testing.T, s *Spec, vars map[string]any) {
	t.Helper()
	want := func(what string, got any, typed string) {
		t.Helper()
		if typed != "" && got != typed {
			t.Errorf("%s is %#v, typed as %q", what, got, typed)
		}
	}
	want("the release", vars["openshift_release"], "v"+s.Version.Release)
	want("the registry user", vars["oreg_auth_user"], s.Sources.User)
	if s.Sources.User != "" {
		want("the registry password", vars["oreg_auth_password"], s.Sources.Password)
	}
	providers := vars["openshift_master_identity_providers"].([]any)
	switch last := providers[len(providers)-1].(map[string]any); {
	case s.Login.Provider == ldapProvider && s.Login.LDAP.BindDN != "":
		want("the bind DN", last["bindDN"], s.Login.LDAP.BindDN)
		want("the bind password", last["bindPassword"], s.Login.LDAP.BindPassword)
	case s.Login.Provider == gitHubProvider || s.Login.Provider == openIDProvider:
		want("the client ID", last["clientID"], s.Login.OAuth.ClientID)
		want("the client secret", last["clientSecret"], s.Login.OAuth.ClientSecret)
	}
	if strings.Contains(s.Proxy.HTTP, "@") {
		u, err := url.Parse(vars["openshift_http_proxy"].(string))
		if err != nil {
			t.Fatal(err)
		}
		password, _ := u.User.Password()
		want("the proxy password", password, s.Proxy.Password)
	}
}

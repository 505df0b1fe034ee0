package cluster

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"originate/internal/fault"
	"originate/internal/testenv"
)

const handWritten = `# Our cluster. Ask before changing it.
[OSEv3:children]
masters
nodes
etcd

[OSEv3:vars]
ansible_ssh_user = centos
ansible_become=yes
deployment_type=origin
openshift_release=v3.9
# decided in the spring
openshift_master_default_subdomain=cloud.example.com
our_own_variable=[1, 2]
openshift_portal_net="{{ service_range }}"
openshift_http_proxy=http://pat:inline-proxy-secret@proxy.example.com:3128
openshift_master_identity_providers=[{'name': 'local', 'kind': 'HTPasswdPasswordIdentityProvider', 'login': 'true', 'filename': '/etc/origin/users'}, {'name': 'corp', 'kind': 'LDAPPasswordIdentityProvider', 'url': 'ldap://old.example.com/dc=x?uid', 'insecure': True, 'bind_dn': 'cn=reader', 'bind_password': 'inline-ldap-secret', 'attributes': {'id': ['uid']}, 'mappingMethod': 'lookup'}, {'name': 'google', 'kind': 'GoogleIdentityProvider', 'clientID': 'x'}]
ansible_become_pass=inline-sudo-secret

[masters]
master.example.com

[etcd:children]
masters

[nodes]
master.example.com openshift_node_labels="{'region': 'infra', 'zone': 'a'}"
node[1:3].example.com openshift_node_labels="{'region': 'primary'}" rack=7  # the old ones
`

// changedLines returns the lines that only one of two texts has.
func changedLines(before, after []byte) []string {
	var changed []string
	old, now := strings.Split(string(before), "\n"), strings.Split(string(after), "\n")
	for _, line := range old {
		if !slices.Contains(now, line) {
			changed = append(changed, "-"+line)
		}
	}
	for _, line := range now {
		if !slices.Contains(old, line) && !strings.HasPrefix(line, "#") {
			changed = append(changed, "+"+line)
		}
	}
	return changed
}

func TestEditTouchesOnlyItsOwnLines(t *testing.T) {
	for name, tc := range map[string]struct{ answers, want []string }{
		"nothing":           {},
		"the same answer":   {answers: []string{"release", "3.9", "sudo", "yes", "subdomain", "cloud.example.com"}},
		"a value":           {[]string{"subdomain", "apps.example.org"}, []string{"-openshift_master_default_subdomain=cloud.example.com", "+openshift_master_default_subdomain=apps.example.org"}},
		"an older name":     {[]string{"ssh-user", "pat"}, []string{"-ansible_ssh_user = centos", "+ansible_ssh_user = pat"}},
		"a default":         {[]string{"service-catalog", "no"}, []string{"+openshift_enable_service_catalog=False", "+template_service_broker_install=False", "+ansible_service_broker_install=False"}},
		"another variable":  {[]string{"set", "our_own_variable=[1, 2]\nsecond=3.10"}, []string{"+second='3.10'"}},
		"a removed setting": {[]string{"set", ""}, []string{"-our_own_variable=[1, 2]"}},
		"a new host": {
			[]string{"hosts", "master.example.com node[1:4].example.com"},
			[]string{`+node4.example.com openshift_node_labels="{'node-role.kubernetes.io/compute': 'true'}"`},
		},
		"a host out of a range": {
			[]string{"hosts", "master.example.com node[1:2].example.com"},
			[]string{
				`-node[1:3].example.com openshift_node_labels="{'region': 'primary'}" rack=7  # the old ones`,
				`+node[1:2].example.com openshift_node_labels="{'region': 'primary'}" rack=7  # the old ones`,
			},
		},
	} {
		t.Run(name, func(t *testing.T) {
			d := answer(t, open(t, Files{Inventory: []byte(handWritten)}), tc.answers...)
			files := render(t, d)
			if diff := cmp.Diff(tc.want, changedLines(d.Original(), files.Inventory)); diff != "" || files.Secrets != nil {
				t.Errorf("(-want +got):\n%s\nsecrets: %s", diff, files.Secrets)
			}
		})
	}
}

func TestEditKeepsWhatNoQuestionKnows(t *testing.T) {
	d := answer(t, open(t, Files{Inventory: []byte(handWritten)}), "ldap-bind-dn", "cn=other", "ldap-bind-password", "new-secret", "release", "3.11")
	files := render(t, d)
	wantLines(t, files.Inventory,
		"# Our cluster. Ask before changing it.", "our_own_variable=[1, 2]", "openshift_release=v3.11", "openshift_image_tag=v3.11",
		"openshift_enable_origin_repo=False", "master.example.com openshift_node_group_name=node-config-master-infra-zone-a",
		`openshift_master_identity_providers=[{'name': 'local', 'kind': 'HTPasswdPasswordIdentityProvider', 'login': 'true'}, `+
			`{'name': 'corp', 'kind': 'LDAPPasswordIdentityProvider', 'url': 'ldap://old.example.com/dc=x?uid', 'insecure': True, 'bind_dn': 'cn=other', `+
			`'bind_password': '{{ originate_ldap_bind_password }}', 'attributes': {'id': ['uid']}, 'mappingMethod': 'lookup'}, `+
			`{'name': 'google', 'kind': 'GoogleIdentityProvider', 'clientID': 'x'}]`)
	wantLines(t, files.Secrets, `originate_ldap_bind_password: "new-secret"`)
	if node := parse(files).Host("node2.example.com"); node.Value("rack").Text() != "7" || node.Value("openshift_node_labels").IsSet() {
		t.Errorf("node2 lost its rack or kept its labels:\n%s", files.Inventory)
	}
}

func TestEditSpellsOutWhatWouldOtherwiseBeLost(t *testing.T) {
	d := answer(t, open(t, Files{Inventory: []byte(handWritten)}), "release", "3.6")
	wantLines(t, render(t, d).Inventory, "openshift_enable_service_catalog=True") // on by default only from 3.7

	d = open(t, Files{Inventory: []byte(handWritten)})
	d.Spec.ToggleRole(1, Infra)
	if got := open(t, render(t, d)).Spec.Hosts[1].Roles; got != Infra|Compute {
		t.Errorf("a compute node that was made infra too reads back as %s", got)
	}
}

func TestNewHostLeavesOddlyNamedOnesAlone(t *testing.T) {
	d := open(t, Files{Inventory: []byte(strings.ReplaceAll(handWritten, "master.example.com", "Our_Master"))})
	answer(t, d, "hosts", question(t, "hosts").Get(&d.Spec)+" more.example.com")
	if changed := changedLines(d.Original(), render(t, d).Inventory); len(changed) != 1 || !strings.HasPrefix(changed[0], "+more.example.com ") {
		t.Errorf("changed %q", changed)
	}
}

func TestOpenedSecretsAreNeitherShownNorSaved(t *testing.T) {
	s := &open(t, Files{Inventory: []byte(handWritten)}).Spec
	shown, _ := json.Marshal(s)
	for _, section := range Sections() {
		shown = append(shown, section.Summary(s)...)
		for _, q := range section.Questions {
			notes, _ := json.Marshal(q.Notes(s))
			shown = append(shown, q.Get(s)+q.Placeholder(s)+string(notes)...)
		}
	}
	if bytes.Contains(shown, []byte("inline-")) {
		t.Errorf("a secret shows in %s", shown)
	}
	if got := question(t, "ldap-bind-password").Placeholder(s); got != "unchanged" {
		t.Errorf("the bind password reads back as %q", got)
	}
}

func TestTemplatesAreReadOnly(t *testing.T) {
	s, q := &open(t, Files{Inventory: []byte(handWritten)}).Spec, question(t, "service-network")
	if q.Get(s) != "{{ service_range }}" || q.ReadOnly(s) == "" || q.Set(s, "10.5.0.0/16") == nil {
		t.Errorf("got %q, read-only because %q", q.Get(s), q.ReadOnly(s))
	}
}

func TestRolesTiedByChildrenCannotPart(t *testing.T) {
	d := open(t, Files{Inventory: []byte(handWritten)})
	d.Spec.ToggleRole(0, Etcd)
	if _, err := d.Render(); err == nil || fault.HintOf(err) == "" {
		t.Errorf("got %v, want a refusal with a hint", err)
	}
}

func TestOtherSecretsStayInTheFile(t *testing.T) {
	files := render(t, fresh(t, "hosts", "192.0.2.1", "http-proxy", "me@proxy.example.com", "proxy-password", "one"))
	files.Secrets = append(files.Secrets, "# mine\nown: [1, 2]\n"...)
	d := open(t, files)
	wantLines(t, render(t, answer(t, d, "proxy-password", "t w/o")).Secrets, `originate_proxy_password: "t%20w%2Fo"`, "# mine", "own: [1, 2]")
	if got := render(t, answer(t, d, "http-proxy", "")).Secrets; bytes.Contains(got, []byte("proxy")) || !bytes.Contains(got, []byte("own:")) {
		t.Errorf("without a proxy the secrets are:\n%s", got)
	}
}

func TestChangeOfReleaseGivesTheSameValuesAsAFreshStart(t *testing.T) {
	releases := question(t, "release").Options(&New(testMachine).Spec)
	for _, from := range releases {
		for _, to := range releases {
			build := func(release string) *Draft {
				return fresh(t, "layout", "ha", "release", release, "hosts", "h[1:8].example.com")
			}
			changed := render(t, answer(t, open(t, render(t, build(from.Value))), "release", to.Value))
			want := build(to.Value)
			want.Spec.Features = open(t, changed).Spec.Features // what was switched stays so
			sorted := func(text []byte) []string {
				return slices.Sorted(slices.Values(slices.DeleteFunc(lines(string(text)), func(l string) bool { return l[0] == '#' })))
			}
			if diff := cmp.Diff(sorted(render(t, want).Inventory), sorted(changed.Inventory)); diff != "" {
				t.Errorf("%s to %s (-fresh +changed):\n%s", from.Value, to.Value, diff)
			}
			if from != to && bytes.Contains(changed.Inventory, []byte("origin-node-"+from.Value+".")) {
				t.Errorf("%s to %s left a stale comment", from.Value, to.Value)
			}
		}
	}
}

func TestAnyInventoryOpensAndSavesUnchanged(t *testing.T) {
	root := testenv.Shared(t, ".")
	var paths []string
	for _, pattern := range []string{"cases/*/*.ini", "dialect/*.ini", "upstream-inventories/*/*"} {
		found, _ := filepath.Glob(filepath.Join(root, pattern))
		paths = append(paths, found...)
	}
	if len(paths) < 50 {
		t.Fatalf("found only %d inventories", len(paths))
	}
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		d := open(t, Files{Inventory: text})
		inEffect(&d.Spec)
		if gaps := d.Spec.Missing(); !bytes.Equal(render(t, d).Inventory, text) || len(gaps) > 0 {
			t.Errorf("%s: changed by saving, or has gaps %v", path, gaps)
		}
		if q := question(t, "subdomain"); q.ReadOnly(&d.Spec) == "" {
			changed := changedLines(text, render(t, answer(t, d, "subdomain", "changed.example.com")).Inventory)
			if changed = slices.DeleteFunc(changed, func(l string) bool { return strings.Contains(l, "[OSEv3") || len(l) < 3 }); len(changed) == 0 || len(changed) > 2 {
				t.Errorf("%s: a new subdomain changed %q", path, changed)
			}
		}
	}
}

func TestABlankAnswerIsSummedUpByWhatItMeans(t *testing.T) {
	s := &fresh(t).Spec
	for flag, want := range map[string]string{"ssh-port": "22", "ssh-key": "your SSH agent and usual keys", "ssh-jump": "none"} {
		if got := question(t, flag).Unanswered(s); got != want {
			t.Errorf("%s shows %q, want %q", flag, got, want)
		}
	}
}

package cluster

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"originate/internal/lab"
	"originate/internal/testenv"
	"originate/internal/workspace"
	"originate/pinning/toolchain/toolchaintest"
)

// The playbooks judge identity providers and volumes only in the middle of an install, so these call the same code directly.
const (
	splitChecks = `
- import_playbook: %s/playbooks/init/main.yml
- hosts: oo_first_master
  roles: [lib_utils, openshift_facts]
  vars_files: [%[1]s/roles/openshift_persistent_volumes/defaults/main.yml]
  tasks:
  - debug: msg="{{ openshift_master_identity_providers | translate_idps('v1') }}"
  - generate_pv_pvcs_list: {}
    register: volumes
  - debug: var=volumes
`
	olderChecks = `
- include: %s/playbooks/byo/openshift-cluster/initialize_groups.yml
- include: %[1]s/playbooks/common/openshift-cluster/std_include.yml
- hosts: oo_first_master
  tasks:
  - debug: msg="{{ openshift_master_identity_providers | translate_idps('v1'%s) }}"
`
)

const awkwardSecret = `it's "a" $ecret: #1`

// TestSectionsPassUpstreamsChecks combines the sections, so that a few runs of the real playbooks cover them all.
func TestSectionsPassUpstreamsChecks(t *testing.T) {
	testenv.Playbooks(t)
	certificate, key := selfSigned(t)
	var (
		ldap   = "identity-provider=ldap|ldap-url=ldaps://ldap.example.test/dc=x?uid|ldap-bind-dn=cn=reader|ldap-bind-password=" + awkwardSecret + "|identity-ca=" + certificate
		client = "|client-id=okd|client-secret=" + awkwardSecret
		github = "identity-provider=github|github-organization=ours" + client
		openID = "identity-provider=openid|openid-authorize-url=https://sso.example.test/a|openid-token-url=https://sso.example.test/t|identity-ca=" + certificate + client
		one    = "hosts=h1.example.test=192.0.2.11|pin-addresses=yes|"
		// common is what every release has.
		common = "|users=alice:" + testHash + "|api-name=okd.example.test|api-port=9443|subdomain=apps.example.test|pod-network=10.64.0.0/14|host-subnet-length=8" +
			"|service-network=172.29.0.0/16|sdn=multitenant|http-proxy=me@proxy.example.test:3128|proxy-password=p@ss|no-proxy=.example.test" +
			"|mirror=http://mirror.example.test registry.example.test|registry-insecure=yes|metrics=yes|logging=yes|service-catalog=yes|ansible-broker=yes|set=openshift_clock_enabled=true" +
			fmt.Sprintf("|api-certificate=%s|api-key=%s|api-ca=%[1]s|router-certificate=%[1]s|router-key=%[2]s|router-ca=%[1]s", certificate, key)
	)
	for _, tc := range []struct {
		name, answers string
		want          []string
	}{
		{"3.11", one + ldap + common + "|crio=yes|monitoring=yes|broker-sandbox-role=admin", []string{"ldap_ldap_ca.crt", "/var/lib/openshift_volumes"}},
		{"3.11 enterprise", "deployment=enterprise|package-version=3.11.43|registry-user=1|registry-password=" + awkwardSecret +
			"|layout=ha|hosts=h[1:4].example.test|ssh-jump=root@h4.example.test|ssh-port=22|sudo=yes|" + github, []string{"GitHubIdentityProvider", "glusterfs-registry-endpoints"}},
		{"3.10", "release=3.10|" + one + openID + common + "|crio=yes|monitoring=yes|registry-storage=nfs|registry-nfs-export=nfs.example.test:/srv/registry", []string{"openid_openid_ca.crt", "/srv/registry"}},
		{"3.9", "release=3.9|" + one + ldap + common + "|containerized=yes|registry-storage=nfs", []string{"/exports/etcd", "/exports/registry"}},
		{"3.7", "release=3.7|" + one + openID + common + "|registry-storage=nfs", []string{"OpenIDIdentityProvider"}},
		{"3.6", "release=3.6|" + one + github + common, []string{"GitHubIdentityProvider"}},
	} {
		t.Run(tc.name, func(t *testing.T) {
			d := fresh(t)
			for pair := range strings.SplitSeq(tc.answers, "|") {
				flag, value, _ := strings.Cut(pair, "=")
				answer(t, d, flag, value)
			}
			if len(d.Spec.Hosts) > 1 {
				d.Spec.passOn(Gluster, Master, len(d.Spec.Hosts))
				d.Spec.ToggleRole(0, Infra) // a master that runs applications needs a node group of its own
				answer(t, d, "glusterfs-device", "/dev/sdb")
			}
			if wantClean(t, d); len(d.Spec.Missing()) > 0 {
				t.Fatal(d.Spec.Missing()[0].Err)
			}
			out := runChecks(t, d)
			for _, want := range append(tc.want, "$ecret: #1") {
				if !strings.Contains(out, want) {
					t.Errorf("no %q in:\n%s", want, tail(out))
				}
			}
		})
	}
}

func TestCarriedLabelsPassUpstreamsChecks(t *testing.T) {
	testenv.Playbooks(t)
	files := render(t, fresh(t, "release", "3.9", "hosts", "h1.example.test", "set", "my_token=x"))
	files.Inventory = []byte(strings.Replace(string(files.Inventory), "{'region': 'infra'", "{'zone': 'a', 'region': 'infra'", 1))
	d := answer(t, open(t, files), "release", "3.11")
	wantLabels(t, render(t, d), map[string]string{"h1.example.test": "zone=a"})
	runChecks(t, d)
}

func TestPrerequisitesSetUpCRIO(t *testing.T) {
	testenv.Playbooks(t)
	d := fresh(t, "hosts", "h1.example.test", "crio", "yes")
	r, l := d.Spec.Release(), lab.Start(t, 1)
	cmd := l.Command(toolchaintest.Ansible(t, r.Ansible).AnsiblePlaybook, filepath.Join(toolchaintest.Playbooks(t, r), r.Entry.Prerequisites))
	cmd.Dir = save(t, d)
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v:\n%s", err, tail(string(out)))
	}
	l.Hosts[0].Run(t, "systemctl is-active cri-o && test -s /etc/crio/crio.conf")
}

func runChecks(t *testing.T, d *Draft) string {
	r, dir := d.Spec.Release(), save(t, d)
	env, checkout := toolchaintest.Ansible(t, r.Ansible), toolchaintest.Playbooks(t, r)
	playbook := fmt.Sprintf(splitChecks, checkout)
	if r.Entry.Prerequisites == "" {
		playbook = fmt.Sprintf(olderChecks, checkout, either(r.In("= 3.6"), ", '3.6', 'origin'", ""))
	}
	if err := os.WriteFile(filepath.Join(dir, "checks.yml"), []byte(playbook), 0o600); err != nil {
		t.Fatal(err)
	}
	l := lab.Start(t, len(d.Spec.Hosts))
	cmd := l.Command(env.AnsiblePlaybook, "-e", "@"+workspace.SecretsFile, "checks.yml")
	cmd.Dir = dir
	cmd.Env = append(cmd.Env, "ANSIBLE_ROLES_PATH="+checkout+"/roles", "ANSIBLE_LIBRARY="+l.Home+"/.ansible/plugins/modules",
		"ANSIBLE_FILTER_PLUGINS="+checkout+"/roles/openshift_master_facts/filter_plugins")
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%v:\n%s", err, tail(string(out)))
	}
	return string(out)
}

func tail(out string) string { return out[max(0, len(out)-3000):] }

func selfSigned(t *testing.T) (certificate, key string) {
	dir := t.TempDir()
	certificate, key = filepath.Join(dir, "okd.crt"), filepath.Join(dir, "okd.key")
	cmd := exec.Command(testenv.Program(t, "openssl"), "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=okd.example.test", "-keyout", key, "-out", certificate)
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	return certificate, key
}

package check

import (
	"fmt"
	"strings"
	"testing"

	"originate/inventory"
	"originate/pinning"
)

func TestWrongPlaybooksAreOneFinding(t *testing.T) {
	release, _ := pinning.Lookup("3.11")
	findings := checkText(changed(t, "3.10", "openshift_pkg_version=-3.10.0", "openshift_image_tag=v3.10"), Options{Release: release}).Findings()
	if got := outline(findings); got != "error versions-disagree" {
		t.Errorf("got %q", got)
	}
}

func TestSilencing(t *testing.T) {
	text := changed(t, "3.11", "openshift_use_calico=True", "debug_level: 2")
	got := outline(checkText(text, Options{Ignore: []string{"network-plugin", "colon-for-equals"}}).Findings())
	if got != "error colon-for-equals" {
		t.Errorf("got %q, want only what Ansible refuses", got)
	}
	if got := outline(checkText(changed(t, "3.11", "openshift_use_calico=True", "motd=# originate: ignore network-plugin"), Options{}).Findings()); got == "" {
		t.Error("a value silenced a rule")
	}
}

func TestFindingsHoldNoSecret(t *testing.T) {
	const password = "tr0ub4dor"
	for _, changes := range [][]string{
		{"192.0.2.3 => 192.0.2.3 ansible_ssh_pass=" + password + " openshift_hostname=n"},
		{"openshift_https_proxy=me:" + password + "@proxy.example.test:3128"},
		{"}] => }, {'name': 'dir', 'kind': 'LDAPPasswordIdentityProvider', 'bindPassword': '" + password + "'}]"},
		{"}] => }, {'name: 'dir', 'bindPassword': '" + password + "'}]"},
		{hash + " => " + password},
		{"oreg_auth_pasword=" + password},
		{"oreg_auth_passwrod=" + password},
		{"oreg_auth_password: " + password},
		{"oreg_url=https://me:" + password + "@registry.example.test"},
		{"openshift_master_htpasswd_user={'dev': '" + password + "'}"},
	} {
		findings := checkText(changed(t, "3.11", changes...), Options{}).Findings()
		if printed := findings.Render(0); len(findings) == 0 || strings.Contains(printed, password) {
			t.Errorf("%q gave:\n%s", changes, printed)
		}
	}
}

func large(t testing.TB, nodes int, format string) string {
	var lines strings.Builder
	for i := range nodes {
		fmt.Fprintf(&lines, "\nw%d.example.test ansible_host=10.%d.%d.%d ", i, i>>16, i>>8&255, i&255)
		fmt.Fprintf(&lines, format, i)
	}
	return changed(t, "3.11", "[nodes] => [nodes]"+lines.String(), "osm_cluster_network_cidr=64.0.0.0/4")
}

func TestWhatManyHostsShareIsReportedOnce(t *testing.T) {
	findings := checkText(large(t, 5000, "openshift_hostname=w%d"), Options{}).Findings()
	if got := outline(findings); got != "error removed-variable, error node-group-missing" || !strings.Contains(findings[0].Message, "4996 more") {
		t.Errorf("got:\n%s", findings.Render(0))
	}
	if n := len(checkText(large(t, 5000, "openshift_node_group_name=group%d"), Options{}).Results); n != maxPerRule {
		t.Errorf("5000 different mistakes gave %d findings", n)
	}
}

func TestMendingKeepsEverythingElse(t *testing.T) {
	windows := func(text string) string { return strings.ReplaceAll(text, "\n", "\r\n") }
	broken := changed(t, "3.10", "release=v3.10 => release=3.10", "etcd\nnodes => etcd\n# the nodes", "# keep me", "openshift_disable_chek: disk_availability # small")
	want := changed(t, "3.10", "etcd\nnodes => etcd\nnodes\n# the nodes", "# keep me", "# small", "openshift_disable_check=disk_availability")
	if got := mendText(t, windows(broken)); got != windows(want) {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
}

func BenchmarkRun(b *testing.B) {
	for _, nodes := range []int{0, 2000, 20000, 100000} {
		for name, format := range map[string]string{"sound": "rack=%d openshift_node_group_name=node-config-compute", "wrong": "openshift_hostname=w%d"} {
			text := []byte(large(b, nodes, format))
			b.Run(fmt.Sprint(name, "/", nodes), func(b *testing.B) {
				inv := inventory.Parse("hosts", text)
				for b.Loop() {
					Run(inv, Options{})
				}
			})
		}
	}
}

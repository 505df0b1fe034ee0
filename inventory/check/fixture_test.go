package check

import (
	"fmt"
	"strings"
	"testing"

	"originate/internal/finding"
	"originate/inventory"
	"originate/pinning"
)

const hash = "$2y$05$abcdefghijklmnopqrstuuJ1o6kGZ0tH8m0sQpXo9cQ0v5n3o1b6K"

// sound returns a three-host inventory for a release in which no rule finds anything.
func sound(t testing.TB, name string) string {
	t.Helper()
	release, err := pinning.Lookup(name)
	if err != nil {
		t.Fatal(err)
	}
	filename, places := "", [3]string{"openshift_node_group_name=node-config-master", "openshift_node_group_name=node-config-infra", "openshift_node_group_name=node-config-compute"}
	if !release.Dialect.NodeGroups {
		filename = ", 'filename': '/etc/origin/master/htpasswd'"
		places = [3]string{"", `openshift_node_labels="{'region': 'infra'}"`, `openshift_node_labels="{'region': 'primary'}"`}
	}
	return fmt.Sprintf(`# originate: ignore source-gone, broker-volume
[OSEv3:children]
masters
etcd
nodes

[masters]
m1.example.test

[etcd]
m1.example.test

[nodes]
m1.example.test ansible_host=192.0.2.1 %s
i1.example.test ansible_host=192.0.2.2 %s
n1.example.test ansible_host=192.0.2.3 %s

[OSEv3:vars]
ansible_user=root
openshift_deployment_type=origin
openshift_release=v%s
openshift_master_default_subdomain=apps.example.test
openshift_master_identity_providers=[{'name': 'local', 'login': 'true', 'kind': 'HTPasswdPasswordIdentityProvider'%s}]
openshift_master_htpasswd_users={'admin': '%s'}
`, places[0], places[1], places[2], name, filename, hash)
}

// changed applies changes to a sound inventory. "old => new" replaces text; any other is appended, in [OSEv3:vars].
func changed(t testing.TB, release string, changes ...string) string {
	t.Helper()
	text := sound(t, release)
	for _, change := range changes {
		old, replacement, isReplacement := strings.Cut(change, " => ")
		switch {
		case !isReplacement:
			text += change + "\n"
		case !strings.Contains(text, old):
			t.Fatalf("the inventory has no %q", old)
		default:
			text = strings.Replace(text, old, replacement, 1)
		}
	}
	return text
}

func checkText(text string, opts Options) Report {
	opts.NoFiles = true
	return Run(inventory.Parse("hosts", []byte(text)), opts)
}

// outline words findings as "error id, warning id".
func outline(findings finding.List) string {
	var parts []string
	for _, f := range findings {
		parts = append(parts, string(f.Severity)+" "+f.ID)
	}
	return strings.Join(parts, ", ")
}

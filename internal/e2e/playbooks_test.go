package e2e

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"text/template"

	"originate/pinning"
	"originate/pinning/phase"
)

// smallPlaybooks writes a stand-in for openshift-ansible 3.11 that runs in seconds.
// It has the real entry points and checkpoints, and does work in etcd and master only.
func smallPlaybooks(t testing.TB) string {
	t.Helper()
	root := filepath.Join(t.TempDir(), "small playbooks")
	release := pinning.Recommended()
	cluster := phase.Cluster{
		Release:  release,
		HasHosts: func(group string) bool { return group == "etcd" },
		IsOn:     func(_ string, byDefault bool) bool { return byDefault },
	}
	source := template.Must(template.New("phase.yml.tmpl").Delims("<<", ">>").ParseFiles("testdata/phase.yml.tmpl"))
	conditions := map[string]string{
		"cluster_monitoring_operator": "openshift_cluster_monitoring_operator_install",
		"servicecatalog":              "openshift_enable_service_catalog",
	}
	var deploy bytes.Buffer
	for _, p := range cluster.Deploy() {
		var playbook bytes.Buffer
		must(t, source.Execute(&playbook, struct {
			phase.Phase
			Work bool
		}{p, p.Leaves != nil}))
		write(t, filepath.Join(root, "playbooks", "phases", p.Key+".yml"), playbook.String())
		fmt.Fprintf(&deploy, "- import_playbook: phases/%s.yml\n", p.Key)
		if variable := conditions[p.Key]; variable != "" {
			fmt.Fprintf(&deploy, "  when: %s | default(true) | bool\n", variable)
		}
	}
	const play = "  hosts: OSEv3\n  gather_facts: false\n  tasks: []\n"
	for name, content := range map[string]string{
		release.Entry.Deploy: deploy.String(),
		release.Entry.Prerequisites: `
- import_playbook: phases/initialize.yml
- name: Configure os_firewall
  hosts: OSEv3
  gather_facts: false
  tasks:
  - name: Wait for the firewall
    raw: test ! -e /root/hold-firewall
    register: held
    until: held.rc == 0
    retries: 600
    delay: 1
  - name: Run a module
    command: sh -c 'id -un >>/root/firewall'
- import_playbook: container-runtime/private/setup_storage.yml
- import_playbook: container-runtime/private/config.yml
`,
		"playbooks/container-runtime/private/setup_storage.yml": "-\n" + play,
		"playbooks/container-runtime/private/config.yml":        "- name: Configure container runtime\n" + play,
		release.Entry.ScaleNodes: `
- import_playbook: ../phases/node_bootstrap.yml
- hosts: new_nodes
  gather_facts: false
  tasks: [raw: "echo {{ openshift_node_group_name }} {{ openshift_image_tag }} >/root/joined"]
- import_playbook: ../phases/node_join.yml
`,
		release.Entry.ScaleMasters: "- hosts: new_masters\n  gather_facts: false\n  tasks: [raw: \"echo {{ openshift_node_group_name }} >/root/joined\"]\n",
		release.Entry.Uninstall:    "- hosts: OSEv3\n  gather_facts: false\n  tasks: [raw: rm -rf /etc/origin /etc/etcd /root/phases]\n",
	} {
		write(t, filepath.Join(root, name), content)
	}
	return root
}

func write(t testing.TB, path, content string) {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(path), 0o755))
	must(t, os.WriteFile(path, []byte(content), 0o644))
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

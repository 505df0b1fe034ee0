package check

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"originate/inventory"
)

func TestGroupVarsAreMendedUntilNothingIsLeft(t *testing.T) {
	dir := t.TempDir()
	if err := os.Mkdir(filepath.Join(dir, "group_vars"), 0o700); err != nil {
		t.Fatal(err)
	}
	path := write(t, filepath.Join(dir, "hosts"), sound(t, "3.10"), 0o600)
	write(t, filepath.Join(dir, "group_vars", "OSEv3.yml"), "openshift_imag_tag: 3.10 # ours\n", 0o600)
	load := func(opts ...inventory.Option) (*inventory.Inventory, error) { return inventory.Load(path, opts...) }
	inv, err := load()
	if err != nil {
		t.Fatal(err)
	}
	changes, err := Mend(inv, load, Options{})
	if err != nil || len(changes) != 1 || changes[0].After != "openshift_image_tag: v3.10 # ours\n" {
		t.Errorf("got %q, %v", changes, err)
	}
}

func TestAdviceForYAMLIsInYAML(t *testing.T) {
	const hosts = `OSEv3:
  vars: {openshift_release: 3.9, openshift_pkg_version: 3.9.0, ansible_user: centos}
  children:
    masters: {hosts: {m1: }}
    etcd: {hosts: {m1: }}
    nodes: {hosts: {m1: , n1: }}
`
	var fixes []string
	for _, f := range Run(inventory.Parse("hosts.yml", []byte(hosts)), Options{NoFiles: true}).Findings() {
		fixes = append(fixes, f.Fix)
	}
	advice := strings.Join(fixes, "\n")
	for _, want := range []string{"openshift_pkg_version: -3.9.0", "ansible_become: True in the vars of OSEv3", "openshift_node_labels: {'region': 'infra'} to"} {
		if !strings.Contains(advice, want) {
			t.Errorf("no %q in:\n%s", want, advice)
		}
	}
}

package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"originate/internal/event"
	"originate/internal/testenv"
	"originate/pinning/applier"
)

// applierRig has an applier inventory beside the cluster folder, and git takes the role from clone.
func applierRig(t *testing.T, clone string) *rig {
	t.Helper()
	r := allInOne(t, 2)
	write(t, filepath.Join(r.Home, ".gitconfig"), "[url \""+clone+"\"]\ninsteadOf = "+applier.Pinned().Source+"\n")
	write(t, filepath.Join(r.work, "applier/hosts"), "[seed-hosts]\n"+r.Hosts[0].Name+"\n")
	write(t, filepath.Join(r.work, "applier/group_vars/seed-hosts.yml"), `
openshift_cluster_content:
- object: databases
  content:
  - {name: from the cluster, template: openshift//postgresql-persistent, params_from_vars: {POSTGRESQL_PASSWORD: s3cr3t-enough}}
  - {name: from a file, file: "{{ inventory_dir }}/../files/settings.yml", namespace: shop}
`)
	write(t, filepath.Join(r.work, "files/settings.yml"), "{kind: ConfigMap, apiVersion: v1, metadata: {name: settings}}\n")
	return r
}

func TestApply(t *testing.T) {
	t.Parallel()
	testenv.Program(t, "git")
	clone := t.TempDir()
	write(t, filepath.Join(clone, "meta/main.yml"), "galaxy_info: {}\n")
	write(t, filepath.Join(clone, applier.Pinned().Playbook), `
- hosts: seed-hosts[0]
  gather_facts: false
  tasks:
  - raw: echo '{{ openshift_cluster_content[0].object }}' >/root/applied
  - debug: {msg: "using {{ openshift_cluster_content[0].content[0].params_from_vars.POSTGRESQL_PASSWORD }}"}
`)
	commit := exec.Command("sh", "-ec", "git init -q; git add .; git -c user.name=t -c user.email=t@example.test commit -qm role; git tag v2.0.6; git tag "+applier.Pinned().Version)
	commit.Dir = clone
	must(t, commit.Run())
	r := applierRig(t, clone)
	// The cache outlives the test, and is keyed by the requirements.
	pinned := applier.Pinned().Requirements() + "# " + clone + "\n"
	write(t, filepath.Join(r.work, "requirements.yml"), pinned)

	lacks(t, r.exits(0, "apply", clusterName, "-i", "applier"), "applier-faulty-pin")
	contains(t, r.Hosts[0].Run(t, "cat applied"), "databases")
	contains(t, r.read(filepath.Join("runs", r.latest().ID(), "ansible.log")), "using REDACTED")

	r.edit("../requirements.yml", "version: "+applier.Pinned().Version, "version: v2.0.6")
	r.edit("../applier/hosts", r.Hosts[0].Name, r.Hosts[1].Name)
	contains(t, r.exits(1, "apply", clusterName, "-i", "applier"), "applier-faulty-pin", "Python 3", "another cluster")
	contains(t, r.exits(2, "apply", clusterName, "--inventory", "absent"), "--inventory")
	write(t, r.path("applier/hosts"), r.read("../applier/hosts"))
	contains(t, r.exits(2, "apply", clusterName), "unquoted")
}

func TestApplyWithTheRealRole(t *testing.T) {
	clone := os.Getenv("ORIGINATE_APPLIER")
	if clone == "" {
		t.Skip("needs ORIGINATE_APPLIER to name a clone of openshift-applier")
	}
	for _, release := range []string{"3.11", "3.10", "3.7"} {
		t.Run(release, func(t *testing.T) {
			r := applierRig(t, clone)
			must(t, os.Remove(r.path("inventory.ini")))
			r.create("--force", "--release", release, "--all-in-one", r.Hosts[0].Name)
			r.exits(0, "apply", clusterName, "-i", "applier")
			r.ends(event.Succeeded)
			contains(t, r.read("../requirements.yml"), applier.Pinned().Version)
			contains(t, r.Hosts[0].Run(t, "cat /var/log/oc.log"), "process openshift//postgresql-persistent", "apply -n shop -f")
			lacks(t, r.read(filepath.Join("runs", r.latest().ID(), "ansible.log")), "s3cr3t-enough")
		})
	}
}

package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"originate/internal/event"
	"originate/internal/progress"
	"originate/internal/testenv"
	"originate/pinning"
	"originate/pinning/toolchain/toolchaintest"
)

// realRig runs openshift-ansible itself, which takes minutes.
func realRig(t testing.TB, hosts int) *rig {
	t.Helper()
	clone := testenv.Playbooks(t)
	r := newRig(t, hosts)
	r.playbooks = clone
	return r
}

// agreesWithUpstream compares the newest run's phases with the last INSTALLER STATUS block of its log.
func (r *rig) agreesWithUpstream() {
	r.t.Helper()
	log, err := os.ReadFile(r.latest().LogPath())
	must(r.t, err)
	var upstream, ours []string
	block := string(log[strings.LastIndex(string(log), "INSTALLER STATUS"):])
	for _, row := range regexp.MustCompile(`(?m)^(\S.*?) +: (Complete|In Progress)`).FindAllStringSubmatch(block, -1) {
		upstream = append(upstream, row[1]+": "+row[2])
	}
	phases := r.state().Phases
	deploy := slices.IndexFunc(phases, func(p progress.Phase) bool { return p.Key == "initialize" })
	for _, p := range phases[deploy : len(phases)-1] {
		switch p.State {
		case progress.Done:
			ours = append(ours, p.Title+": Complete")
		case progress.Failed:
			ours = append(ours, p.Title+": In Progress")
		}
	}
	// Upstream orders by the second, so two quick phases can swap.
	slices.Sort(upstream)
	slices.Sort(ours)
	if diff := cmp.Diff(upstream, ours); diff != "" {
		r.t.Errorf("upstream's status against ours:\n%s", diff)
	}
}

func TestRealPlaybooksFailResumeScaleAndUninstall(t *testing.T) {
	testenv.WholeInstalls(t)
	r := realRig(t, 2)
	master := r.Hosts[0]
	r.create("--release", "3.11", "--all-in-one", master.Name)
	// The master role cannot write its password file where a folder stands.
	master.Run(t, "mkdir -p /etc/origin/master/htpasswd/htpasswd.j2")
	r.exits(1, "install", clusterName, "--skip-preflight")
	if at, _ := r.ends(event.RunFailed).Standing(); at.Key != "master" {
		t.Fatalf("failed in %s", at.Key)
	}
	r.agreesWithUpstream()

	master.Run(t, "rm -rf /etc/origin/master/htpasswd")
	out := r.exits(0, "install", clusterName, "--resume")
	lacks(t, out, "etcd Install: started", "Firewall: started")
	r.agreesWithUpstream()
	contains(t, master.Run(t, "cat /etc/origin/master/htpasswd"), "admin:$2")

	r.exits(0, "scale", clusterName, "--yes", "--node", r.Hosts[1].Name)
	r.Hosts[1].Run(t, "test -s /etc/origin/node/bootstrap.kubeconfig")
	r.exits(0, "uninstall", clusterName, "--confirm", clusterName)
	master.Run(t, "test ! -e /etc/origin/master")
}

func TestRealAnsible270IsStoppedAtEtcd(t *testing.T) {
	testenv.WholeInstalls(t)
	const october2018 = "b839d825c"
	r := realRig(t, 1)
	tree := t.TempDir()
	must(t, exec.Command("sh", "-c", `git -C "$0" archive $1 | tar -x -C "$2"`, r.playbooks, october2018, tree).Run())
	r.playbooks = tree
	r.create("--release", "3.10", "--all-in-one", r.Hosts[0].Name)
	install := []string{"install", clusterName, "--yes", "--ansible-playbook", toolchaintest.Ansible(t, "2.7.0").AnsiblePlaybook}
	contains(t, r.exits(1, install...), "2.7.0", "--ignore ansible-known-bad")
	if runs, _ := filepath.Glob(r.path("runs/0*")); runs != nil {
		t.Fatalf("a refused Ansible left %s", runs)
	}

	out := r.exits(1, append(install, "--ignore", "ansible-known-bad")...)
	t.Log(out)
	contains(t, out, "phase-incomplete", "The cause is Ansible 2.7.0", "master.etcd-ca.crt")
	if at, _ := r.ends(event.RunFailed).Standing(); at.Key != "etcd" {
		t.Errorf("stopped in %s", at.Key)
	}
	contains(t, r.exits(1, "install", clusterName, "--resume"), "resuming would not work", "2.7.0")
}

func TestRealPlaybooksFromInstallScript(t *testing.T) {
	testenv.WholeInstalls(t)
	r := realRig(t, 1)
	r.create("--all-in-one", r.Hosts[0].Name)
	script := r.Command(r.path("install.sh"))
	script.Env = append(script.Env, "PLAYBOOKS="+r.playbooks,
		"ANSIBLE_PLAYBOOK="+toolchaintest.Ansible(t, pinning.Recommended().Ansible).AnsiblePlaybook)
	if out, err := script.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out[max(0, len(out)-4000):])
	}
	contains(t, r.Hosts[0].Run(t, "cat /etc/origin/master/htpasswd"), "admin:$2")
}

func TestRealControlPlaneWaitIsExplainedWhileItLasts(t *testing.T) {
	testenv.WholeInstalls(t)
	r := realRig(t, 1)
	r.create("--all-in-one", r.Hosts[0].Name)
	r.Hosts[0].Run(t, `touch /var/lib/lab/cluster/api-down; sed -i "1i 127.0.1.1 $(hostname)" /etc/hosts`)
	r.exits(0, "install", clusterName, "--skip-preflight", "--detach")
	r.waitForEvent(`"phase":"master"`)
	r.waitForEvent(`"kind":"hint"`)
	state := r.state()
	if len(state.Retries()) == 0 || state.Hints[0].ID != "hostname-is-loopback" {
		t.Errorf("retries %v, hints %v", state.Retries(), state.Hints)
	}
}

// configuration lists the files that an install left in each host's /etc, dated backups apart, with a digest of those that hold nothing random.
func (r *rig) configuration() (files []string) {
	for _, host := range r.Hosts {
		listing := host.Run(r.t, `cd /etc; find origin etcd sysconfig dnsmasq.d systemd/system haproxy exports.d -type f ! -name '*[0-9][0-9][0-9]' ! -name '*~' | sort |
			while read -r file; do
				case $file in *.tgz | */index.txt* | */session-secrets.yaml | */htpasswd) random=true ;; *) random=false ;; esac
				echo "$(hostname) $(stat -c '%a %U' "$file") $file $($random || grep -qE 'BEGIN |-data:' "$file" || cksum <"$file")"
			done`)
		files = append(files, strings.Split(listing, "\n")...)
	}
	return files
}

func TestRealPlaybooksEndAlikeWithFast(t *testing.T) {
	testenv.WholeInstalls(t)
	allInOne := []string{"--all-in-one", "h1.example.test"}
	for _, c := range []struct {
		release string
		hosts   int
		layout  []string
	}{
		{"3.9", 1, allInOne},
		{"3.10", 1, allInOne},
		{"3.11", 5, []string{"--master", "h[1:3].example.test", "--infra", "h4.example.test", "--node", "h4.example.test", "--lb", "h5.example.test", "--nfs", "h5.example.test"}},
	} {
		t.Run(c.release, func(t *testing.T) {
			install := func(flags ...string) *rig {
				r := realRig(t, c.hosts)
				needMitogen(r.t)
				r.create(append([]string{"--release", c.release}, c.layout...)...)
				r.exits(0, append([]string{"install", clusterName, "--yes"}, flags...)...)
				return r
			}
			fast, usual := install("--fast"), install()
			fast.sameOutcomes(usual.taskOutcomes())
			if diff := cmp.Diff(usual.configuration(), fast.configuration()); diff != "" {
				t.Errorf("files without --fast against with it:\n%s", diff)
			}
			t.Logf("%d results and %d files", len(fast.taskOutcomes()), len(fast.configuration()))
		})
	}
}

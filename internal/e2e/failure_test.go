package e2e

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"originate/internal/event"
	"originate/internal/progress"
)

func TestResumeKeyRunsTheFailedPhaseAndLaterOnes(t *testing.T) {
	t.Parallel()
	r := allInOne(t, 1)
	r.Hosts[0].Run(t, "echo 'the disk caught fire' >fail-master")
	term, _ := r.terminal("install", clusterName)
	contains(t, term.WaitFor("r resume"), "the disk caught fire", "Master Install", "Set up master", r.Hosts[0].Name)
	r.Hosts[0].Run(t, "rm fail-master")
	// A comment is no change.
	r.edit("inventory.ini", "[masters]", "# second try\n[masters]")
	term.Send("r")
	if status := term.ExitStatus(); status != 0 {
		t.Fatalf("exit status %d\n%s", status, term.Screen())
	}
	if got := r.Hosts[0].Run(t, "cat firewall phases"); got != "root\netcd\nmaster\nmaster" {
		t.Errorf("what ran: %q", got)
	}
	for _, p := range r.ends(event.Succeeded).Phases {
		if p.State != progress.Done && p.State != progress.DoneEarlier || p.Key == "servicecatalog" {
			t.Errorf("phase %s is in state %v", p.Key, p.State)
		}
	}
	contains(t, r.exits(2, "install", clusterName, "--resume"), "nothing to resume")
}

func TestResumeAfterAChange(t *testing.T) {
	t.Parallel()
	r := allInOne(t, 1)
	contains(t, r.exits(2, "install", clusterName, "--resume"), "no install to resume")
	r.Hosts[0].Run(t, "touch fail-master")
	r.exits(1, "install", clusterName)
	r.Hosts[0].Run(t, "rm fail-master")

	r.edit("inventory.ini", "openshift_image_tag=v3.11", "openshift_image_tag=v3.11.0")
	contains(t, r.exits(1, "install", clusterName, "--resume"), "resuming would not work", "v3.11.0", "originate uninstall")

	r.edit("inventory.ini", "openshift_image_tag=v3.11.0", "openshift_image_tag=v3.11\ndebug_level=4")
	contains(t, r.exits(0, "install", clusterName, "--resume"), "has changed")
	if got := r.Hosts[0].Run(t, "cat firewall phases"); got != "root\nroot\netcd\nmaster\netcd\nmaster" {
		t.Errorf("what ran: %q", got)
	}
}

func TestPhaseThatLeftNothingStopsTheRun(t *testing.T) {
	t.Parallel()
	r := allInOne(t, 1)
	r.Hosts[0].Run(t, "touch skip-etcd")
	contains(t, r.exits(1, "install", clusterName), "phase-incomplete", "/etc/origin/master/master.etcd-ca.crt")
	if at, _ := r.ends(event.RunFailed).Standing(); at.Key != "etcd" {
		t.Errorf("the run ended in %q", at.Key)
	}
	lacks(t, r.read(filepath.Join("runs", r.latest().ID(), "ansible.log")), "Master Install")
}

func TestPlaybookThatDoesNotLoadIsExplained(t *testing.T) {
	t.Parallel()
	r := allInOne(t, 1)
	write(t, filepath.Join(r.playbooks, "playbooks/prerequisites.yml"), "- hosts: all\n  roles: [absent_role]\n")
	contains(t, r.exits(1, "install", clusterName), "the role 'absent_role' was not found")
}

func TestClusterOfAnotherVersionIsNoSuccess(t *testing.T) {
	t.Parallel()
	r := allInOne(t, 1)
	r.Hosts[0].Run(t, "echo 3.10.0 >/var/lib/lab/cluster/version")
	out := r.exits(1, "install", clusterName, "--skip-preflight")
	contains(t, out, "cluster-wrong-version", "v1.10")
	lacks(t, out, "oc login")

	// Only the verification is left to do.
	r.Hosts[0].Run(t, "echo 3.11.0 >/var/lib/lab/cluster/version")
	contains(t, r.exits(0, "install", clusterName, "--resume", "--skip-preflight"), "oc login")
	if got := r.Hosts[0].Run(t, "cat phases"); got != "etcd\nmaster" {
		t.Errorf("what ran: %q", got)
	}
}

func TestSecretsAndEscapesFromAHostGoNowhere(t *testing.T) {
	t.Parallel()
	const password = "Tr0ub4dor&3xyz"
	r := allInOne(t, 1)
	must(t, os.WriteFile(r.path("secrets.yml"), []byte("oreg_auth_user: me\noreg_auth_password: '"+password+"'\n"), 0o600))
	_, hash, _ := strings.Cut(r.read("inventory.ini"), "$2a$")
	hash = hash[3:40]
	r.Hosts[0].Run(t, `printf 'before\033]0;owned\007\033[2Jafter\n' >fail-etcd`)
	term, _ := r.terminal("install", clusterName, "--plain", "--", "-vvv")
	if status := term.ExitStatus(); status != 1 {
		t.Fatalf("exit status %d\n%s", status, term.Screen())
	}
	contains(t, term.Output(), "beforeafter", "REDACTED")
	lacks(t, term.Output(), password, hash, "\x1b]0;", "\x1b[2Jafter")
	lacks(t, r.exits(1, "diagnose", clusterName, "--report"), password, hash, "\x1b")

	must(t, filepath.WalkDir(r.path("runs"), func(path string, entry fs.DirEntry, err error) error {
		must(t, err)
		info, err := entry.Info()
		must(t, err)
		if info.Mode().Perm()&0o077 != 0 {
			t.Errorf("%s has mode %v", path, info.Mode())
		}
		content, _ := os.ReadFile(path)
		lacks(t, string(content), "Tr0ub4dor", hash, "\x1b")
		return nil
	}))
}

func TestKeyThatOnlyAnsibleHasLeavesAWarning(t *testing.T) {
	t.Parallel()
	r := allInOne(t, 1)
	key := filepath.Join(r.work, "other_key")
	r.Hosts[0].Run(t, "echo '"+r.Run(t, "ssh-keygen -q -t ed25519 -N '' -f "+key+"; cat "+key+".pub")+"' >.ssh/authorized_keys")
	contains(t, r.exits(0, "install", clusterName, "--skip-preflight", "--", "--private-key", "other_key"), "cluster-not-verified", "oc get nodes")
}

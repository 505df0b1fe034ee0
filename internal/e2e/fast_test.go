package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"al.essio.dev/pkg/shellescape"
	"github.com/google/go-cmp/cmp"

	"originate/internal/event"
	"originate/internal/testenv"
	"originate/pinning"
	"originate/pinning/toolchain/toolchaintest"
)

func needMitogen(t testing.TB) {
	if os.Getenv("ORIGINATE_MITOGEN") == "" {
		t.Skip("needs ORIGINATE_MITOGEN to name a clone of Mitogen")
	}
}

// taskOutcomes lists how each task of the newest run ended, host by host.
func (r *rig) taskOutcomes() (outcomes []string) {
	task := ""
	events := r.read(filepath.Join("runs", r.latest().ID(), "events.jsonl"))
	must(r.t, event.NewReader(strings.NewReader(events)).Each(func(e event.Event) {
		if e.Kind == event.Task {
			task = e.Name
		}
		// Several etcd hosts race to create this one file, and which of them find it there already is chance.
		if e.Status == event.Changed && task == "Create a tarball of the etcd ca certs" {
			e.Status = event.OK
		}
		if e.Kind == event.Result {
			outcomes = append(outcomes, fmt.Sprint(e.Host, "|", task, "|", e.Status))
		}
	}))
	host := func(outcome string) string { return strings.Split(outcome, "|")[0] }
	slices.SortStableFunc(outcomes, func(a, b string) int { return strings.Compare(host(a), host(b)) })
	return outcomes
}

func (r *rig) sameOutcomes(want []string) {
	if diff := cmp.Diff(want, r.taskOutcomes()); diff != "" {
		r.t.Errorf("without --fast against with it:\n%s", diff)
	}
}

func TestFastGivesTheSameOutcomesAndIsDroppedOnResume(t *testing.T) {
	t.Parallel()
	r := allInOne(t, 1)
	needMitogen(t)
	r.Hosts[0].Run(t, "touch fail-master")
	r.exits(1, "install", clusterName, "--", "-vvv")
	contains(t, r.read(filepath.Join("runs", r.latest().ID(), "ansible.log")), "ESTABLISH SSH CONNECTION")
	usual := r.taskOutcomes()
	r.exits(1, "install", clusterName, "--fast", "--", "-vvv")
	lacks(t, r.read(filepath.Join("runs", r.latest().ID(), "ansible.log")), "ESTABLISH SSH CONNECTION")
	r.sameOutcomes(usual)

	r.Hosts[0].Run(t, "rm fail-master")
	contains(t, r.exits(0, "install", clusterName, "--resume", "--fast"), "goes without")
	if r.state().Run.Fast {
		t.Error("the resumed run was fast")
	}
}

func TestTuningChangesNoOutcomeOnAnyPinnedAnsible(t *testing.T) {
	onEachPinnedAnsible(t, "testdata/tuning.yml", func(t *testing.T, r *rig, release *pinning.Release) {
		r.edit("ansible.cfg", "[defaults]", "[defaults]\nlog_path = own.log")
		write(t, r.path("group_vars/all.yml"), "kind: other\n")
		write(t, r.path("group_vars/masters.yml"), "kind: master\n")
		deploy := filepath.Join(r.playbooks, release.Entry.Deploy)
		late := filepath.Join(filepath.Dir(deploy), "roles", "late")
		write(t, filepath.Join(late, "filter_plugins", "twice.py"), "class FilterModule(object):\n    def filters(self):\n        return {'twice': lambda n: 2 * n}\n")
		write(t, filepath.Join(late, "tasks", "main.yml"), "- assert: {that: 2 | twice == 4}\n")

		contains(t, r.exits(1, "install", clusterName, "--skip-preflight"), "That was all")
		usual := r.taskOutcomes()
		contains(t, strings.Join(usual, "\n"), r.Hosts[0].Name+"|Everything held|ok", r.Hosts[1].Name+"|Everything held|ok")
		t.Run("fast", func(t *testing.T) {
			r.t = t
			needMitogen(t)
			for _, host := range r.Hosts {
				host.Run(t, "rm -r /etc/ansible/facts.d /tmp/large; rm -f /run/cluster/met")
			}
			must(t, os.RemoveAll(filepath.Join(filepath.Dir(deploy), "fetched")))
			write(t, r.path("own.log"), "")
			out := r.exits(1, "install", clusterName, "--skip-preflight", "--fast", "--", "-vvv")
			contains(t, r.read("own.log"), "That was all")
			lacks(t, r.read("own.log"), "not for the log")
			if tooOld := release.Name == "3.7"; strings.Contains(out, "goes without") != tooOld || r.state().Run.Fast == tooOld {
				t.Errorf("fast is %t on Ansible %s:\n%s", r.state().Run.Fast, release.Ansible, out)
			}
			r.sameOutcomes(usual)
		})
	})
}

// installFastOnItself is the all-in-one lab that runs originate on its only host, which must be prepared first.
func installFastOnItself(t *testing.T, playbooks string) {
	needMitogen(t)
	if _, err := toolchaintest.Cache(t).Mitogen(t.Context()); err != nil {
		t.Fatal(err)
	}
	originate := shellescape.QuoteCommand([]string{"env", "XDG_CACHE_HOME=" + testenv.Cache(t), "ORIGINATE_PLAYBOOKS=" + playbooks, testenv.Binary(t)})
	out := stockMachine(t, playbooks).Run(t, originate+" new lab --all-in-one localhost; "+originate+" install lab --yes --fast; cat lab/inventory.ini; head -n 1 lab/runs/*/events.jsonl")
	contains(t, out, "ansible_connection=local", `"fast":true`, "oc login")
}

func TestFastOverALocalConnection(t *testing.T) {
	t.Parallel()
	installFastOnItself(t, smallPlaybooks(t))
}

func TestRealPlaybooksWithFastOverALocalConnection(t *testing.T) {
	testenv.WholeInstalls(t)
	installFastOnItself(t, toolchaintest.Playbooks(t, pinning.Recommended()))
}

func TestFastWithPasswordsForLoginAndSudo(t *testing.T) {
	t.Parallel()
	needMitogen(t)
	testenv.Program(t, "sshpass")
	const password = "s3cr't pass"
	r := allInOne(t, 1, "--ssh-user", "centos")
	r.Hosts[0].Run(t, `useradd -m -p "$(openssl passwd -6 "`+password+`")" centos; echo 'centos ALL=(ALL) ALL' >/etc/sudoers.d/centos`)
	write(t, r.path("secrets.yml"), fmt.Sprintf("ansible_ssh_pass: %q\nansible_become_pass: %[1]q\n", password))
	out := r.exits(0, "install", clusterName, "--fast", "--", "-vvv")
	if !r.state().Run.Fast {
		t.Error("the run was not fast")
	}
	record := filepath.Join("runs", r.latest().ID())
	lacks(t, out+r.read(filepath.Join(record, "ansible.log"))+r.read(filepath.Join(record, "events.jsonl")), "s3cr")
}

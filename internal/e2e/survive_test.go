package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"al.essio.dev/pkg/shellescape"

	"originate/internal/event"
	"originate/internal/lab"
	"originate/internal/termtest"
	"originate/internal/testenv"
)

const retrying = `"kind":"retry"`

func TestRunOutlivesItsInterface(t *testing.T) {
	for name, signal := range map[string]syscall.Signal{"hang-up": syscall.SIGHUP, "kill -9": syscall.SIGKILL} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := allInOne(t, 1)
			r.Hosts[0].Run(t, "touch hold-firewall hold-etcd")
			first, cmd := r.terminal("install", clusterName)
			first.WaitFor("of 600")
			must(t, lab.Signal(cmd, signal))
			first.ExitStatus()

			// The hold is in the first playbook, so the second starts with nobody watching.
			contains(t, r.exits(1, "install", clusterName), "another run is under way", "originate attach")
			r.Hosts[0].Run(t, "rm hold-firewall")
			r.waitForEvent("Wait for etcd")
			contains(t, r.exits(0, "runs", clusterName), "running")

			second, _ := r.terminal("attach", clusterName)
			contains(t, second.WaitFor("of 600"), "Firewall", "Wait for etcd", "Master Install")
			r.Hosts[0].Run(t, "rm hold-etcd")
			if status := second.ExitStatus(); status != 0 {
				t.Fatalf("attach: exit status %d\n%s", status, second.Screen())
			}
			r.ends(event.Succeeded)
		})
	}
}

// Here originate runs on the cluster's only host, which is the commonest way to lose it.
func TestRunOutlivesTheSSHSessionThatStartedIt(t *testing.T) {
	t.Parallel()
	r := newRig(t, 1)
	host := r.Hosts[0]
	originate := shellescape.QuoteCommand([]string{"env", "XDG_CACHE_HOME=" + testenv.Cache(t), "ORIGINATE_PLAYBOOKS=" + r.playbooks, testenv.Binary(t)})
	host.Run(t, "touch hold-firewall; "+originate+" new lab --all-in-one "+host.Name)
	contains(t, host.Run(t, "cat lab/inventory.ini"), "ansible_connection=local")

	ssh := r.Command("ssh", "-tt", "root@"+host.Name, originate+" install lab")
	term := termtest.Start(t, ssh, 80, 24)
	term.Patience = patience
	term.WaitFor("of 600")
	must(t, lab.Signal(ssh, syscall.SIGKILL))
	term.ExitStatus()
	host.Run(t, "rm hold-firewall")
	contains(t, host.Run(t, originate+" attach lab"), "oc login")
}

func TestKilledRunIsInterruptedAndResumes(t *testing.T) {
	for name, victim := range map[string]string{"ansible": "-o -f 'bin/[a]nsible-playbook'", "supervisor": "-f 'originate [s]upervise'"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := allInOne(t, 1)
			r.Hosts[0].Run(t, "touch hang-master")
			r.exits(0, "install", clusterName, "--detach")
			r.waitUntil("the master's task hangs", func() bool { return strings.Contains(r.Hosts[0].Run(t, "cat phases || true"), "master") })
			r.Run(t, "pkill -KILL "+victim)
			r.ends(event.Interrupted)
			r.waitUntil("Ansible is gone", func() bool { return !strings.Contains(r.processes(), "ansible-playbook") })
			contains(t, r.exits(0, "runs", clusterName), "interrupted")
			contains(t, strings.ToLower(r.exits(1, "attach", clusterName)), "interrupted")

			// A power cut can leave half a line.
			events, err := os.OpenFile(r.latest().EventsPath(), os.O_APPEND|os.O_WRONLY, 0)
			must(t, err)
			_, err = events.WriteString(`{"at":1,"kind":"res`)
			must(t, err)
			must(t, events.Close())

			r.Hosts[0].Run(t, "rm hang-master")
			r.exits(0, "install", clusterName, "--resume")
			if got := r.Hosts[0].Run(t, "cat phases"); got != "etcd\nmaster\nmaster" {
				t.Errorf("phases that ran: %q", got)
			}
		})
	}
}

func TestCtrlCAsksThenStopsEverything(t *testing.T) {
	for name, flags := range map[string][]string{"full screen": nil, "plain": {"--plain"}, "fast": {"--fast"}} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := allInOne(t, 1)
			if name == "fast" {
				needMitogen(r.t)
			}
			r.Hosts[0].Run(t, "touch hang-etcd")
			term, _ := r.terminal(append([]string{"install", clusterName}, flags...)...)
			r.waitForEvent("Set up etcd")
			term.WaitFor("etcd Install")
			term.Send(termtest.CtrlC)
			term.WaitFor("Stop ")
			if !r.latest().Alive() {
				t.Fatal("stopped before the answer")
			}
			term.Send("y", termtest.Enter)
			if status := term.ExitStatus(); status != 130 {
				t.Errorf("exit status %d\n%s", status, term.Screen())
			}
			r.ends(event.Stopped)
			r.waitUntil("Ansible and its ssh are gone", func() bool {
				left := r.processes()
				return !strings.Contains(left, "ansible-playbook") && !strings.Contains(left, "/tmp/originate-")
			})
			if left, _ := filepath.Glob(filepath.Join(r.Home, ".ansible/tmp/*")); left != nil {
				t.Errorf("left behind: %s", left)
			}
		})
	}
}

func TestFullDiskLosesNoEvent(t *testing.T) {
	t.Parallel()
	r := allInOne(t, 1)
	must(t, os.Mkdir(r.path("runs"), 0o700))
	onControl := func(script string) string { return r.Run(t, `cd "`+r.path("runs")+`" && `+script) }
	onControl("mount -t tmpfs -o size=2m tmpfs .")
	r.Hosts[0].Run(t, "touch hold-firewall")
	r.exits(0, "install", clusterName, "--detach")
	r.waitUntil("the run waits", func() bool { return strings.Contains(onControl("cat */events.jsonl"), retrying) })
	before := onControl("cat */events.jsonl; cat /dev/zero >filler 2>/dev/null || true")
	r.Hosts[0].Run(t, "rm hold-firewall")

	contains(t, r.exits(0, "attach", clusterName), "run-disk-full", "oc login")
	after := onControl("cat */events.jsonl")
	if !strings.HasPrefix(after, before) {
		t.Error("earlier events changed")
	}
	for line := range strings.Lines(after + "\n") {
		if !strings.HasPrefix(line, `{"at":`) || !strings.HasSuffix(line, "}\n") {
			t.Errorf("torn line: %s", line)
		}
	}
}

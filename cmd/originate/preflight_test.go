package main

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"originate/internal/lab"
	"originate/internal/termtest"
	"originate/internal/testenv"
	"originate/pinning"
	"originate/pinning/toolchain/toolchaintest"
)

// labCluster writes a cluster folder for all the lab's hosts, with h1 as its master.
func labCluster(t testing.TB, l *lab.Lab) string {
	t.Helper()
	dir := filepath.Join(l.Home, "cluster")
	layout := "--all-in-one h1.example.test"
	if len(l.Hosts) > 1 {
		layout = fmt.Sprintf("--master h1.example.test --node 'h[2:%d].example.test'", len(l.Hosts))
	}
	l.Run(t, fmt.Sprintf("%s new %s --release 3.11 %s --set openshift_master_default_subdomain=apps.example.test", testenv.Binary(t), dir, layout))
	return dir
}

func TestPreflightInATerminalAcceptsKeysAndOffersASmallLab(t *testing.T) {
	l := lab.Start(t, 2)
	dir := labCluster(t, l)
	l.Run(t, "rm ~/.ssh/known_hosts")
	l.Hosts[0].Run(t, "echo 'MemTotal: 7990000 kB' >/var/lib/lab/meminfo")

	term := termtest.Start(t, l.Command(testenv.Binary(t), "preflight", dir), 80, 40)
	if screen := term.WaitFor("Accept their keys?"); !strings.Contains(screen, "h2.example.test  ED25519 SHA256:") || !strings.Contains(screen, "Leftovers") {
		t.Fatalf("no grid or no fingerprint:\n%s", screen)
	}
	term.Send("y", termtest.Enter)
	term.WaitFor("Write them into the inventory?")
	term.Send("y", termtest.Enter)
	term.WaitFor("The hosts are ready.")
	if status := term.ExitStatus(); status != 0 {
		t.Errorf("exit status %d", status)
	}
	l.Run(t, "grep -qx openshift_check_min_host_memory_gb=8 "+dir+"/inventory.ini; "+testenv.Binary(t)+" check "+dir)
}

func TestPreflightDrawsNoGridOnADumbTerminal(t *testing.T) {
	l := lab.Start(t, 1)
	term := termtest.Start(t, l.Command("env", "TERM=dumb", testenv.Binary(t), "preflight", labCluster(t, l)), 80, 24)
	if screen := term.WaitFor("The hosts are ready."); !strings.Contains(screen, "Examining the hosts...") || strings.Contains(screen, "Leftovers") {
		t.Errorf("got:\n%s", screen)
	}
}

func TestPreflightWithoutATerminalAsksNothing(t *testing.T) {
	l := lab.Start(t, 1)
	dir := labCluster(t, l)
	l.Run(t, "rm ~/.ssh/known_hosts")
	if out, err := l.Command(testenv.Binary(t), "preflight", dir).Output(); err == nil || !strings.Contains(string(out), "[host-key-new]") {
		t.Errorf("got %v:\n%s", err, out)
	}
	l.Run(t, "test ! -e ~/.ssh/known_hosts")
	if out := l.Run(t, testenv.Binary(t)+" preflight --json --accept-host-keys "+dir+" 2>/dev/null"); out != "{\n  \"findings\": []\n}" {
		t.Errorf("got %s", out)
	}
}

func TestPreflightAcceptsTheKeysBehindAJumpHostInOneGo(t *testing.T) {
	l := lab.Start(t, 2)
	dir := labCluster(t, l)
	l.Run(t, `rm ~/.ssh/known_hosts; printf '[nodes]\nh1.example.test ansible_ssh_common_args="-o ProxyJump=root@h2.example.test"\n' >>`+dir+"/inventory.ini")
	if out := l.Run(t, testenv.Binary(t)+" preflight --accept-host-keys "+dir+" 2>&1"); strings.Count(out, "new to ssh") != 2 || !strings.HasSuffix(out, "The hosts are ready.") {
		t.Errorf("got:\n%s", out)
	}
}

func TestPreflightStopsAtCtrlC(t *testing.T) {
	l := lab.Start(t, 2)
	dir := labCluster(t, l)
	l.Hosts[1].Run(t, "kill -STOP $(cat /run/sshd.pid)")
	term := termtest.Start(t, l.Command(testenv.Binary(t), "preflight", dir), 80, 24)
	term.WaitFor("1 done")
	term.Send("\x03")
	if status := term.ExitStatus(); status != 130 {
		t.Errorf("exit status %d", status)
	}
	l.Run(t, "! grep -qsx ssh /proc/*/comm")
}

func TestPreflightOnTheHostItself(t *testing.T) {
	host := lab.Start(t, 1).Hosts[0]
	host.Run(t, "rm -r /root/.ssh; systemctl stop NetworkManager; "+testenv.Binary(t)+" new lab --release 3.11 --all-in-one 192.0.2.11")
	out, _ := host.Command(testenv.Binary(t), "preflight", "lab").CombinedOutput()
	if !strings.Contains(string(out), "[networkmanager-inactive]") || !strings.HasSuffix(string(out), "\n1 error\n") {
		t.Errorf("got:\n%s", out)
	}
}

// BenchmarkPreflight times preflight beside upstream's own checks, on the same healthy hosts.
func BenchmarkPreflight(b *testing.B) {
	release := pinning.Recommended()
	playbooks, ansible := toolchaintest.Playbooks(b, release), toolchaintest.Ansible(b, release.Ansible)
	timed := func(b *testing.B, cmd *exec.Cmd) time.Duration {
		start := time.Now()
		if out, err := cmd.CombinedOutput(); err != nil {
			b.Fatalf("%v\n%s", err, out[max(0, len(out)-4000):])
		}
		return time.Since(start)
	}
	for _, hosts := range []int{1, 20} {
		b.Run(fmt.Sprint("hosts=", hosts), func(b *testing.B) {
			var ours, theirs time.Duration
			for b.Loop() {
				l := lab.Start(b, hosts)
				dir := labCluster(b, l)
				ours += timed(b, l.Command(testenv.Binary(b), "preflight", dir))
				upstream := l.Command(ansible.Interpreter, ansible.AnsiblePlaybook, "-i", filepath.Join(dir, "inventory.ini"), release.Entry.PreInstall)
				upstream.Dir = playbooks
				theirs += timed(b, upstream)
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(ours.Seconds()/float64(b.N), "preflight-s")
			b.ReportMetric(theirs.Seconds()/float64(b.N), "upstream-s")
			b.ReportMetric(theirs.Seconds()/ours.Seconds(), "times-faster")
		})
	}
}

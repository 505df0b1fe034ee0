package e2e

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"originate/assets"
	"originate/internal/termtest"
	"originate/pinning"
	"originate/pinning/toolchain/toolchaintest"
)

// upstreamsWay runs the real playbooks as their README says: from the checkout, with its ansible.cfg.
func (r *rig) upstreamsWay(args ...string) *exec.Cmd {
	release := pinning.Recommended()
	inventory := filepath.Join(r.work, "inventory.ini")
	write(r.t, inventory, r.read("inventory.ini"))
	cmd := r.Command(toolchaintest.Ansible(r.t, release.Ansible).AnsiblePlaybook, append([]string{"-i", inventory}, args...)...)
	cmd.Dir = toolchaintest.Playbooks(r.t, release)
	return cmd
}

// watched times an install in a terminal, with the full-screen view.
func (r *rig) watched(flags ...string) time.Duration {
	start := time.Now()
	term, _ := r.terminal(append([]string{"install", clusterName, "--yes"}, flags...)...)
	// Reading the screen at each frame would take processor time from Ansible.
	term.Patience = 30 * time.Minute
	if term.ExitStatus() != 0 {
		r.t.Fatal(term.Screen())
	}
	return time.Since(start)
}

// BenchmarkInstall installs 3.11 on fresh hosts three ways. It takes a quarter of an hour.
func BenchmarkInstall(b *testing.B) {
	for _, hosts := range []int{1, 6} {
		fresh := func(b *testing.B) *rig {
			r := realRig(b, hosts)
			if hosts == 1 {
				r.create("--all-in-one", r.Hosts[0].Name)
			} else {
				r.create("--master", r.Hosts[0].Name, "--infra", r.Hosts[1].Name, "--node", fmt.Sprintf("h[3:%d].example.test", hosts))
			}
			r.exits(0, "pin", clusterName)
			return r
		}
		var outcomes []string
		measure := func(way string, install func(*testing.B, *rig) time.Duration) {
			b.Run(fmt.Sprint("hosts=", hosts, "/", way), func(b *testing.B) {
				for b.Loop() {
					b.ReportMetric(install(b, fresh(b)).Seconds(), "seconds")
				}
				b.ReportMetric(0, "ns/op")
			})
		}
		measure("upstream", func(b *testing.B, r *rig) (took time.Duration) {
			for _, playbook := range pinning.Recommended().Entry.Install() {
				took += timed(b, 0, r.upstreamsWay(playbook))
			}
			return took
		})
		measure("originate", func(_ *testing.B, r *rig) time.Duration {
			defer func() { outcomes = r.taskOutcomes() }()
			return r.watched()
		})
		measure("fast", func(b *testing.B, r *rig) time.Duration {
			needMitogen(r.t)
			took := r.watched("--fast")
			if outcomes != nil {
				r.sameOutcomes(outcomes)
				b.ReportMetric(float64(len(outcomes)), "same-outcomes")
			}
			return took
		})
	}
}

// BenchmarkCallbackAndView runs a playbook of nothing but quick tasks, which makes events as fast as Ansible can.
func BenchmarkCallbackAndView(b *testing.B) {
	r := newRig(b, 1)
	r.create("--all-in-one", r.Hosts[0].Name)
	playbook := filepath.Join(r.playbooks, pinning.Recommended().Entry.Uninstall)
	write(b, playbook, "- hosts: all\n  gather_facts: false\n  tasks:\n"+strings.Repeat("  - command: 'true'\n  - {command: 'true', when: false}\n  - set_fact: {a: b}\n", 300))
	// Both sides get originate's caches, which would otherwise hide the cost. With no supervisor the callback is off.
	must(b, os.CopyFS(r.work, assets.Plugins))
	var with, without []time.Duration
	for b.Loop() {
		for range 5 {
			alone := r.Command(toolchaintest.Ansible(b, pinning.Recommended().Ansible).AnsiblePlaybook, playbook)
			// Like a run, it opens its own connection.
			alone.Dir, alone.Env = r.path(""), append(alone.Env, "ANSIBLE_SSH_CONTROL_PATH_DIR=~/"+fmt.Sprint(len(with)),
				"ANSIBLE_CALLBACK_PLUGINS="+filepath.Join(r.work, "plugins", "callback"))
			without = append(without, timed(b, 0, alone))
			start := time.Now()
			term, _ := r.terminal("uninstall", clusterName, "--confirm", clusterName, "--skip-preflight")
			if term.ExitStatus() != 0 {
				b.Fatal(term.Screen())
			}
			with = append(with, time.Since(start))
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(median(without), "alone-s")
	b.ReportMetric(median(with), "watched-s")
}

// BenchmarkAttach rejoins a live run that has 500,000 events behind it, and then follows it for ten seconds.
func BenchmarkAttach(b *testing.B) {
	r := newRig(b, 1)
	r.create("--all-in-one", r.Hosts[0].Name)
	r.Hosts[0].Run(b, "touch hang-etcd")
	r.exits(0, "install", clusterName, "--detach")
	r.waitForEvent("Set up etcd")
	generate(b, r.latest().EventsPath(), func(out *bufio.Writer) {
		now := time.Now().UnixMilli()
		for i := range 250_000 {
			fmt.Fprintf(out, `{"at":%d,"kind":"task","name":"openshift_node : Task number %d","action":"yum"}`+"\n", now, i)
			fmt.Fprintf(out, `{"at":%d,"kind":"result","host":"h1.example.test","status":"changed"}`+"\n", now)
		}
	})
	for b.Loop() {
		// attach only reads files, so it needs no lab, and its own process can be measured.
		cmd, start := exec.Command(r.binary, "attach", r.path("")), time.Now()
		term := termtest.Start(b, cmd, 80, 24)
		term.WaitFor("number 249999")
		b.ReportMetric(time.Since(start).Seconds()*1000, "first-frame-ms")
		const following = 10 * time.Second
		before := cpuTime(b, cmd.Process.Pid)
		time.Sleep(following)
		b.ReportMetric(100*float64(cpuTime(b, cmd.Process.Pid)-before)/float64(following), "%core")
		term.Send("d")
		term.ExitStatus()
		b.ReportMetric(peakMB(cmd), "peak-MB")
	}
	b.ReportMetric(0, "ns/op")
}

func cpuTime(b *testing.B, pid int) (total time.Duration) {
	threads, err := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/schedstat", pid))
	must(b, err)
	for _, thread := range threads {
		var running time.Duration
		stat, _ := os.ReadFile(thread)
		_, _ = fmt.Sscan(string(stat), &running)
		total += running
	}
	return total
}

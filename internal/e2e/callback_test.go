package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"originate/internal/event"
	"originate/pinning"
	"originate/pinning/toolchain/toolchaintest"
)

// onEachPinnedAnsible gives test a master and a node, with the playbook in place of the release's deploy.
func onEachPinnedAnsible(t *testing.T, path string, test func(*testing.T, *rig, *pinning.Release)) {
	playbook, err := os.ReadFile(path)
	must(t, err)
	for _, name := range []string{"3.7", "3.10", "3.11"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			release, err := pinning.Lookup(name)
			must(t, err)
			toolchaintest.Ansible(t, release.Ansible)
			r := newRig(t, 2)
			r.create("--release", name, "--master", r.Hosts[0].Name, "--node", r.Hosts[1].Name)
			write(t, filepath.Join(r.playbooks, release.Entry.Deploy), string(playbook))
			test(t, r, release)
		})
	}
}

func TestCallbackReportsAlikeOnEveryPinnedAnsible(t *testing.T) {
	onEachPinnedAnsible(t, "testdata/callback.yml", func(t *testing.T, r *rig, _ *pinning.Release) {
		out := r.exits(1, "install", clusterName, "--skip-preflight")
		events := r.read(filepath.Join("runs", r.latest().ID(), "events.jsonl"))
		lacks(t, events, "not for the record")
		contains(t, out, "Each one", "b ist zu groß")
		want := []string{
			"play Health Check Checkpoint Start [h1.example.test h2.example.test]", "phase health",
			"retry 1 of 7 after 0", "retry 2 of 7 after 0", "changed", "ignored", "skipped", "phase_end health",
			"play Größe [h1.example.test]", "phase unheard_of", "failed",
		}
		if diff := cmp.Diff(want, outline(t, events, r.Hosts[0].Name)); diff != "" {
			t.Error(diff)
		}
	})
}

func TestUsersOwnCallbackRunsToo(t *testing.T) {
	t.Parallel()
	r := allInOne(t, 1)
	r.edit("ansible.cfg", "[defaults]", "[defaults]\ncallback_plugins = mine")
	write(t, r.path("mine/greet.py"), `from ansible.plugins.callback import CallbackBase
class CallbackModule(CallbackBase):
    def v2_playbook_on_start(self, playbook):
        print('Greetings from my plugin')
`)
	r.exits(0, "uninstall", clusterName, "--confirm", clusterName, "--skip-preflight")
	contains(t, r.read(filepath.Join("runs", r.latest().ID(), "ansible.log")), "Greetings from my plugin")
	contains(t, r.read(filepath.Join("runs", r.latest().ID(), "events.jsonl")), `"kind":"result"`)
}

// outline words what one host went through in the last playbook, leaving initialization out.
func outline(t *testing.T, events, host string) (lines []string) {
	must(t, event.NewReader(strings.NewReader(events)).Each(func(e event.Event) {
		switch {
		case e.Kind == event.PlaybookStart:
			lines = nil
		case e.Kind == event.Play:
			lines = append(lines, fmt.Sprint("play ", e.Name, " ", e.Hosts))
		case e.Phase != "" && e.Phase != "initialize":
			lines = append(lines, fmt.Sprint(e.Kind, " ", e.Phase))
		case e.Kind == event.Retry && e.Host == host:
			lines = append(lines, fmt.Sprint("retry ", e.Attempt, " of ", e.Retries, " after ", e.Delay))
		case e.Kind == event.Result && e.Host == host && e.Status != event.OK: // a checkpoint may come from another host first
			lines = append(lines, string(e.Status))
		}
	}))
	return lines
}

package e2e

import (
	"bytes"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"originate/internal/event"
	"originate/internal/lab"
	"originate/internal/progress"
	"originate/internal/run"
	"originate/internal/termtest"
	"originate/internal/testenv"
	"originate/pinning"
	"originate/pinning/toolchain/toolchaintest"
)

const (
	// clusterName holds what a shell, Ansible or ssh might take for syntax.
	clusterName   = "it's 100% a, lab"
	adminPassword = "correct horse"
	patience      = 3 * time.Minute
)

// rig is a lab, and a user of the built binary on its control side.
type rig struct {
	*lab.Lab
	t         testing.TB
	work      string
	playbooks string
	binary    string
}

func newRig(t testing.TB, hosts int) *rig {
	t.Helper()
	toolchaintest.Ansible(t, pinning.Recommended().Ansible)
	playbooks := smallPlaybooks(t)
	return &rig{Lab: lab.Start(t, hosts, playbooks), t: t, work: t.TempDir(), playbooks: playbooks, binary: testenv.Binary(t)}
}

// allInOne is a rig whose cluster folder is ready to install on the first host.
func allInOne(t *testing.T, hosts int, flags ...string) *rig {
	t.Helper()
	r := newRig(t, hosts)
	r.create(append([]string{"--release", "3.11", "--all-in-one", r.Hosts[0].Name}, flags...)...)
	return r
}

func (r *rig) create(flags ...string) {
	r.t.Helper()
	cmd := r.command(append([]string{"new", clusterName, "--admin-password-stdin"}, flags...)...)
	cmd.Stdin = strings.NewReader(adminPassword + "\n")
	if out, err := cmd.CombinedOutput(); err != nil {
		r.t.Fatalf("new: %v\n%s", err, out)
	}
}

func (r *rig) command(args ...string) *exec.Cmd {
	cmd := r.Command(r.binary, args...)
	cmd.Dir = r.work
	cmd.Env = append(cmd.Env, "XDG_CACHE_HOME="+testenv.Cache(r.t), "ORIGINATE_PLAYBOOKS="+r.playbooks)
	return cmd
}

// exits runs originate without a terminal, asserts its status, and returns all that it printed.
func (r *rig) exits(status int, args ...string) string {
	r.t.Helper()
	cmd := r.command(args...)
	out, err := cmd.CombinedOutput()
	var exit *exec.ExitError
	if !errors.As(err, &exit) {
		must(r.t, err)
	}
	if got := cmd.ProcessState.ExitCode(); got != status {
		r.t.Fatalf("originate %q: exit status %d, want %d\n%s", args, got, status, out)
	}
	return string(out)
}

func (r *rig) terminal(args ...string) (*termtest.Terminal, *exec.Cmd) {
	cmd := r.command(args...)
	term := termtest.Start(r.t, cmd, 80, 24)
	term.Patience = patience
	return term, cmd
}

func (r *rig) path(name string) string { return filepath.Join(r.work, clusterName, name) }

func (r *rig) read(name string) string {
	r.t.Helper()
	content, err := os.ReadFile(r.path(name))
	must(r.t, err)
	return string(content)
}

func (r *rig) edit(name, old, replacement string) {
	r.t.Helper()
	content := r.read(name)
	contains(r.t, content, old)
	must(r.t, os.WriteFile(r.path(name), []byte(strings.Replace(content, old, replacement, 1)), 0o600))
}

func (r *rig) latest() run.Record {
	r.t.Helper()
	record, err := run.Latest(r.path(""))
	must(r.t, err)
	return record
}

func (r *rig) state() *progress.State {
	r.t.Helper()
	state, err := progress.Load(r.latest())
	must(r.t, err)
	return state
}

func (r *rig) waitUntil(what string, ok func() bool) {
	r.t.Helper()
	for deadline := time.Now().Add(patience); !ok(); time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			r.t.Fatalf("gave up waiting until %s", what)
		}
	}
}

func (r *rig) waitForEvent(part string) {
	r.t.Helper()
	r.waitUntil("the run records "+part, func() bool {
		record, _ := run.Latest(r.path(""))
		events, _ := os.ReadFile(record.EventsPath())
		return bytes.Contains(events, []byte(part))
	})
}

// ends waits for the newest run's supervisor, and asserts the outcome.
func (r *rig) ends(want event.Outcome) *progress.State {
	r.t.Helper()
	r.waitUntil("the supervisor ends", func() bool { return !r.latest().Alive() })
	state := r.state()
	if state.End == nil || state.End.Outcome != want {
		log, _ := os.ReadFile(r.latest().LogPath())
		r.t.Fatalf("the run ended as %+v, want %s\n%s", state.End, want, log[max(0, len(log)-4000):])
	}
	return state
}

// processes lists the command lines on the control side.
func (r *rig) processes() string {
	return r.Run(r.t, `for p in /proc/[0-9]*; do tr '\0' ' ' <$p/cmdline || true; echo; done 2>/dev/null`)
}

func contains(t testing.TB, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Fatalf("missing %q in:\n%s", part, text)
		}
	}
}

func lacks(t testing.TB, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if strings.Contains(text, part) {
			t.Fatalf("found %q in:\n%s", part, text)
		}
	}
}

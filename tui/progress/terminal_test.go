package progress

import (
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"unicode"

	"github.com/gofrs/flock"

	"originate/internal/event"
	"originate/internal/progress/progresstest"
	"originate/internal/run"
	"originate/internal/termtest"
	"originate/internal/testenv"
)

// goingRun is a run whose supervisor the test plays: it holds the lock, and a sleep takes the signal.
type goingRun struct {
	run.Record
	script  *progresstest.Script
	lock    *flock.Flock
	process *exec.Cmd
}

func startRun(t *testing.T) *goingRun {
	t.Helper()
	r := &goingRun{script: retrying(1, 0), process: exec.CommandContext(t.Context(), "sleep", "600")}
	shift := event.Now() - r.script.Now
	for i := range r.script.Events {
		r.script.Events[i].At += shift
	}
	r.script.Now += shift
	r.Record = r.script.Save(t, t.TempDir(), "0001")
	r.lock = flock.New(filepath.Join(r.Dir, "supervisor.pid"))
	must(t, r.process.Start())
	must(t, os.WriteFile(r.lock.Path(), []byte(strconv.Itoa(r.process.Process.Pid)), 0o600))
	must(t, r.lock.Lock())
	t.Cleanup(func() { _, _ = r.lock.Close(), r.process.Wait() })
	return r
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (r *goingRun) finish(t *testing.T, exit int, end event.End) {
	t.Helper()
	file, err := os.OpenFile(r.EventsPath(), os.O_APPEND|os.O_WRONLY, 0)
	must(t, err)
	defer file.Close()
	_, err = file.Write((&progresstest.Script{Now: event.Now()}).Finish(exit, end).Bytes(t))
	must(t, err)
}

func (r *goingRun) attach(t *testing.T, flags ...string) (*termtest.Terminal, *exec.Cmd) {
	t.Helper()
	cmd := exec.Command(testenv.Binary(t), append([]string{"attach", r.Cluster()}, flags...)...)
	term := termtest.Start(t, cmd, 80, 24)
	term.WaitFor("Likely cause")
	return term, cmd
}

// wasLeftAlone ends the stand-in supervisor, and fails if something else had signalled it first.
func (r *goingRun) wasLeftAlone(t *testing.T) {
	t.Helper()
	must(t, r.process.Process.Kill())
	if err := r.process.Wait(); !strings.Contains(err.Error(), "killed") {
		t.Errorf("the supervisor ended by %v", err)
	}
}

func exitsWith(t *testing.T, term *termtest.Terminal, status int, summary string) {
	t.Helper()
	if got := term.ExitStatus(); got != status || !strings.Contains(term.Screen(), summary) {
		t.Errorf("exit status %d, want %d and %q in:\n%s", got, status, summary, term.Screen())
	}
	if out := term.Output(); strings.LastIndex(out, "\x1b[?1049h") > strings.LastIndex(out, "\x1b[?1049l") {
		t.Error("the terminal was left on the alternate screen")
	}
}

func TestLeavingKeepsTheRunGoing(t *testing.T) {
	r := startRun(t)
	term, _ := r.attach(t)
	term.Send("d")
	exitsWith(t, term, 0, "Rejoin it with: originate attach")
	for _, signal := range []os.Signal{syscall.SIGHUP, syscall.SIGTERM} {
		term, cmd := r.attach(t)
		must(t, cmd.Process.Signal(signal))
		exitsWith(t, term, 130, "goes on without this terminal")
	}
	term, _ = r.attach(t, "--plain")
	term.Send(termtest.CtrlC)
	exitsWith(t, term, 130, "The run goes on.")
	r.wasLeftAlone(t)
}

func TestStopWaitsForTheRunToEnd(t *testing.T) {
	r := startRun(t)
	term, _ := r.attach(t)
	term.Send(termtest.CtrlC)
	term.WaitFor("Stop the run?")
	term.Send("y")
	if err := r.process.Wait(); !strings.Contains(err.Error(), "terminated") {
		t.Fatalf("the supervisor ended by %v", err)
	}
	term.WaitFor("Stopping")
	r.finish(t, -1, event.End{Outcome: event.Stopped})
	exitsWith(t, term, 130, "The install was stopped after")
}

func TestSuccessLeavesTheAddressOnTheScreen(t *testing.T) {
	r := startRun(t)
	term, _ := r.attach(t)
	r.finish(t, 0, event.End{Outcome: event.Succeeded, Access: &event.Access{Console: "https://h1.example.test:8443/console"}})
	exitsWith(t, term, 0, "https://h1.example.test:8443/console")
}

func TestSupervisorThatDiesIsSeen(t *testing.T) {
	r := startRun(t)
	term, _ := r.attach(t)
	must(t, r.lock.Close())
	term.WaitFor("The install was interrupted")
	term.Send("q")
	exitsWith(t, term, 1, "in Master Install")
}

func TestReplayOnAPlainTerminal(t *testing.T) {
	record := failed(1, 0).Save(t, t.TempDir(), "0001")
	cmd := exec.Command(testenv.Binary(t), "replay", record.Dir, "--speed", "1")
	term := termtest.Start(t, cmd, 80, 24, "LC_ALL=C", "NO_COLOR=1")
	term.WaitFor("A replay of run 0001")
	term.Send(" ")
	term.WaitFor("paused")
	term.Send(" ", "++++++++++")
	term.WaitFor("The install failed after")
	term.Send("q")
	exitsWith(t, term, 0, "connection refused")
	if out := term.Output(); strings.ContainsFunc(out, func(r rune) bool { return r > unicode.MaxASCII }) || strings.Contains(out, "38;5;") {
		t.Errorf("colour or UTF-8 in %q", out)
	}
}

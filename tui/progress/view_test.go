package progress

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/charmbracelet/x/ansi"
	"github.com/google/go-cmp/cmp"

	"originate/internal/event"
	"originate/internal/finding"
	"originate/internal/progress"
	"originate/internal/progress/progresstest"
	"originate/internal/run"
)

var cause = finding.Finding{
	ID: "etcd-wrong-interface", Severity: finding.Error, Host: "h1.example.test",
	Message:  "etcd listens on 192.0.2.11, but the API server looks for it on 198.51.100.11",
	Fix:      "Set etcd_ip on the host's line, then uninstall and install again.",
	Evidence: []string{"dial tcp 198.51.100.11:2379: connect: connection refused"},
}

// inMaster is an install that has reached its third phase.
func inMaster(hosts, morePhases int) *progresstest.Script {
	names := make([]string, hosts)
	for i := range names {
		names[i] = fmt.Sprintf("h%d.example.test", i+1)
	}
	phases := []event.Phase{
		progresstest.Phase("Initialization", 30*time.Second), progresstest.Phase("Node Bootstrap Preparation", 6*time.Minute),
		progresstest.Phase("Master Install", 6*time.Minute), progresstest.Phase("Node Join", time.Minute),
	}
	for i := range morePhases {
		phases = append(phases, progresstest.Phase(fmt.Sprintf("Component %d Install", i+1), time.Minute))
	}
	script := progresstest.Install(names, phases...).Pass("Initialization", 26*time.Second).
		Pass("Node Bootstrap Preparation", 370*time.Second).Start("Master Install").Task("etcd : Install openssl", "yum").Wait(9 * time.Second)
	for _, name := range names {
		script.Result(name, event.Changed, "")
	}
	return script
}

func retrying(hosts, morePhases int) *progresstest.Script {
	return inMaster(hosts, morePhases).Task("openshift_control_plane : Wait for all control plane pods to come up and become ready", "oc_obj").
		Retry("h1.example.test", 14, 5*time.Second).Add(event.Event{Kind: event.Hint, Findings: finding.List{cause}})
}

func failed(hosts, morePhases int) *progresstest.Script {
	cause := cause
	cause.Evidence = append([]string{"phase: Master Install", "Control plane pods didn't come up"}, cause.Evidence...)
	return retrying(hosts, morePhases).Result("h1.example.test", event.Failed, "Control plane pods didn't come up\n\n\tconnection refused").
		Finish(2, event.End{Outcome: event.RunFailed, Resumable: true, Findings: finding.List{cause}})
}

func succeeded() *progresstest.Script {
	access := &event.Access{Console: "https://h1.example.test:8443/console", Login: "oc login -u admin https://h1.example.test:8443"}
	return inMaster(1, 1).Complete("Master Install").Pass("Node Join", time.Minute).Finish(0, event.End{Outcome: event.Succeeded, Access: access})
}

func live(script *progresstest.Script) subject {
	return subject{state: script.Fold(nil), record: &run.Record{Dir: "my lab/runs/0001"}}
}

func open(script *progresstest.Script, width, height int, keys ...string) *model {
	m := newModel(live(script))
	m.width, m.height = width, height
	for _, key := range keys {
		m.press(key)
	}
	return m
}

func screen(m *model) string {
	rows := strings.Split(ansi.Strip(m.View().Content), "\n")
	for i := range rows {
		rows[i] = strings.TrimRight(rows[i], " ")
	}
	return strings.Join(rows, "\n") + "\n"
}

func plain(t *testing.T, script *progresstest.Script) string {
	t.Helper()
	s := live(script)
	s.state, s.feed = progress.New(nil), progress.Tail(bytes.NewReader(script.Bytes(t)), func() bool { return false })
	var out strings.Builder
	if err := followPlainly(t.Context(), s, &out, false); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func golden(t *testing.T, name, got string) {
	t.Helper()
	path := filepath.Join("testdata", name+".golden")
	if os.Getenv("ORIGINATE_TEST_UPDATE") != "" {
		if err := os.WriteFile(path, []byte(got), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	want, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(string(want), got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", name, diff)
	}
}

func TestGoldenViews(t *testing.T) {
	t.Setenv("LC_ALL", "C.UTF-8")
	for name, m := range map[string]*model{
		"retry":     open(retrying(1, 0), 80, 24),
		"silence":   open(inMaster(3, 9).Task("Install node packages", "yum").Result("h2.example.test", event.OK, "").Wait(130*time.Second), 140, 40),
		"crowded":   open(retrying(1000, 26), 80, 24, "ctrl+c"),
		"casualty":  open(inMaster(3, 0).Result("localhost", event.Skipped, "").Task("Start the node", "systemd").Result("h3.example.test", event.Unreachable, "Connection timed out"), 80, 24),
		"hosts":     open(retrying(1000, 26), 80, 24, "h", "end"),
		"causes":    open(retrying(1, 0), 80, 24, "c"),
		"log":       open(failed(1, 0), 80, 24, "l"),
		"failed":    open(failed(3, 0), 80, 24),
		"succeeded": open(succeeded(), 80, 24),
	} {
		golden(t, name, screen(m))
	}
	golden(t, "plain-failed", ansi.Strip(plain(t, failed(3, 0))))
	golden(t, "plain-interrupted", ansi.Strip(plain(t, inMaster(1, 0).Task("Pre-pull image", "command").Wait(time.Minute).Task("Next", ""))))
}

var everyPage = [][]string{nil, {"ctrl+c"}, {"l"}, {"l", "pgup", "up"}, {"h", "pgdown"}, {"c", "down"}, {"end"}}

func TestEveryPageFitsEveryWindow(t *testing.T) {
	t.Setenv("LC_ALL", "C.UTF-8")
	for _, script := range []*progresstest.Script{{}, progresstest.Install(nil), retrying(1000, 26), failed(40, 26), succeeded()} {
		for _, size := range [][2]int{{0, 0}, {1, 1}, {12, 5}, {40, 10}, {80, 24}, {300, 90}} {
			for _, keys := range everyPage {
				view := open(script, size[0], size[1], keys...).View().Content
				rows := strings.Split(view, "\n")
				if len(rows) != max(size[1], 1) {
					t.Fatalf("%v %v: %d rows", size, keys, len(rows))
				}
				for _, row := range rows {
					if ansi.StringWidth(row) > max(size[0], 1) {
						t.Fatalf("%v %v: too wide: %q", size, keys, row)
					}
				}
			}
		}
	}
}

func TestRunningPhaseIsAlwaysInSight(t *testing.T) {
	script := inMaster(1000, 26)
	for _, phase := range script.Events[0].Run.Phases[3:] {
		script.Start(phase.Key).Task("Wait for it", "").Retry("h7.example.test", 9, 5*time.Second)
		got := screen(open(script, 80, 24))
		for _, want := range []string{phase.Title + " ", "Wait for it", "retry 9 of 60", "1000 hosts:", "ctrl+c stop"} {
			if !strings.Contains(got, want) {
				t.Fatalf("no %q in:\n%s", want, got)
			}
		}
		script.Complete(phase.Key)
	}
}

func TestTextFromARunCannotDriveTheTerminal(t *testing.T) {
	t.Setenv("LC_ALL", "C.UTF-8")
	const evil = "a\x1b]0;title\a\x1b[2J\x1b[41m\r\b\u009b2J\u202eb"
	findings := finding.List{{ID: evil, Severity: evil, File: evil, Host: evil, Message: evil, Why: evil, Fix: evil, Evidence: []string{evil}}}
	script := progresstest.Install([]string{evil, "other"}, progresstest.Phase(evil, time.Minute))
	script.Events[0].Run.Release = evil
	script.Add(event.Event{Kind: event.PlaybookStart, Name: evil}).Pass(evil+"2", 0).Start(evil).Add(event.Event{Kind: event.Play, Name: evil}).
		Task(evil+" : "+evil, evil).Result("other", evil, evil).Add(event.Event{Kind: event.Hint, Findings: findings}).
		Add(event.Event{Kind: event.Retry, Host: evil, Item: evil, Message: evil}).Wait(time.Minute)

	var shown []string
	look := func() {
		for _, keys := range everyPage {
			shown = append(shown, open(script, 140, 40, keys...).View().Content)
		}
		shown = append(append(shown, plain(t, script)), live(script).summary(80)...)
	}
	look()
	script.Add(event.Event{Kind: event.Result, Host: evil, Status: event.Failed, Item: evil, Message: evil}).
		Finish(2, event.End{Outcome: event.RunFailed, Reason: evil, Findings: findings, Access: &event.Access{Console: evil, Login: evil}})
	look()
	for _, out := range shown {
		if strings.ContainsAny(out, "\a\r\b\u009b\u202e") || strings.Contains(out, "[2J") || strings.Contains(out, "[41m") {
			t.Fatalf("reached the terminal: %q", out)
		}
	}
}

func BenchmarkFrame(b *testing.B) {
	for name, keys := range map[string][]string{"overview": nil, "hosts": {"h"}, "log": {"l"}} {
		b.Run(name, func(b *testing.B) {
			m := open(retrying(1000, 26), 140, 40, keys...)
			for b.Loop() {
				m.View()
			}
		})
	}
}

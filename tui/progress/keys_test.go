package progress

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"

	"originate/internal/event"
)

func quits(cmd tea.Cmd) bool { return cmd != nil && cmd() == tea.Quit() }

func TestOnlyYStopsTheRun(t *testing.T) {
	stops := 0
	m := open(retrying(1, 0), 80, 24)
	m.stop = func() error { stops++; return nil }
	for _, key := range []string{"y", "ctrl+c", "ctrl+c", "q", "enter", "y", "ctrl+c", "n", "r"} {
		if cmd := m.press(key); cmd != nil {
			t.Fatalf("%s did something", key)
		}
	}
	m.press("ctrl+c")
	if quits(m.press("y")) || stops != 1 || !strings.Contains(screen(m), "Stopping") {
		t.Fatalf("after y, %d stops and:\n%s", stops, screen(m))
	}
	end := event.Event{Kind: event.RunEnd, End: &event.End{Outcome: event.Stopped}}
	if !quits(m.take(polled{events: []event.Event{end}})) || m.ending() != Stopped {
		t.Errorf("the view stays after the run has stopped, as %s", m.ending())
	}
}

func TestStopThatFailsIsShown(t *testing.T) {
	m := open(retrying(1, 0), 80, 24, "ctrl+c")
	m.stop = func() error { return errors.New("operation not permitted") }
	m.Update(m.press("y")())
	if got := screen(m); !strings.Contains(got, "Could not stop the run: operation not permitted") || m.ending() != Detached {
		t.Errorf("%s:\n%s", m.ending(), got)
	}
}

func TestResumeIsOfferedOnlyWhereItWorks(t *testing.T) {
	if m := open(failed(1, 0), 80, 24); !quits(m.press("r")) || !m.resume {
		t.Error("r does not resume a resumable run")
	}
	m := open(inMaster(1, 0).Finish(2, event.End{Outcome: event.RunFailed}), 80, 24)
	if m.press("r") != nil || strings.Contains(screen(m), "resume") {
		t.Errorf("resume is offered:\n%s", screen(m))
	}
}

func TestViewClosesByItselfOnlyOnSuccess(t *testing.T) {
	for _, c := range []struct {
		outcome event.Outcome
		keys    []string
		want    bool
	}{{event.Succeeded, nil, true}, {event.Succeeded, []string{"l"}, false}, {event.RunFailed, nil, false}, {event.Interrupted, nil, false}} {
		events := inMaster(1, 0).Finish(0, event.End{Outcome: c.outcome}).Events
		if got := quits(open(inMaster(1, 0), 80, 24, c.keys...).take(polled{events: events[len(events)-2:]})); got != c.want {
			t.Errorf("%s after %v: closes is %t", c.outcome, c.keys, got)
		}
	}
}

func TestLogHoldsItsPlaceUntilScrolledToTheEnd(t *testing.T) {
	m := open(inMaster(1, 0), 80, 24, "l")
	tasks := 0
	grow := func(n int) {
		for range n {
			tasks++
			m.state.Apply(event.Event{Kind: event.Task, Name: fmt.Sprintf("task %d.", tasks)})
			m.state.Apply(event.Event{Kind: event.Result, Host: "h", Status: event.Ignored, Message: "one\ntwo"})
		}
	}
	shows := func(want string) {
		t.Helper()
		if !strings.Contains(screen(m), want) {
			t.Fatalf("no %q in:\n%s", want, screen(m))
		}
	}
	grow(100)
	shows("task 100.")
	m.press("pgup")
	held := screen(m)
	grow(100)
	m.press("up")
	m.press("down")
	if screen(m) != held {
		t.Fatalf("moved from:\n%s\nto:\n%s", held, screen(m))
	}
	m.press("home")
	shows("PLAYBOOK deploy_cluster.yml")
	grow(6000)
	shows("earlier lines are in the run's ansible.log")
	m.press("end")
	grow(1)
	shows("task 6201.")
}

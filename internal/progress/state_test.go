package progress_test

import (
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"originate/internal/event"
	"originate/internal/progress"
	"originate/internal/progress/progresstest"
)

var (
	success = event.End{Outcome: event.Succeeded, Access: &event.Access{Login: "oc login"}}
	failure = event.End{Outcome: event.RunFailed}
)

// install expects 10 minutes: a tenth, a half and two fifths.
func install() *progresstest.Script {
	return progresstest.Install([]string{"m", "n"},
		progresstest.Phase("init", time.Minute), progresstest.Phase("master", 5*time.Minute), progresstest.Phase("hosted", 4*time.Minute))
}

func same[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func TestPhases(t *testing.T) {
	type row struct {
		Title string
		State progress.PhaseState
		Took  time.Duration
	}
	resumed := install()
	resumed.Events[0].Run.Phases[1].Done = true
	const s = time.Second
	for name, c := range map[string]struct {
		script *progresstest.Script
		want   []row
	}{
		"all are listed from the start": {install().Start("init").Wait(9 * s),
			[]row{{"init", progress.Running, 9 * s}, {"master", progress.Pending, 0}, {"hosted", progress.Pending, 0}}},
		"one is passed over": {install().Pass("init", s).Start("hosted"),
			[]row{{"init", progress.Done, s}, {"master", progress.Skipped, 0}, {"hosted", progress.Running, 0}}},
		"one was not expected": {install().Pass("init", s).Pass("nfs", 2*s),
			[]row{{"init", progress.Done, s}, {"nfs", progress.Done, 2 * s}, {"master", progress.Pending, 0}, {"hosted", progress.Pending, 0}}},
		"an end with no start": {install().Wait(7 * s).Complete("init"),
			[]row{{"init", progress.Done, 7 * s}, {"master", progress.Pending, 0}, {"hosted", progress.Pending, 0}}},
		"a failure": {install().Pass("init", s).Start("master").Wait(3*s).Finish(2, failure).Wait(time.Hour),
			[]row{{"init", progress.Done, s}, {"master", progress.Failed, 3 * s}, {"hosted", progress.NotReached, 0}}},
		"the others go on from a failed host": {install().Start("init").Task("t", "").Result("m", event.Failed, "no").Pass("master", s).Finish(2, failure),
			[]row{{"init", progress.Failed, 0}, {"master", progress.Done, s}, {"hosted", progress.NotReached, 0}}},
		"a stop is no failure": {install().Start("init").Finish(-1, event.End{Outcome: event.Stopped}),
			[]row{{"init", progress.Unfinished, 0}, {"master", progress.NotReached, 0}, {"hosted", progress.NotReached, 0}}},
		"a resumed run": {resumed.Pass("init", s).Start("hosted"),
			[]row{{"init", progress.Done, s}, {"master", progress.DoneEarlier, 0}, {"hosted", progress.Running, 0}}},
	} {
		state := c.script.Fold(nil)
		var got []row
		for _, p := range state.Phases {
			got = append(got, row{p.Title, p.State, state.Took(p)})
		}
		same(t, name, got, c.want)
	}
}

func TestSuccessNeedsEveryPlaybookAndTheVerdict(t *testing.T) {
	done := func() *progresstest.Script { return install().Pass("init", 0).Pass("master", 0).Pass("hosted", 0) }
	for name, script := range map[string]*progresstest.Script{
		"no verdict yet":     done().Add(event.Event{Kind: event.PlaybookEnd}),
		"not verified":       done().Finish(0, failure),
		"a bad exit":         done().Finish(2, success),
		"an earlier bad one": done().Add(event.Event{Kind: event.PlaybookEnd, Exit: 4}).Add(event.Event{Kind: event.PlaybookStart}).Finish(0, success),
		"no exit recorded":   done().Add(event.Event{Kind: event.RunEnd, End: &success}),
		"unknown outcome":    done().Finish(0, event.End{Outcome: "splendid"}),
		"a second verdict":   done().Finish(0, failure).Finish(0, success),
	} {
		if s := script.Fold(nil); s.Succeeded() || s.Fraction() >= 1 || s.End != nil && s.End.Access != nil {
			t.Errorf("%s: shown as a success: %+v, %v", name, s.End, s.Fraction())
		}
	}
	if s := done().Finish(0, success).Fold(nil); !s.Succeeded() || s.Fraction() != 1 {
		t.Errorf("a success is shown as %+v, %v", s.End, s.Fraction())
	}
}

func TestFailures(t *testing.T) {
	type row struct {
		Phase, Task, Message string
		Hosts                []string
	}
	task := func() *progresstest.Script { return install().Start("master").Task("role : wait", "uri") }
	item := event.Event{Kind: event.Result, Host: "m", Status: event.Failed, Item: "api", Message: "refused"}
	for name, c := range map[string]struct {
		script *progresstest.Script
		want   []row
	}{
		"alike on two hosts": {task().Result("n", event.Failed, "no").Result("m", event.Failed, "no"),
			[]row{{"master", "wait", "no", []string{"m", "n"}}}},
		"earliest first": {task().Result("n", event.Unreachable, "ssh").Task("next", "").Result("m", event.Failed, "no"),
			[]row{{"master", "wait", "ssh", []string{"n"}}, {"master", "next", "no", []string{"m"}}}},
		"the item, not the summary": {task().Add(item).Result("m", event.Failed, "One or more items failed"),
			[]row{{"master", "wait", "refused", []string{"m"}}}},
		"cleaning up is no rescue": {task().Result("m", event.Failed, "no").Task("remove temp", "").Result("m", event.OK, ""),
			[]row{{"master", "wait", "no", []string{"m"}}}},
		"ignored": {task().Add(item).Result("m", event.Ignored, "no"), nil},
		"rescued": {task().Result("m", event.Failed, "no").Play("m").Task("next", "").Result("m", event.Skipped, ""), nil},
	} {
		var got []row
		for _, f := range c.script.Finish(2, failure).Fold(nil).Failures() {
			got = append(got, row{f.Phase, f.Task.Name, f.Message, f.Hosts})
		}
		same(t, name, got, c.want)
	}
}

func TestActivities(t *testing.T) {
	hosts := []string{"idle", "working", "retrying", "waiting", "failed", "unreachable"}
	s := progresstest.Install(hosts).Play(hosts[1:]...).Task("t", "").Retry("retrying", 1, 0).
		Result("waiting", event.OK, "").Result("failed", event.Failed, "").Result("unreachable", event.Unreachable, "").Fold(nil)
	for _, host := range s.Hosts {
		same(t, "activity", string(s.Activity(host)), host.Name)
	}
}

func TestUnnamedTaskIsCalledAfterItsPlay(t *testing.T) {
	for module, want := range map[string]string{"fail": "Configure hosts (a check)", "command": "Configure hosts (command)"} {
		if got := install().Play("m").Task("a_role : "+module, module).Fold(nil).Task.Name; got != want {
			t.Errorf("an unnamed %s task is shown as %q", module, got)
		}
	}
}

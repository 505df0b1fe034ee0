package progress_test

import (
	"testing"
	"time"

	"originate/internal/event"
	"originate/internal/finding"
	"originate/internal/progress"
	"originate/internal/progress/progresstest"
)

func waiting(name, module string) *progresstest.Script {
	return install().Start("master").Task(name, module)
}

func TestRetrySaysWhenItGivesUp(t *testing.T) {
	nextItem := event.Event{Kind: event.Retry, Host: "m", Item: "api", Attempt: 1, Retries: 60, Delay: 5}
	for want, script := range map[string]*progresstest.Script{
		"retry 1 of 60, gives up in 5:00":   waiting("t", "").Retry("m", 1, time.Second),
		"retry 14 of 60, gives up in 3:52":  waiting("t", "").Retry("m", 14, 5*time.Second).Wait(3 * time.Second),
		"retry 11 of 60, gives up in 25:00": waiting("t", "").Retry("m", 11, 30*time.Second),
		"retry 1 of 60, gives up in 4:59":   waiting("t", "").Retry("m", 60, time.Minute).Add(nextItem).Wait(time.Second),
		"retry 60 of 60, about to give up":  waiting("t", "").Retry("m", 60, 5*time.Second).Wait(time.Minute),
	} {
		retries := script.Fold(nil).Retries()
		if len(retries) != 1 || retries[0].String() != want {
			t.Errorf("got %v, want %s", retries, want)
		}
	}
	if over := waiting("t", "").Retry("m", 3, 0).Result("m", event.OK, "").Fold(nil).Retries(); over != nil {
		t.Errorf("still retrying after a result: %v", over)
	}
}

func TestSilence(t *testing.T) {
	const long = 2 * time.Minute
	once := event.Event{Kind: event.Task, Name: "Run it", Action: "shell", Hosts: []string{"m"}}
	hint := event.Event{Kind: event.Hint}
	for name, c := range map[string]struct {
		script *progresstest.Script
		want   progress.Silence
	}{
		"too short": {waiting("t", "yum").Wait(progress.Patience - time.Second), progress.Silence{}},
		"by module": {waiting("Install pod tools", "yum").Wait(time.Minute).Result("m", event.OK, "").Wait(long),
			progress.Silence{For: long, Hosts: []string{"n"}, WaitingFor: "packages to download and install"}},
		"by name, through a hint": {waiting("node : Check status of node image pre-pull", "async_status").Wait(long).Add(hint),
			progress.Silence{For: long, Hosts: []string{"m", "n"}, WaitingFor: "a container image to download"}},
		"run once": {install().Start("init").Add(once).Wait(long),
			progress.Silence{For: long, Hosts: []string{"m"}, WaitingFor: "a command on the host to finish"}},
		"retries are not silence": {waiting("t", "").Result("n", event.OK, "").Retry("m", 24, 5*time.Second), progress.Silence{}},
		"nor do they hide it": {waiting("t", "oc_obj").Retry("m", 24, 5*time.Second),
			progress.Silence{For: long, Hosts: []string{"n"}, WaitingFor: "the cluster's API to answer"}},
		"an attempt that hangs": {waiting("t", "").Result("n", event.OK, "").Retry("m", 2, time.Minute).Wait(long),
			progress.Silence{For: long, Hosts: []string{"m"}, WaitingFor: "the host to finish the task"}},
		"between tasks": {install().Wait(long), progress.Silence{For: long, WaitingFor: "Ansible to work out its next task"}},
		"over":          {waiting("t", "").Finish(2, failure).Wait(long), progress.Silence{}},
	} {
		got, silent := c.script.Fold(nil).Silence()
		same(t, name, got, c.want)
		same(t, name, silent, c.want.For > 0)
	}
}

func TestHintsLastAsLongAsTheirTask(t *testing.T) {
	hints := finding.List{{ID: "no-etcd"}}
	script := waiting("t", "").Add(event.Event{Kind: event.Hint, Findings: hints}).Retry("m", 2, time.Second)
	same(t, "during the wait", script.Fold(nil).Hints, hints)
	same(t, "after it", script.Task("next", "").Fold(nil).Hints, nil)
}

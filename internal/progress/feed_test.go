package progress_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"originate/internal/event"
	"originate/internal/progress"
	"originate/internal/run"
)

func drain(t *testing.T, feed progress.Feed, state *progress.State) {
	t.Helper()
	if err := progress.Drain(feed, state.Apply); err != nil {
		t.Fatal(err)
	}
}

func TestRunWithoutSupervisorOrVerdictIsInterrupted(t *testing.T) {
	file, alive := bytes.NewBuffer(install().Pass("init", time.Minute).Start("master").Bytes(t)), true
	file.WriteString(`{"at":1,"kind":"end","end":{"outcome":"succ`)
	feed, state := progress.Tail(file, func() bool { return alive }), progress.New(nil)
	drain(t, feed, state)
	same(t, "verdict while alive", state.End, nil)
	state.Tick(feed.Now())
	alive = false
	drain(t, feed, state)
	same(t, "outcome", state.End.Outcome, event.Interrupted)
	same(t, "resumable", state.End.Resumable, true)
	same(t, "elapsed", state.Elapsed(), time.Minute)
}

func TestVerdictWrittenWhileLookingIsNotMissed(t *testing.T) {
	whole := install().Finish(0, success).Bytes(t)
	file, state := bytes.NewBuffer(bytes.Clone(whole[:len(whole)-9])), progress.New(nil)
	drain(t, progress.Tail(file, func() bool { file.Write(whole[len(whole)-9:]); return false }), state)
	same(t, "outcome", state.End.Outcome, event.Succeeded)
}

func TestPlaybackKeepsThePace(t *testing.T) {
	recording := install().Pass("init", time.Minute).Pass("master", time.Minute).Finish(0, success).Bytes(t)
	synctest.Test(t, func(t *testing.T) {
		playback, state := progress.Play(bytes.NewReader(recording), 10), progress.New(nil)
		after := func(d, want time.Duration) {
			t.Helper()
			time.Sleep(d)
			drain(t, playback, state)
			state.Tick(playback.Now())
			same(t, "elapsed", state.Elapsed(), want)
		}
		after(time.Hour, 0)
		after(3*time.Second, 30*time.Second)
		playback.SetPace(10, true)
		after(time.Hour, 30*time.Second)
		playback.SetPace(20, false)
		after(2*time.Second, 70*time.Second)
		same(t, "phase", state.Phases[1].State, progress.Running)
		after(time.Hour, 2*time.Minute)
		same(t, "success", state.Succeeded(), true)
	})
}

func TestLogKeepsTheNewestAndOmitsWhatWasSkipped(t *testing.T) {
	script := install().Start("init")
	for i := range 20_000 {
		script.Task(fmt.Sprint("task ", i), "").Result("m", event.OK, "").Play("m").Task("unused", "").Result("m", event.Skipped, "")
	}
	log := script.Play("m").Task("last", "").Result("m", event.Failed, "begin"+strings.Repeat("é", 5000)+"end").Fold(nil).Log
	first, end := log.Span()
	same(t, "entries", end-first, 10_000)
	same(t, "newest", []string{log.At(end - 5).Text, log.At(end - 3).Text, log.At(end - 2).Text}, []string{"task 19999", "Configure hosts", "last"})
	if m := log.At(end - 1).Text; len(m) > 1100 || !strings.HasPrefix(m, "begin") || !strings.HasSuffix(m, "end") {
		t.Errorf("a long message is kept as %q", m)
	}
}

// BenchmarkAttach does what attach does before its first frame, after five runs as long as this one.
func BenchmarkAttach(b *testing.B) {
	script, cluster := install().Start("master"), b.TempDir()
	for len(script.Events) < 500_000 {
		script.Task("openshift_node : Install node, clients, and conntrack packages", "yum").Result("m", event.OK, "").Result("n", event.Changed, "")
	}
	var record run.Record
	for id := range 6 {
		record = script.Save(b, cluster, fmt.Sprint(id))
	}
	for b.Loop() {
		progress.Learn(record)
		if _, err := progress.Load(record); err != nil {
			b.Fatal(err)
		}
	}
}

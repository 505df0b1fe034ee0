package progress_test

import (
	"bytes"
	"compress/gzip"
	"io"
	"regexp"
	"strings"
	"testing"

	"originate/assets"
	"originate/internal/event"
	"originate/internal/progress"
)

func demo(t *testing.T) []byte {
	t.Helper()
	unzipped, err := gzip.NewReader(strings.NewReader(assets.Demo))
	if err != nil {
		t.Fatal(err)
	}
	events, err := io.ReadAll(unzipped)
	if err != nil {
		t.Fatal(err)
	}
	return events
}

func TestRealRunFoldsToASuccess(t *testing.T) {
	recording, state, before, read := demo(t), progress.New(nil), 0.0, 0
	err := event.NewReader(bytes.NewReader(recording)).Each(func(e event.Event) {
		read++
		state.Apply(e)
		state.Tick(e.At)
		if now := state.Fraction(); now < before || (now == 1) != (e.Kind == event.RunEnd) {
			t.Fatalf("the bar went from %v to %v at %+v", before, now, e)
		}
		before = state.Fraction()
	})
	same(t, "error", err, nil)
	same(t, "events read", read, bytes.Count(recording, []byte("\n")))
	same(t, "success", state.Succeeded(), true)
	same(t, "failures", len(state.Failures()), 0)
	same(t, "phases", len(state.Phases), len(state.Run.Phases))
	for _, p := range state.Phases {
		same(t, p.Title, p.State, progress.Done)
	}
}

func TestRealRunCutAnywhereIsInterrupted(t *testing.T) {
	recording := demo(t)
	for cut := len(recording) - 1; cut > 0; cut -= len(recording) / 23 {
		state := progress.New(nil)
		drain(t, progress.Tail(bytes.NewReader(recording[:cut]), func() bool { return false }), state)
		same(t, "outcome", state.End.Outcome, event.Interrupted)
	}
}

func TestRecordingNamesNoFolderOfTheMachineThatMadeIt(t *testing.T) {
	if path := regexp.MustCompile(`/(home|Users|tmp)/\w*|\.cache/`).Find(demo(t)); path != nil {
		t.Errorf("the recording holds %s", path)
	}
}

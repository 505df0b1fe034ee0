package progress_test

import (
	"math/rand/v2"
	"testing"
	"time"

	"originate/internal/event"
	"originate/internal/progress"
	"originate/internal/progress/progresstest"
)

func TestBarIsWeightedByPhase(t *testing.T) {
	same(t, "after a tenth", install().Pass("init", time.Minute).Fold(nil).Fraction(), 0.1)
	same(t, "halfway through a half", install().Pass("init", time.Minute).Start("master").Wait(150*time.Second).Fold(nil).Fraction(), 0.35)
	if stuck := install().Start("init").Wait(24 * time.Hour).Fold(nil).Fraction(); stuck >= 0.1 {
		t.Errorf("a phase that hangs filled the bar to %v", stuck)
	}
}

func TestBarNeverGoesBackwards(t *testing.T) {
	keys := []string{"init", "master", "hosted", "surprise"}
	for seed := range uint64(500) {
		random, script := rand.New(rand.NewPCG(seed, 0)), install()
		for range 20 {
			script.Wait(time.Duration(random.IntN(400)-60) * time.Second) // the clock may be set back
			if key := keys[random.IntN(len(keys))]; random.IntN(2) == 0 {
				script.Start(key)
			} else {
				script.Complete(key)
			}
		}
		state, before := progress.New(nil), 0.0
		for _, e := range script.Finish(2, failure).Events {
			state.Apply(e)
			state.Tick(e.At + event.Stamp(random.IntN(90_000)))
			left, _ := state.Remaining()
			if now := state.Fraction(); !(now >= before && now < 1) || left < 0 {
				t.Fatalf("seed %d: from %v to %v, with %v left", seed, before, now, left)
			}
			before = state.Fraction()
		}
	}
}

func TestEstimate(t *testing.T) {
	const m = time.Minute
	quick := progress.History{"init": m / 2, "master": m}
	for name, c := range map[string]struct {
		state       *progress.State
		least, most time.Duration
	}{
		"typical at first":             {install().Fold(nil), 10 * m, 10 * m},
		"counts down":                  {install().Start("init").Wait(m / 2).Fold(nil), 9*m + m/2, 9*m + m/2},
		"hosts at half the pace":       {install().Pass("init", 2*m).Pass("master", 10*m).Fold(nil), 7 * m, 8 * m},
		"one quick phase proves less":  {install().Pass("init", 0).Fold(nil), 2 * m, 9 * m},
		"history, also for the unseen": {install().Fold(quick), 2*m + m/2, 3 * m},
		"an overrun is never over":     {install().Pass("init", m).Pass("master", 5*m).Start("hosted").Wait(60 * m).Fold(nil), 5 * m, 15 * m},
	} {
		if left, known := c.state.Remaining(); !known || left < c.least || left > c.most {
			t.Errorf("%s: %v left, want %v to %v", name, left, c.least, c.most)
		}
	}
	if _, known := progresstest.Install(nil).Start("surprise").Fold(nil).Remaining(); known {
		t.Error("a run with no expected phases has an estimate")
	}
}

func TestLearnsFromEarlierRunsOfTheSameKind(t *testing.T) {
	cluster := t.TempDir()
	install().Pass("init", 10*time.Second).Pass("master", 20*time.Second).Save(t, cluster, "1")
	install().Pass("init", 30*time.Second).Start("master").Wait(time.Hour).Finish(2, failure).Save(t, cluster, "2")
	fast, scale := install().Pass("init", time.Second), install().Pass("init", time.Second)
	fast.Events[0].Run.Fast, scale.Events[0].Run.Job = true, event.Scale
	fast.Save(t, cluster, "3")
	scale.Save(t, cluster, "4")
	this := install().Pass("init", time.Second).Save(t, cluster, "5")
	install().Pass("hosted", time.Second).Save(t, cluster, "6")
	same(t, "history", progress.Learn(this), progress.History{"init": 30 * time.Second, "master": 20 * time.Second})
}

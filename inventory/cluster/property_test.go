package cluster

import (
	"bytes"
	"encoding/json"
	"math/rand/v2"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func eachRandomDraft(t *testing.T, cases int, test func(r *rand.Rand, d *Draft)) {
	t.Helper()
	for seed := range cases {
		r := rand.New(rand.NewPCG(uint64(seed), 1))
		d, typed := randomDraft(t, r)
		if test(r, d); t.Failed() {
			t.Fatalf("seed %d: %s\n%s", seed, typed, render(t, d).Inventory)
		}
	}
}

func TestAcceptedAnswersPassCheck(t *testing.T) {
	eachRandomDraft(t, 400, func(_ *rand.Rand, d *Draft) { wantClean(t, d) })
}

func TestAnswersReadBack(t *testing.T) {
	eachRandomDraft(t, 400, func(_ *rand.Rand, d *Draft) {
		files := render(t, d)
		opened := open(t, files)
		if diff := cmp.Diff(inEffect(&d.Spec), inEffect(&opened.Spec)); diff != "" {
			t.Errorf("answers (-given +read):\n%s", diff)
		}
		if diff := cmp.Diff(files, render(t, opened)); diff != "" {
			t.Errorf("saving without a change altered the files:\n%s", diff)
		}
	})
}

func TestChangedAnswersReadBack(t *testing.T) {
	eachRandomDraft(t, 400, func(r *rand.Rand, d *Draft) {
		edited := open(t, render(t, d))
		var typed []string
		if !answerAtRandom(t, r, &edited.Spec, oneOf(r, []float64{0.05, 0.3}), &typed) {
			return
		}
		files := render(t, edited)
		if diff := cmp.Diff(inEffect(&edited.Spec), inEffect(&open(t, files).Spec)); diff != "" {
			t.Errorf("answers (-given +read):\n%s", diff)
		}
		if wantClean(t, edited); t.Failed() {
			t.Logf("then %s gave\n%s", typed, files.Inventory)
		}
	})
}

func TestSavedDraftRestoresAllButSecrets(t *testing.T) {
	eachRandomDraft(t, 200, func(_ *rand.Rand, d *Draft) {
		const plain = "hunter2-in-the-clear"
		for _, q := range Questions() {
			if q.Kind == Secret && !q.Slow() && q.IsSet(&d.Spec) {
				if err := q.Set(&d.Spec, plain); err != nil {
					t.Fatal(err)
				}
			}
		}
		if err := d.Spec.SetVariable("my_password=" + plain); err != nil {
			t.Fatal(err)
		}
		saved, err := json.Marshal(d.Spec)
		restored := New(testMachine)
		if err != nil || json.Unmarshal(saved, &restored.Spec) != nil {
			t.Fatalf("cannot save and restore: %v", err)
		}
		if bytes.Contains(saved, []byte(plain)) || bytes.Contains(render(t, d).Inventory, []byte(plain)) {
			t.Errorf("a secret is in the draft or the inventory: %s", saved)
		}
		want, got := inEffect(&d.Spec), inEffect(&restored.Spec)
		for _, gap := range restored.Spec.Missing() {
			if gap.Question.Kind == Secret {
				got[gap.Question.Flag] = plain
			}
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("answers (-saved +restored):\n%s", diff)
		}
	})
}

package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"originate/internal/event"
)

func (r *rig) needMitogen() {
	if os.Getenv("ORIGINATE_MITOGEN") == "" {
		r.t.Skip("needs ORIGINATE_MITOGEN to name a clone of Mitogen")
	}
}

// taskOutcomes lists how each task of the newest run ended, host by host.
func (r *rig) taskOutcomes() (outcomes []string) {
	task := ""
	events := r.read(filepath.Join("runs", r.latest().ID(), "events.jsonl"))
	must(r.t, event.NewReader(strings.NewReader(events)).Each(func(e event.Event) {
		if e.Kind == event.Task {
			task = e.Name
		}
		if e.Kind == event.Result {
			outcomes = append(outcomes, fmt.Sprint(e.Host, "|", task, "|", e.Status))
		}
	}))
	host := func(outcome string) string { return strings.Split(outcome, "|")[0] }
	slices.SortStableFunc(outcomes, func(a, b string) int { return strings.Compare(host(a), host(b)) })
	return outcomes
}

func (r *rig) sameOutcomes(want []string) {
	if diff := cmp.Diff(want, r.taskOutcomes()); diff != "" {
		r.t.Errorf("without --fast against with it:\n%s", diff)
	}
}

func TestFastGivesTheSameOutcomesAndIsDroppedOnResume(t *testing.T) {
	t.Parallel()
	r := allInOne(t, 1)
	r.needMitogen()
	r.Hosts[0].Run(t, "touch fail-master")
	r.exits(1, "install", clusterName)
	usual := r.taskOutcomes()
	r.exits(1, "install", clusterName, "--fast", "--", "-vvv")
	contains(t, r.read(filepath.Join("runs", r.latest().ID(), "ansible.log")), "[mux ")
	r.sameOutcomes(usual)

	r.Hosts[0].Run(t, "rm fail-master")
	contains(t, r.exits(0, "install", clusterName, "--resume", "--fast"), "goes without")
	if r.state().Run.Fast {
		t.Error("the resumed run was fast")
	}
}

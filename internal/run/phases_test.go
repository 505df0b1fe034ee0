package run

import (
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"

	"originate/internal/event"
	"originate/pinning/phase"
)

func TestPhasesWithoutCheckpointsEndWhenTheNextStarts(t *testing.T) {
	var got []string
	phases := tracker{
		expected: []phase.Phase{
			{Key: "init"}, {Key: "health", StartsAt: "Verify Requirements"},
			{Key: "etcd", StartsAt: "openshift-etcd/config.yml"}, {Key: "master", StartsAt: "openshift-master/config.yml"},
		},
		emit:   func(e event.Event) { got = append(got, fmt.Sprint(e.Kind, " ", e.Phase)) },
		accept: func(p phase.Phase) bool { return p.Key != "etcd" },
	}
	phases.begin()
	for _, play := range [][2]string{
		{"Verify Requirements", "/p/config.yml"}, {"Configure etcd", "/p/cluster/../openshift-etcd/config.yml"},
		{"Verify Requirements", "/p/again.yml"}, {"Configure nfs", "/p/openshift-nfs/config.yml"},
	} {
		if !phases.play(play[0], play[1]) {
			t.Fatalf("stopped at %s", play[0])
		}
	}
	if phases.play("Gather facts", "/p/openshift-master/config.yml") {
		t.Error("went on after a phase that was not accepted")
	}
	if diff := cmp.Diff([]string{"phase init", "phase_end init", "phase health", "phase_end health", "phase etcd"}, got); diff != "" {
		t.Error(diff)
	}
}

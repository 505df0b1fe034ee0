package cluster

import (
	"testing"

	"originate/inventory/check"
)

// invitedWarnings are those that an answer asks for.
var invitedWarnings = map[string]func(*Spec) bool{}

func wantClean(t *testing.T, d *Draft) {
	t.Helper()
	for _, f := range check.Run(parse(render(t, d)), check.Options{NoFiles: true}).Findings() {
		if invited := invitedWarnings[f.ID]; f.Severity != "note" && (f.Severity == "error" || invited == nil || !invited(&d.Spec)) {
			t.Errorf("check reports:\n%s", f.Render(0))
		}
	}
}

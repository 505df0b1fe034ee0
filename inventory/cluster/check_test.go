package cluster

import (
	"testing"

	"originate/internal/finding"
	"originate/inventory/check"
)

// invitedWarnings are those that an odd answer asks for.
var invitedWarnings = map[string]func(*Spec) bool{
	"cluster-hostname-missing": func(s *Spec) bool { return s.count(Balancer) == 0 },
	"host-under-wildcard":      func(s *Spec) bool { return s.Names.Subdomain != "" },
	"structure-read-as-text":   func(s *Spec) bool { return s.Sources.User == "[x" },
}

func wantClean(t *testing.T, d *Draft) {
	t.Helper()
	for _, f := range check.Run(parse(render(t, d)), check.Options{NoFiles: true}).Findings() {
		if invited := invitedWarnings[f.ID]; f.Severity != finding.Note && (f.Severity == finding.Error || invited == nil || !invited(&d.Spec)) {
			t.Errorf("check reports:\n%s", f.Render(0))
		}
	}
}

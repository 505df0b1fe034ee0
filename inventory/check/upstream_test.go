package check

import (
	"encoding/json"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"originate/internal/finding"
	"originate/pinning"
	"originate/pinning/toolchain/toolchaintest"
)

// The errors that claim to foresee a refusal by the validators that upstream.py runs.
var foreseen = strings.Fields(`node-groups-invalid node-group-missing node-group-unknown nfs-needs-opt-in registry-login-missing
	registry-not-allowed session-secrets structure-read-as-text identity-provider deployment-type`)

// TestAgreesWithUpstreamsValidators tries every case on every release whose checks are Python plugins.
func TestAgreesWithUpstreamsValidators(t *testing.T) {
	for _, release := range pinning.Releases() {
		if !release.In(">= 3.9") {
			continue
		}
		t.Run(release.Name, func(t *testing.T) {
			checkout, ansible := toolchaintest.Playbooks(t, release), toolchaintest.Ansible(t, release.Ansible)
			dir, args, reports := t.TempDir(), []string{"-B", "testdata/upstream.py", checkout}, map[string]Report{}
			for _, c := range readCases(t) {
				// Cases that change hosts or version values suit only releases like their own.
				own, _ := pinning.Lookup(c.releases[len(c.releases)-1])
				if !slices.Contains(c.releases, release.Name) && (own.Dialect.NodeGroups != release.Dialect.NodeGroups || strings.Contains(strings.Join(c.changes, ""), "v3.")) {
					continue
				}
				if text := changed(t, release.Name, c.changes...); !strings.Contains(text, "{{") {
					path := write(t, filepath.Join(dir, strings.ReplaceAll(c.name, ".", "-")), text, 0o600)
					args, reports[path] = append(args, path), checkText(text, Options{Release: release})
				}
			}
			python := exec.Command(ansible.Interpreter, args...)
			python.Env = ansible.Environ()
			out, err := python.Output()
			var verdicts map[string]string
			if err != nil || json.Unmarshal(out, &verdicts) != nil || len(verdicts) != len(reports) {
				t.Fatalf("upstream.py: %v\n%s", err, out)
			}
			compareVerdicts(t, reports, verdicts)
		})
	}
}

func compareVerdicts(t *testing.T, reports map[string]Report, verdicts map[string]string) {
	refused := 0
	for path, report := range reports {
		findings, refusal := report.Findings(), verdicts[path]
		foresees := slices.ContainsFunc(findings.With(finding.Error), func(f finding.Finding) bool {
			// These two get past the validators, and fail in a later task or in the master.
			failsLater := strings.Contains(f.Message, "unknown kind") || strings.Contains(f.Message, reposVariable) && report.Cluster.Release.In("< 3.11")
			return slices.Contains(foreseen, f.ID) && !failsLater
		})
		if refusal != "" {
			refused++
		}
		if refusal != "" && !findings.HasErrors() || refusal == "" && foresees {
			t.Errorf("%s: upstream says %q, but the rules say %q", filepath.Base(path), refusal, outline(findings))
		}
	}
	t.Logf("upstream refuses %d of %d inventories", refused, len(reports))
}

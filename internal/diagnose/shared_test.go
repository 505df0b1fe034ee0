package diagnose

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"originate/internal/finding"
	"originate/internal/testenv"
	"originate/inventory"
)

func readFile(t *testing.T, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

// The first finding must name the cause in its own words, as a cause or as a candidate.
func TestPublicReports(t *testing.T) {
	logs, _ := filepath.Glob(filepath.Join(testenv.Shared(t, "cases"), "*", "run.log"))
	for _, path := range logs {
		dir := filepath.Dir(path)
		t.Run(filepath.Base(dir), func(t *testing.T) {
			var about struct {
				Words []string `json:"expect_any"`
			}
			if err := json.Unmarshal([]byte(readFile(t, filepath.Join(dir, "case.json"))), &about); err != nil {
				t.Fatal(err)
			}
			names := func(findings finding.List) bool {
				return findings.HasErrors() && slices.ContainsFunc(about.Words, func(word string) bool {
					return strings.Contains(strings.ToLower(findings[0].Message+findings[0].Why+findings[0].Fix), strings.ToLower(word))
				})
			}
			for name, disguise := range disguises {
				if findings := read(t, disguise(readFile(t, path))).Findings(Known{}); !names(findings) {
					t.Errorf("%s: %v says none of %q", name, ids(findings), about.Words)
				}
			}
			if inv, err := inventory.Load(filepath.Join(dir, "inventory.ini")); err == nil {
				findings := read(t, readFile(t, path)).Findings(Known{Inventory: inv})
				if !names(findings) || findings[0].File != inv.Path {
					t.Errorf("the inventory does not confirm it:\n%s", findings.Render(0))
				}
			}
		})
	}
}

func TestRealLogsAndThreads(t *testing.T) {
	for pattern, want := range map[string][]string{
		"lab/logs/3.11-aio-deploy.log":          nil,
		"lab/logs/3.11-aio-prerequisites.log":   nil,
		"lab/logs/*2.6.5-through-etcd.log":      nil,
		"lab/logs/*2.7.0-full.log":              {"ansible-2-7-0-skips-etcd"},
		"lab/logs/3.11-control-plane-down.log":  {"control-plane-down"},
		"lab/logs/3.11-master-not-in-nodes.log": {"master-is-not-a-node"},
		"*/000_*.txt":                           {"bundle-client-mismatch"},
		"*/001_*.txt":                           {"applier-url-without-f", "applier-template-name-as-file"},
		"*/002_*.txt":                           {"operator-quoted-boolean", "service-catalog-absent"},
		"*/003_*.txt":                           {"rpm-versions-mixed", "rpm-3-7-1-reports-3-10", "local-file-missing", "version-value-malformed", "version-values-disagree"},
		"*/004_*.txt":                           {"ansible-2-7-0-skips-etcd"},
	} {
		t.Run(pattern, func(t *testing.T) {
			paths, _ := filepath.Glob(filepath.Join(testenv.Shared(t, "."), pattern))
			testenv.Require(t, len(paths) == 1, pattern)
			expect(t, read(t, readFile(t, paths[0])).Findings(Known{}), want...)
		})
	}
}

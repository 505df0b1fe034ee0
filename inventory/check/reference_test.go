package check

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
	"originate/pinning"
)

func checkFile(t *testing.T, path string, opts Options) finding.List {
	t.Helper()
	inv, err := inventory.Load(path)
	if err != nil {
		t.Fatal(err)
	}
	return Run(inv, opts).Findings()
}

func TestReportedFailures(t *testing.T) {
	inventories, _ := filepath.Glob(filepath.Join(testenv.Shared(t, "cases"), "*", "inventory.ini"))
	for _, path := range inventories {
		dir := filepath.Dir(path)
		t.Run(filepath.Base(dir), func(t *testing.T) {
			var report struct {
				Expect []string `json:"expect_any"`
			}
			if content, _ := os.ReadFile(filepath.Join(dir, "case.json")); json.Unmarshal(content, &report) != nil {
				t.Fatal("cannot read case.json")
			}
			fixed := checkFile(t, filepath.Join(dir, "fixed.ini"), Options{})
			if fixed.HasErrors() {
				t.Errorf("the mended inventory has errors:\n%s", fixed.Render(0))
			}
			own := slices.DeleteFunc(checkFile(t, path, Options{}), func(f finding.Finding) bool {
				return slices.ContainsFunc(fixed, func(other finding.Finding) bool { return other.ID == f.ID })
			})
			if len(own) != 1 || !slices.ContainsFunc(report.Expect, func(word string) bool { return strings.Contains(own[0].Message+own[0].Why+own[0].Fix, word) }) {
				t.Errorf("want one finding that says any of %q, got:\n%s", report.Expect, own.Render(0))
			}
		})
	}
}

// The other examples are fragments, or lack an infra node or node groups.
func TestUpstreamsWholeExamplesHaveNoErrors(t *testing.T) {
	for _, name := range []string{"3.9", "3.10", "3.11"} {
		release, _ := pinning.Lookup(name)
		for _, file := range []string{"hosts.example", "hosts.localhost", "hosts.glusterfs.storage-and-registry.example"} {
			path := testenv.Shared(t, filepath.Join("upstream-inventories", name, file))
			for _, opts := range []Options{{}, {Release: release}} {
				if findings := checkFile(t, path, opts); findings.HasErrors() {
					t.Error(findings.Render(0))
				}
			}
		}
	}
}

package diagnose

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"originate/internal/finding"
)

func read(t testing.TB, log string) *Diagnoser {
	t.Helper()
	var d Diagnoser
	if _, err := d.ReadLog("run.log", strings.NewReader(log)); err != nil {
		t.Fatal(err)
	}
	return &d
}

func ids(findings finding.List) []string {
	var all []string
	for _, f := range findings {
		all = append(all, f.ID)
	}
	return all
}

func expect(t *testing.T, findings finding.List, want ...string) {
	t.Helper()
	if !slices.Equal(ids(findings), want) {
		t.Fatalf("got %v, want %v\n%s", ids(findings), want, findings.Render(0))
	}
}

func play(name string) string { return "\nPLAY [" + name + "] ********\n" }
func task(name string) string { return "\nTASK [" + name + "] ********\n" }

func fatal(host, message string) string {
	return fmt.Sprintf("fatal: [%s]: FAILED! => {\"changed\": false, \"msg\": %q}\n", host, message)
}

func recap(host string, failed int) string {
	return fmt.Sprintf("\nPLAY RECAP ********\n%s     : ok=9    changed=1    unreachable=0    failed=%d   \n\n", host, failed)
}

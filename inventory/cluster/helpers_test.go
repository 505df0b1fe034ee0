package cluster

import (
	"cmp"
	"net/netip"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	gocmp "github.com/google/go-cmp/cmp"

	"originate/internal/fault"
	"originate/inventory"
)

var testMachine = Machine{Name: "laptop.example.com", User: "pat", Addresses: []netip.Addr{netip.MustParseAddr("198.51.100.7"), netip.MustParseAddr("172.18.0.1")}}

func question(t testing.TB, flag string) *Question {
	t.Helper()
	for _, q := range Questions() {
		if q.Flag == flag {
			return q
		}
	}
	t.Fatalf("no question %s", flag)
	return nil
}

// answer takes flags and answers in turn.
func answer(t testing.TB, d *Draft, pairs ...string) *Draft {
	t.Helper()
	for pair := range slices.Chunk(pairs, 2) {
		q := question(t, pair[0])
		if !q.Applies(&d.Spec) {
			t.Fatalf("%s does not apply", q.Flag)
		}
		if err := q.Set(&d.Spec, pair[1]); err != nil {
			t.Fatalf("%s %q: %v", pair[0], pair[1], err)
		}
	}
	return d
}

func fresh(t testing.TB, pairs ...string) *Draft {
	t.Helper()
	return answer(t, answer(t, New(testMachine), "admin-password", testHash), pairs...)
}

func render(t testing.TB, d *Draft) Files {
	t.Helper()
	files, err := d.Render()
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func open(t testing.TB, files Files) *Draft {
	t.Helper()
	d, err := Open(filepath.Join(t.TempDir(), "inventory.ini"), files.Inventory, files.Secrets, testMachine)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func parse(files Files) *inventory.Inventory {
	return inventory.Parse("inventory.ini", files.Inventory)
}

// inEffect returns every answer that applies, with blanks filled in and hosts as the inventory lists them.
func inEffect(s *Spec) map[string]string {
	answers := map[string]string{}
	for _, q := range Questions() {
		if q.Applies(s) && q.Kind != HostTable {
			answers[q.Flag] = q.get(s)
			if q.blank != nil {
				answers[q.Flag] = cmp.Or(q.get(s), q.blank(s))
			}
		}
	}
	for _, h := range s.hosts() {
		answers["host "+h.spelling()] = h.Roles.String()
	}
	return answers
}

func checkRejection(t *testing.T, q *Question, err error, before, after *Spec) {
	t.Helper()
	if fault.HintOf(err) == "" {
		t.Fatalf("--%s: %q does not say what to type instead", q.Flag, err)
	}
	if diff := gocmp.Diff(inEffect(before), inEffect(after)); diff != "" {
		t.Fatalf("--%s was refused, but changed the answers:\n%s", q.Flag, diff)
	}
}

func wantLines(t *testing.T, text []byte, lines ...string) {
	t.Helper()
	for _, line := range lines {
		if !slices.Contains(strings.Split(string(text), "\n"), line) {
			t.Errorf("no line %q in:\n%s", line, text)
		}
	}
}

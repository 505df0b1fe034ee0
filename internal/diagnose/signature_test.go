package diagnose

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"originate/internal/finding"
	"originate/internal/testenv"
	"originate/inventory/check"
)

func TestEverySignatureHasAnExampleThatItExplains(t *testing.T) {
	examples, err := os.ReadFile("testdata/examples.txt")
	if err != nil {
		t.Fatal(err)
	}
	// These come from no message, and have tests of their own.
	shown := []string{stillRetrying, interrupted, "etcd-hosts-mixed"}
	for line := range strings.Lines(string(examples)) {
		if line[0] == '#' {
			continue
		}
		fields := append(strings.Split(line, "|"), "")
		id, name := strings.TrimSpace(fields[0]), strings.TrimSpace(fields[1])
		log := fields[3]
		if name != "" {
			log = task(name) + fatal("a", strings.TrimSpace(fields[2])) + "\n" + log
		}
		if got := ids(read(t, log).Findings(Known{})); len(got) == 0 || got[0] != id {
			t.Errorf("%s: got %v", id, got)
		}
		shown = append(shown, id)
	}
	for _, s := range signatures() {
		if !slices.Contains(shown, s.ID) {
			t.Errorf("%s has no example", s.ID)
		}
	}
}

func TestSignaturesAreWellFormed(t *testing.T) {
	for _, s := range signatures() {
		if signatureOf(s.ID) != s || !strings.HasSuffix(s.Message, ".") || !strings.HasSuffix(s.Fix, ".") {
			t.Errorf("%s is defined twice, or its message or fix is no sentence", s.ID)
		}
		for _, rule := range s.Rules {
			id, _, _ := strings.Cut(rule, "/")
			if !slices.ContainsFunc(check.Docs(), func(doc finding.Doc) bool { return doc.ID == id }) {
				t.Errorf("%s names the rule %s, which check does not have", s.ID, id)
			}
		}
		for _, p := range slices.Concat(s.Match, s.With, s.Unless, s.Clues, s.Differ, s.RuledOut, s.Overcome) {
			// The search skips ahead to a literal start. Without one it is a hundred times slower.
			if start, _ := p[0].LiteralPrefix(); len(start) < 3 {
				t.Errorf("%s: %v must begin with three literal characters", s.ID, p[0])
			}
		}
		for _, id := range s.Covers {
			if !signatureOf(id).Weak {
				t.Errorf("%s covers %s, which is not weak", s.ID, id)
			}
		}
		if leadsTo(s, s, 0) {
			t.Errorf("%s is among its own candidates", s.ID)
		}
	}
}

func leadsTo(from, to *signature, depth int) bool {
	return depth > 8 || slices.ContainsFunc(from.Candidates, func(id string) bool {
		return id == to.ID || leadsTo(signatureOf(id), to, depth+1)
	})
}

func TestTroubleshootingPageIsCurrent(t *testing.T) {
	const marker = "<!-- Generated from assets/signatures: ORIGINATE_TEST_UPDATE=1 go test ./internal/diagnose -run Page -->\n"
	path := filepath.Join(testenv.Checkout(t), "docs", "troubleshooting.md")
	page, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	written, _, _ := strings.Cut(string(page), marker)
	var want strings.Builder
	want.WriteString(written + marker)
	cell := strings.NewReplacer("|", `\|`, "*", `\*`, "~", `\~`)
	topic := ""
	for _, s := range signatures() {
		if s.topic != topic {
			topic = s.topic
			fmt.Fprintf(&want, "\n### %s\n\n| Id | What happened | What to do |\n|---|---|---|\n", topic)
		}
		fix := cell.Replace(s.Fix)
		if s.Candidates != nil {
			fix += " Candidates: `" + strings.Join(s.Candidates, "`, `") + "`."
		}
		fmt.Fprintf(&want, "| `%s` | %s | %s |\n", s.ID, cell.Replace(s.Message), fix)
	}
	if os.Getenv("ORIGINATE_TEST_UPDATE") != "" {
		if err := os.WriteFile(path, []byte(want.String()), 0o644); err != nil {
			t.Fatal(err)
		}
	} else if string(page) != want.String() {
		t.Error("docs/troubleshooting.md is out of date; set ORIGINATE_TEST_UPDATE=1 and run this test")
	}
}

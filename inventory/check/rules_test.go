package check

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"originate/inventory"
)

// ruleCase is a paragraph of a file in testdata, whose README gives the format.
type ruleCase struct {
	name, want  string
	releases    []string
	changes     []string
	says, mends string
}

func readCases(t testing.TB) (cases []ruleCase) {
	t.Helper()
	files, _ := filepath.Glob("testdata/*.cases")
	for _, file := range files {
		content, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		number := 1
		for paragraph := range strings.SplitSeq(strings.TrimSuffix(string(content), "\n"), "\n\n") {
			lines := strings.Split(paragraph, "\n")
			releases, want, _ := strings.Cut(lines[0], ": ")
			c := ruleCase{name: fmt.Sprint(filepath.Base(file), ":", number), releases: strings.Fields(releases), want: strings.TrimPrefix(want, "nothing")}
			for _, line := range lines[1:] {
				line = strings.ReplaceAll(line, `\n`, "\n")
				if text, ok := strings.CutPrefix(line, "says: "); ok {
					c.says = text
				} else if text, ok := strings.CutPrefix(line, "mends: "); ok {
					c.mends = text
				} else if strings.HasSuffix(line, " =>") {
					c.changes = append(c.changes, line+" ")
				} else {
					c.changes = append(c.changes, line)
				}
			}
			cases, number = append(cases, c), number+len(lines)+1
		}
	}
	return cases
}

func mendText(t testing.TB, text string) string {
	t.Helper()
	changes, err := Mend(inventory.Parse("testdata/hosts", []byte(text)), func(opts ...inventory.Option) (*inventory.Inventory, error) {
		return inventory.Parse("testdata/hosts", []byte(text), opts...), nil
	}, Options{NoFiles: true})
	if err != nil {
		t.Fatal(err)
	}
	if len(changes) == 0 {
		return text
	}
	return changes[0].After
}

func TestRules(t *testing.T) {
	for _, c := range readCases(t) {
		for _, release := range c.releases {
			t.Run(c.name+"/"+release, func(t *testing.T) { c.verify(t, changed(t, release, c.changes...)) })
		}
	}
}

func (c ruleCase) verify(t *testing.T, text string) {
	findings := checkText(text, Options{}).Findings()
	if got := outline(findings); got != c.want {
		t.Fatalf("got %q, want %q\n%s", got, c.want, findings.Render(0))
	}
	if c.says != "" && !strings.Contains(findings[0].Message+findings[0].Why+findings[0].Fix, c.says) {
		t.Errorf("the finding does not say %q:\n%s", c.says, findings.Render(0))
	}
	mended := mendText(t, text)
	if !strings.Contains(mended, c.mends) {
		t.Errorf("mending does not leave %q:\n%s", c.mends, mended)
	}
	// A single mistake that is mended at all must be mended wholly.
	if left := checkText(mended, Options{}).Findings(); (c.mends != "" || mended != text && len(findings) == 1) && len(left) > 0 {
		t.Errorf("after mending:\n%s\n%s", mended, left.Render(0))
	}
}

func TestEveryRuleIsCompleteAndTested(t *testing.T) {
	cases := readCases(t)
	seen := map[string]bool{}
	for _, doc := range Docs() {
		if seen[doc.ID] {
			t.Errorf("two rules are called %s", doc.ID)
		}
		seen[doc.ID] = true
	}
	for _, rule := range Rules() {
		if rule.Summary == "" || rule.Why == "" || rule.Fix == "" || rank(rule.Severity) < 0 {
			t.Errorf("%s lacks its words or severity", rule.ID)
		}
		finds := func(c ruleCase) bool { return strings.HasSuffix(c.want, " "+rule.ID) }
		if !rule.readsFiles && !slices.ContainsFunc(cases, finds) {
			t.Errorf("no case finds %s", rule.ID)
		}
		if mends := slices.ContainsFunc(cases, func(c ruleCase) bool { return finds(c) && c.mends != "" }); mends != rule.Mends {
			t.Errorf("%s has Mends=%v, but the cases say %v", rule.ID, rule.Mends, mends)
		}
	}
}

// FuzzRun looks for input on which a rule panics, or a fix breaks a file that Ansible could read.
func FuzzRun(f *testing.F) {
	for _, c := range readCases(f) {
		f.Add(changed(f, c.releases[0], c.changes...))
	}
	f.Fuzz(func(t *testing.T, text string) {
		if len(text) > 4000 || len(inventory.Parse("hosts", []byte(text)).Hosts) > 500 {
			return
		}
		before, after := checkText(text, Options{}), checkText(mendText(t, text), Options{})
		if !before.Cluster.Inventory.Refused() && after.Cluster.Inventory.Refused() {
			t.Errorf("mending broke the file:\n%s", after.Findings().Render(0))
		}
	})
}

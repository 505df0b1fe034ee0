package cluster

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	gocmp "github.com/google/go-cmp/cmp"

	"originate/internal/testenv"
	"originate/inventory/openshift"
	"originate/pinning"
)

const generatedFrom = "<!-- The rest is generated: ORIGINATE_TEST_UPDATE=1 go test ./inventory/cluster -run Docs -->\n"

func TestDocsAreCurrent(t *testing.T) {
	path := filepath.Join(testenv.Checkout(t), "docs", "options.md")
	has, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	written, _, _ := strings.Cut(string(has), generatedFrom)
	want := written + generatedFrom + optionTables()
	if os.Getenv("ORIGINATE_TEST_UPDATE") != "" {
		if err := os.WriteFile(path, []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
	} else if diff := gocmp.Diff(string(has), want); diff != "" {
		t.Errorf("docs/options.md is out of date; see the comment in it:\n%s", diff)
	}
}

func optionTables() string {
	var b strings.Builder
	b.WriteString("\n## Roles\n\nEach of these flags can be repeated. They take the place of `--layout` and `--hosts`.\n\n| Flag | Adds |\n|---|---|\n")
	for _, role := range RoleFlags() {
		fmt.Fprintf(&b, "| `--%s HOST` | %s |\n", role.Name, role.Usage)
	}
	for _, section := range Sections() {
		fmt.Fprintf(&b, "\n## %s\n\n| Flag | Meaning | Variables |\n|---|---|---|\n", section.Title)
		for _, q := range section.Questions {
			flag, value := q.CommandLine()
			variables := either(len(q.Variables) == 0, "", "`"+strings.Join(q.Variables, "`, `")+"`")
			fmt.Fprintf(&b, "| `--%s%s` | %s | %s |\n", flag, either(q.Kind == YesNo, "", " "+value), meaning(q), variables)
		}
	}
	return b.String()
}

func meaning(q *Question) string {
	s := &New(Machine{}).Spec
	parts := []string{q.Help}
	for _, o := range q.Options(s) {
		parts = append(parts, "`"+o.Word()+"`"+either(o.Hint == "", "", ": "+o.Hint))
	}
	var more []string
	if when := q.When(); when != "" {
		more = append(more, "Only "+when+".")
	}
	if usual := cmp.Or(q.Get(s), q.Placeholder(s)); usual != "" && q.Kind != HostTable && (q.Kind != YesNo || q.Applies(s)) {
		more = append(more, "Default: `"+usual+"`.")
	}
	return strings.Join(parts, "<br>") + either(len(more) == 0, "", "<br>"+strings.Join(more, " "))
}

func TestQuestionsAreWellFormed(t *testing.T) {
	seen := map[string]bool{}
	for _, q := range Questions() {
		if seen[q.Flag] || q.Title == "" || !strings.HasSuffix(q.Help, ".") || q.applies != nil && q.feature == "" && q.when == "" {
			t.Errorf("--%s is named twice, or lacks a title, help or the words for its condition", q.Flag)
		}
		seen[q.Flag] = true
		for _, name := range q.Variables {
			if _, known := openshift.LookupVariable(name); !known && !strings.HasPrefix(name, "ansible_") && !strings.HasPrefix(name, secretPrefix) {
				t.Errorf("--%s: no release reads %s", q.Flag, name)
			}
		}
		for _, r := range pinning.Releases() {
			if name, _ := r.Switch(q.feature); name != "" && !slices.Contains(q.Variables, name) {
				t.Errorf("--%s does not list %s, its switch in %s", q.Flag, name, r.Name)
			}
		}
	}
}

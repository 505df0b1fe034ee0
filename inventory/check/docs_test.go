package check

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"originate/internal/finding"
	"originate/internal/testenv"
	"originate/inventory"
)

const introduction = `# Rules of ` + "`check`" + `

<!-- Generated from inventory/check. To rewrite it: ORIGINATE_TEST_UPDATE=1 go test ./inventory/check -->

    originate check TARGET [--release R] [--json] [--ignore ID,...]
    originate check TARGET --diff     # show the fixes that have one right answer
    originate check TARGET --fix      # apply them; each original is kept as NAME.bak
    originate explain ID

An **error** means that the install fails or yields a broken cluster, and makes the exit status 1.
A **warning** may matter, or depends on something that an offline check cannot see. A **note** is for information.

- The rules follow the playbooks at the catalogue's commit for each release. An older checkout may accept more.
- Jinja expressions and vault values are unknown, and never called wrong. Where a script or an encrypted file
  was not read, nothing is called missing.
- One mistake gives one finding. What many hosts share is reported once, and what follows from it not at all,
  so mending one mistake can uncover another.
- Without a release in the inventory or in ` + "`--release`" + `, the check takes the newest that fits the variables in use.
  An error that another fitting release would not have becomes a warning.
- A comment line anywhere in the inventory silences rules for all of it. Syntax that Ansible refuses cannot be silenced.

      # originate: ignore etcd-even-count, subdomain-missing

Variable names come from the playbooks themselves: ` + "`go run ./internal/vargen CLONE > assets/variables.tsv`" + `.
`

// Words that Markdown would take for emphasis, links or mathematics.
var codeWord = regexp.MustCompile("`[^`]*`" + `|\{'[^}]*\}|[^\s,(]*[_*\[$][^\s,]*[^\s,.:;)]|\*`)

func markdown(prose string) string {
	return codeWord.ReplaceAllStringFunc(prose, func(word string) string { return "`" + strings.Trim(word, "`") + "`" })
}

func manual() string {
	type section struct {
		title string
		docs  []finding.Doc
	}
	sections := []section{{"Syntax", inventory.ProblemDocs()}}
	for _, topic := range Topics() {
		s := section{title: topic.Title}
		for _, rule := range topic.Rules {
			s.docs = append(s.docs, rule.Doc())
		}
		sections = append(sections, s)
	}
	var b strings.Builder
	b.WriteString(introduction + "\n| Topic | Rules |\n|---|---|\n")
	for _, s := range sections {
		var links []string
		for _, doc := range s.docs {
			links = append(links, fmt.Sprintf("[%s](#%[1]s)", doc.ID))
		}
		fmt.Fprintf(&b, "| %s | %s |\n", s.title, strings.Join(links, ", "))
	}
	for _, s := range sections {
		fmt.Fprintf(&b, "\n## %s\n", s.title)
		for _, doc := range s.docs {
			fmt.Fprintf(&b, "\n### %s\n\n**%s** (%s). %s\n", doc.ID, markdown(doc.Summary), doc.Severity, markdown(doc.Detail))
		}
	}
	return b.String()
}

func TestManualIsCurrent(t *testing.T) {
	path := filepath.Join(testenv.Checkout(t), "docs", "rules.md")
	if os.Getenv("ORIGINATE_TEST_UPDATE") != "" {
		if err := os.WriteFile(path, []byte(manual()), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if written, _ := os.ReadFile(path); string(written) != manual() {
		t.Error("docs/rules.md is stale; run: ORIGINATE_TEST_UPDATE=1 go test ./inventory/check")
	}
}

package check

import (
	"slices"
	"strings"
	"sync"

	"originate/internal/fault"
	"originate/internal/finding"
	"originate/internal/text"
	"originate/inventory"
	"originate/pinning"
)

// Rule is one kind of mistake.
type Rule struct {
	ID string
	// Severity is the usual one; Detail says when a finding has another.
	Severity finding.Severity
	Releases pinning.Range
	Summary  string
	// Why and Fix go into each finding that has no more exact words of its own.
	Why, Fix string
	// Detail is what `explain` adds.
	Detail string
	// Mends says that --fix can mend it, at least where there is one right answer.
	Mends bool

	readsFiles bool
	run        func(*pass)
}

// Topic is a set of related rules.
type Topic struct {
	Title string
	Rules []*Rule
}

// Topics returns the rules in the order in which they run: causes before their consequences.
func Topics() []Topic {
	return []Topic{
		{"Variable names", nameRules()},
		{"Types and values", slices.Concat(typeRules(), choiceRules())},
		{"Groups and hosts", slices.Concat(addressRules(), groupRules())},
		{"Versions and sources", slices.Concat(versionRules(), sourceRules())},
		{"Masters and etcd", controlPlaneRules()},
		{"Nodes and scheduling", slices.Concat(nodeGroupRules(), nestedRules(), schedulingRules())},
		{"Host names", hostRules()},
		{"Networks and proxies", slices.Concat(networkRules(), proxyRules())},
		{"Storage and components", slices.Concat(storageRules(), glusterRules(), componentRules())},
		{"Login", slices.Concat(providerRules(), oauthRules(), htpasswdRules())},
		{"Certificates and files", slices.Concat(certificateRules(), fileRules())},
		{"Privileges and secrets", accessRules()},
	}
}

// Rules returns every rule of Topics.
var Rules = sync.OnceValue(func() (rules []*Rule) {
	for _, topic := range Topics() {
		rules = append(rules, topic.Rules...)
	}
	return rules
})

// Docs returns the long form of every id that a check can report.
func Docs() []finding.Doc {
	docs := inventory.ProblemDocs()
	for _, rule := range Rules() {
		docs = append(docs, rule.Doc())
	}
	return docs
}

// ValidateIDs says what to type instead of an id that no check reports.
func ValidateIDs(ids []string) error {
	for _, id := range ids {
		var known []string
		for _, doc := range Docs() {
			known = append(known, doc.ID)
		}
		if !slices.Contains(known, id) {
			return fault.Usage("there is no rule %q%s", id, didYouMean(id, known, 4)).Hint("'originate explain' lists the rules.")
		}
	}
	return nil
}

// Doc returns the rule's long form.
func (r *Rule) Doc() finding.Doc {
	var notes []string
	if r.Releases != "" {
		notes = append(notes, "Applies to "+ReleaseNames(func(release *pinning.Release) bool { return release.In(r.Releases) })+".")
	}
	if r.Mends {
		notes = append(notes, "`originate check --fix` mends it where there is one right answer.")
	}
	paragraphs := []string{strings.TrimSpace(r.Why + " " + r.Detail), "Fix: " + r.Fix, strings.Join(notes, " ")}
	return finding.Doc{ID: r.ID, Severity: r.Severity, Summary: r.Summary, Detail: strings.TrimSpace(strings.Join(paragraphs, "\n\n"))}
}

// ReleaseNames words the releases for which holds is true, as in "3.6, 3.7 and 3.9".
func ReleaseNames(holds func(*pinning.Release) bool) string {
	var names []string
	for _, release := range slices.Backward(pinning.Releases()) {
		if holds(release) {
			names = append(names, release.Name)
		}
	}
	return text.List(names, "and")
}

const silencer = "originate: ignore "

// silencedByComments reads comment lines such as "# originate: ignore etcd-even-count, subdomain-missing".
func silencedByComments(inv *inventory.Inventory) (ids []string) {
	for _, file := range inv.Files {
		if !strings.Contains(file.Text, silencer) {
			continue
		}
		for line := range strings.Lines(file.Text) {
			if marker, list, ok := strings.Cut(line, silencer); ok && strings.ContainsAny(marker, "#;") && strings.Trim(marker, "#; \t\ufeff") == "" {
				ids = append(ids, strings.Fields(strings.ReplaceAll(list, ",", " "))...)
			}
		}
	}
	return ids
}

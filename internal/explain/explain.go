// Package explain answers `originate explain`: it words a release, a variable or a finding id.
package explain

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"originate/internal/fault"
	"originate/internal/finding"
	"originate/internal/text"
	"originate/inventory/check"
	"originate/inventory/openshift"
	"originate/pinning"
)

// Source is a command and the ids that it can report.
type Source struct {
	Command string
	Docs    func() []finding.Doc
}

// Question is what the user asked.
type Question struct {
	Word string
	// Images and Deployment are for a release. An empty Deployment goes by the spelling.
	Images     bool
	Deployment pinning.Deployment
}

// Answer explains a word, or says what might have been meant.
func Answer(q Question, sources []Source) (string, error) {
	word := strings.Trim(strings.TrimSpace(q.Word), "[]")
	if !q.Images {
		if answer := ids(strings.ToLower(word), sources); answer != "" {
			return answer, nil
		}
		if purpose := connectionPurposes[word]; purpose != "" {
			return word + "\n" + purpose + "\n", nil
		}
		if known, ok := openshift.LookupVariable(word); ok {
			return variable(known), nil
		}
	}
	if _, err := pinning.Parse(word); err != nil && !q.Images {
		return "", unknown(word, sources)
	}
	versions, err := pinning.Derive(word, q.Deployment)
	switch {
	case err != nil:
		return "", err
	case q.Images:
		return versions.ExplainImages(), nil
	default:
		return versions.Explain(), nil
	}
}

// Topics lists what can be explained.
func Topics(sources []Source) string {
	var b strings.Builder
	fmt.Fprintf(&b, "Releases, in any spelling (3.7, v3.7.2, origin-3.7.1-1.el7):\n  %s\n\n", pinningNames())
	b.WriteString("Variables of the playbooks:\n  any name, such as openshift_pkg_version or osm_default_node_selector\n")
	for _, source := range sources {
		fmt.Fprintf(&b, "\nFindings of %s:\n", source.Command)
		for _, doc := range source.Docs() {
			fmt.Fprintf(&b, "  %-32s %s\n", doc.ID, doc.Summary)
		}
	}
	return b.String()
}

func pinningNames() string { return check.ReleaseNames(func(*pinning.Release) bool { return true }) }

// ids explains an id as each command that reports it means it.
func ids(id string, sources []Source) string {
	var answers []string
	for _, source := range sources {
		for _, doc := range source.Docs() {
			if doc.ID == id {
				answers = append(answers, fmt.Sprintf("%s (%s, from %s)\n%s.\n\n%s\n", doc.ID, doc.Severity, source.Command, strings.TrimSuffix(doc.Summary, "."), doc.Detail))
			}
		}
	}
	return strings.Join(answers, "\n")
}

// Words lists every id and variable name, for completion and for guessing.
func Words(sources []Source) []string {
	words := slices.Collect(maps.Keys(connectionPurposes))
	for _, source := range sources {
		for _, doc := range source.Docs() {
			words = append(words, doc.ID)
		}
	}
	for known := range openshift.Variables(nil) {
		words = append(words, known.Name)
	}
	slices.Sort(words)
	return slices.Compact(words)
}

func unknown(word string, sources []Source) error {
	const mostOffered = 8
	words := Words(sources)
	meant, _ := text.Nearest(word, slices.Values(words), min(len(word)/4, 3))
	if len(meant) == 0 && len(word) > 2 {
		meant = slices.DeleteFunc(words, func(candidate string) bool { return !strings.Contains(candidate, strings.ToLower(word)) })
		slices.SortStableFunc(meant, func(a, b string) int { return len(a) - len(b) })
	}
	err := fault.Usage("%q is no release, variable or finding id", word)
	if len(meant) == 0 {
		return err.Hint("'originate explain' lists the topics.")
	}
	return err.Hint("Did you mean %s?", text.List(meant[:min(len(meant), mostOffered)], "or"))
}

package editor

import (
	"cmp"
	"slices"
	"strings"

	"originate/internal/text"
	"originate/inventory/cluster"
)

// Steps lists the sections of the short path, each of one question.
func Steps() []*cluster.Section {
	return slices.DeleteFunc(slices.Clone(cluster.Sections()), func(s *cluster.Section) bool { return !s.Short })
}

// Essentials lists what a short summary shows: the short path, and the names that follow from it.
func Essentials() []*cluster.Section {
	return append(Steps(), section(func(s *cluster.Section) bool { return s.ID == "names" }))
}

// Asked lists the questions of a section that matter, given the other answers.
func Asked(spec *cluster.Spec, section *cluster.Section) []*cluster.Question {
	return slices.DeleteFunc(slices.Clone(section.Questions), func(q *cluster.Question) bool { return !q.Applies(spec) })
}

// SectionOf returns the section that asks q.
func SectionOf(q *cluster.Question) *cluster.Section {
	return section(func(s *cluster.Section) bool { return slices.Contains(s.Questions, q) })
}

func section(match func(*cluster.Section) bool) *cluster.Section {
	return cluster.Sections()[slices.IndexFunc(cluster.Sections(), match)]
}

// Heading is the title of a question's page. Those of the short path are put as questions.
func Heading(q *cluster.Question) string {
	return cmp.Or(map[string]string{
		"layout":         "What kind of cluster?",
		releaseFlag:      "Which release?",
		"hosts":          "Which hosts?",
		"admin-password": "Which password for the admin?",
	}[q.Flag], q.Title)
}

// Facts names the answer to q, and the variables and the flag behind it.
func Facts(spec *cluster.Spec, q *cluster.Question) []cluster.Note {
	var facts []cluster.Note
	if q.Kind != cluster.HostTable && q.IsSet(spec) {
		facts = append(facts, cluster.Note{Label: "Answer", Value: Shown(spec, q)})
	}
	if len(q.Variables) > 0 {
		facts = append(facts, cluster.Note{Label: "In the inventory", Value: strings.Join(q.Variables, " ")})
	}
	return append(facts, cluster.Note{Label: "In originate new", Value: "--" + q.Flag})
}

// ItemLabel words an item of a List without its secrets. Those of a slow one end in a password's hash.
func ItemLabel(q *cluster.Question, item string) string {
	if q.Slow() {
		item, _, _ = strings.Cut(item, ":")
	}
	return Safe(item)
}

// RoleNames spells a set of roles.
func RoleNames(roles cluster.Role) []string {
	var names []string
	for _, role := range cluster.Roles() {
		if roles.Has(role) {
			names = append(names, role.String())
		}
	}
	return names
}

// HostLabel names a host in a table.
func HostLabel(h cluster.Host) string { return text.Line(strings.TrimSpace(h.Name + " " + h.Address)) }

// Lines splits pasted text, whose lines a terminal ends with CR, leaving out the empty ones.
func Lines(pasted string) []string {
	return strings.FieldsFunc(pasted, func(r rune) bool { return r == '\n' || r == '\r' })
}

// OneLine joins a pasted list of hosts, without its comments.
func OneLine(pasted string) string {
	lines := Lines(pasted)
	for i, line := range lines {
		lines[i], _, _ = strings.Cut(line, "#")
	}
	return strings.Join(lines, " ")
}

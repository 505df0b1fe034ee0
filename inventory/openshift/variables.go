package openshift

import (
	"iter"
	"slices"
	"strings"
	"sync"

	"originate/assets"
	"originate/pinning"
)

// Shape is the type of value that the playbooks expect in a variable.
type Shape string

// The playbooks pass a Switch through the bool filter. A Flag only defaults to a boolean, and may take text too.
const (
	Switch Shape = "bool"
	Flag   Shape = "flag"
	List   Shape = "list"
	Dict   Shape = "dict"
)

// Variable is a name that the playbooks of some release know.
type Variable struct {
	Name string
	// Shape is empty where the playbooks do not show it.
	Shape Shape
	// Place is the role or playbook folder that reads it, and Default that role's literal default, in the newest release that does.
	Place, Default string
	// Replacement is what the playbooks name when they refuse it.
	Replacement string

	marks string
}

// The rows stay unparsed, since a command looks up only a few.
var table = sync.OnceValues(func() (releases, rows []string) {
	lines := strings.Split(strings.TrimSpace(assets.Variables), "\n")
	return strings.Fields(lines[0])[1:], lines[1:]
})

func parseRow(row string) Variable {
	var fields [6]string
	for i := range fields {
		fields[i], row, _ = strings.Cut(row, "\t")
	}
	return Variable{Name: fields[0], marks: fields[1], Shape: Shape(fields[2]), Place: fields[3], Default: fields[4], Replacement: fields[5]}
}

// LookupVariable finds a name that any release reads or refuses.
func LookupVariable(name string) (Variable, bool) {
	_, rows := table()
	i, _ := slices.BinarySearch(rows, name+"\t")
	if i == len(rows) || !strings.HasPrefix(rows[i], name+"\t") {
		return Variable{}, false
	}
	return parseRow(rows[i]), true
}

// Variables yields, sorted by name, the variables that a release reads; with nil, all that any release knows.
func Variables(release *pinning.Release) iter.Seq[Variable] {
	return func(yield func(Variable) bool) {
		_, rows := table()
		for _, row := range rows {
			if v := parseRow(row); (release == nil || v.ReadBy(release)) && !yield(v) {
				return
			}
		}
	}
}

func column(release *pinning.Release) int {
	releases, _ := table()
	return slices.Index(releases, release.Name)
}

// ReadBy reports whether the variable has any effect in a release.
func (v Variable) ReadBy(release *pinning.Release) bool {
	return v.marks[column(release)] == 'r' || v.TestedRawBy(release)
}

// RefusedBy reports whether a release's sanity checks stop at the variable.
func (v Variable) RefusedBy(release *pinning.Release) bool { return v.marks[column(release)] == 'x' }

// TestedRawBy reports whether a task of the release tests it without the bool filter, so that the string "false" is true.
func (v Variable) TestedRawBy(release *pinning.Release) bool { return v.marks[column(release)] == 't' }

// isNewerThan reports whether the variable first appears after a release.
func (v Variable) isNewerThan(release *pinning.Release) bool {
	return strings.Trim(v.marks[:column(release)+1], ".") == ""
}

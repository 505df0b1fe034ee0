package inventory

import (
	"fmt"
	"slices"
	"strings"
)

var (
	sumOnPython36   = lazyRegexp(`^[1-9]\d*((_\d+)+|( ?[-+] ?[1-9]\d*)+)$`)
	octalOnPython27 = lazyRegexp(`^0+[1-7][0-7]*$`)
)

// reportVersionDependence warns of the values that the supported versions of Ansible and Python read differently.
func (b *builder) reportVersionDependence() {
	type owned struct {
		group *Group
		host  *Host
		name  string
	}
	dicts := map[owned]*Var{}
	reported := map[string]bool{}
	for _, v := range b.Vars {
		p := v.pythonDependence()
		if key := (owned{v.Group, v.Host, v.Name}); v.Value.kind == KindDict && !v.File.VarsOnly {
			if earlier := dicts[key]; earlier != nil && (v.Scope != ScopeHostLine || earlier.Pos != v.Pos) && v.dropsKeysOf(earlier) {
				p = &Problem{Fix: "Keep one definition, with every key that you mean.",
					Cause: fmt.Sprintf("%s is also set on line %d: Ansible 2.9 merges the two dictionaries, and older versions keep only this one", v.Name, earlier.Line)}
			}
			dicts[key] = v
		}
		if p != nil && !reported[v.Name] && len(b.Problems) < maxProblems {
			p.ID, p.Pos, reported[v.Name] = ProblemVersions, v.Pos, true
			b.report(*p)
		}
	}
}

func (v *Var) dropsKeysOf(earlier *Var) bool {
	return dictOf(slices.Concat(earlier.Value.items, v.Value.items)).Len() > v.Value.Len()
}

func (v *Var) pythonDependence() *Problem {
	text := v.Raw
	if v.Scope == ScopeHostLine {
		text = strings.Trim(text, `"`)
	}
	switch {
	case v.Scope == ScopeYAML || text == "" || !isDigit(text[0]) || strings.Contains(text, "."):
	case v.Value.kind == KindString && sumOnPython36().MatchString(text):
		return &Problem{Cause: fmt.Sprintf("Ansible on Python 3.6 takes the value of %s for arithmetic and makes it a number", v.Name),
			Fix: `Put it in quotes: '...' in a vars section, "'...'" on a host line.`, Edits: v.Replace(v.Value)}
	case v.Value.kind == KindInt && octalOnPython27().MatchString(text):
		return &Problem{Cause: fmt.Sprintf("the value of %s has a leading zero, so it is an octal number on Python 2 and text on Python 3", v.Name),
			Fix: `Drop the zero, or put it in quotes: '...' in a vars section, "'...'" on a host line.`}
	}
	return nil
}

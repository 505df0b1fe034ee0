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

// reportVersionDependence warns, once for each name, of the values that the supported versions of
// Ansible and Python read differently.
func (b *builder) reportVersionDependence() {
	reported := map[string]bool{}
	warn := func(v *Var, p *Problem) {
		if p != nil && !reported[v.Name] && len(b.Problems) < maxProblems {
			p.ID, p.Pos, reported[v.Name] = ProblemVersions, v.Pos, true
			b.report(*p)
		}
	}
	for _, v := range b.Vars {
		warn(v, v.pythonDependence())
	}
	for _, g := range b.Groups {
		findMerges(g.Defined, warn)
	}
	for _, h := range b.Hosts {
		findMerges(h.Defined, warn)
	}
}

func findMerges(defined []*Var, warn func(*Var, *Problem)) {
	dicts := layer{}
	for _, v := range defined {
		if v.Value.kind != KindDict || v.File.VarsOnly {
			continue
		}
		if earlier := dicts[v.Name]; earlier != nil && earlier.Pos != v.Pos && v.dropsKeysOf(earlier) {
			warn(v, &Problem{Fix: "Keep one definition, with every key that you mean.",
				Cause: fmt.Sprintf("%s is also set on line %d: Ansible 2.9 merges the two dictionaries, and older versions keep only this one", v.Name, earlier.Line)})
		}
		dicts[v.Name] = v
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

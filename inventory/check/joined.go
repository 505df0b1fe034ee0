package check

import (
	"slices"
	"strings"

	"originate/inventory"
	"originate/inventory/openshift"
	"originate/inventory/secret"
)

func joinedSettings(p *pass) {
	for v := range p.each(p.names...) {
		if v.Scope != inventory.ScopeVars || v.Value.Kind() != inventory.KindString || v.Value.Text() != v.Raw {
			continue
		}
		names, lines := splitSettings(v.Raw)
		if len(names) == 0 || slices.ContainsFunc(p.Inventory.Problems, func(problem inventory.Problem) bool { return problem.Pos == v.Pos }) {
			continue
		}
		d := p.spoil(v, "%s is on the same line as %s, and is read as part of its value", names[0], v.Name)
		for i, name := range names {
			p.attempted(name, d)
			if _, value, _ := strings.Cut(lines[i+1], "="); secret.Holds(name, inventory.ParseValue(value)) {
				d.secrets = append(d.secrets, value, strings.Trim(value, `"'`))
			}
		}
		d.mendBy(func() []inventory.Edit {
			return rewriteLine(v, func(before, lineBreak string) string { return before + strings.Join(lines, lineBreak) })
		})
	}
}

// splitSettings cuts raw before each word that sets a variable of the playbooks or of Ansible. A comment ends the search.
func splitSettings(raw string) (names, lines []string) {
	start := 0
	for i := 1; i < len(raw) && raw[i] != '#'; i++ {
		if raw[i-1] != ' ' && raw[i-1] != '\t' {
			continue
		}
		name, _, isAssigned := strings.Cut(raw[i:min(len(raw), i+longestName)], "=")
		if _, known := openshift.LookupVariable(name); isAssigned && (known && isOwnName(name) || isOtherName(name)) {
			names, lines, start = append(names, name), append(lines, strings.TrimSpace(raw[start:i])), i
		}
	}
	return names, append(lines, raw[start:])
}

const longestName = 100

// rewriteLine replaces a vars line up to the end of its value; with receives the text before the value.
func rewriteLine(v *inventory.Var, with func(before, lineBreak string) string) []inventory.Edit {
	edits := v.Remove()
	if len(edits) != 1 {
		return nil
	}
	line := v.File.Text[edits[0].Start:edits[0].End]
	before, ending, _ := strings.Cut(line, v.Raw)
	lineBreak := "\n"
	if strings.HasSuffix(line, "\r\n") {
		lineBreak = "\r\n"
	}
	edits[0].Text = with(before, lineBreak) + ending
	return edits
}

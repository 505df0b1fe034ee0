package inventory

import (
	"fmt"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

// reportUndeclared reports the groups that an INI file uses without declaring them, and links each
// to the hosts that it was evidently meant to have.
func (b *builder) reportUndeclared() {
	for _, g := range b.Groups {
		if g.declared || b.stopped {
			continue
		}
		p := Problem{ID: ProblemUndefinedGroup, Pos: g.Pos, Refused: true}
		if len(g.Parents) > 0 {
			p.Cause = fmt.Sprintf("%s is listed in [%s:children], but there is no [%[1]s] section", g.Name, g.Parents[0].Name)
			p.Fix = fmt.Sprintf("Add a [%s] section with its hosts, or remove this line.", g.Name)
		} else {
			p.Cause = fmt.Sprintf("[%s:vars] is for a group that has no [%[1]s] or [%[1]s:children] section", g.Name)
			p.Fix = fmt.Sprintf("Add [%s:children] with the groups that these variables are for.", g.Name)
		}
		if len(b.Problems) > maxGuesses {
			p.unread = true
		} else if meant := b.lookalike(g); meant != nil {
			p.Fix = fmt.Sprintf("Line %d declares %s; spell both the same.", meant.Line, meant.Name)
			b.addChild(g, meant, g.Pos)
		} else if len(g.Parents) == 0 {
			b.adoptOrphans(g)
		}
		b.report(p)
		g.declared = true
	}
}

// lookalike finds the declared group whose name differs from g's by a slip, and is not already its sibling.
func (b *builder) lookalike(g *Group) *Group {
	var best *Group
	least := min(len(g.Name)/3, 2) + 1
	for _, other := range b.Groups[2:] {
		if !other.declared || max(len(g.Name), len(other.Name)) > maxSlipLength || slices.Contains(g.Parents, other) ||
			slices.ContainsFunc(other.Parents, func(parent *Group) bool { return slices.Contains(g.Parents, parent) }) {
			continue
		}
		if distance := levenshtein.ComputeDistance(strings.ToLower(g.Name), strings.ToLower(other.Name)); distance < least {
			best, least = other, distance
		}
	}
	return best
}

// These keep the search for lookalikes quick in a file that is full of mistakes.
const (
	maxSlipLength = 40
	maxGuesses    = 50
)

// adoptOrphans makes g the parent of everything, unless another group already plays that part.
func (b *builder) adoptOrphans(g *Group) {
	if slices.ContainsFunc(b.Groups[2:], func(other *Group) bool { return len(other.Children) > 0 }) {
		return
	}
	for _, other := range b.Groups[2:] {
		if other.declared {
			b.addChild(g, other, g.Pos)
		}
	}
}

package check

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"originate/internal/finding"
	"originate/internal/text"
	"originate/inventory"
	"originate/inventory/secret"
)

const (
	// Past this many different findings of one rule, the rest are counted in the last.
	maxPerRule   = 50
	maxExamples  = 3
	maxLineShown = 400
)

// fold reports once what many hosts or lines share, and adds each finding's place and evidence.
func fold(inv *inventory.Inventory, drafts []*draft, redactor func() *secret.Redactor) []Result {
	type kind struct {
		id       string
		severity finding.Severity
	}
	type wording struct {
		kind
		message string
	}
	var sets [][]*draft
	index, ofKind := map[wording]int{}, map[kind][]int{}
	for _, d := range drafts {
		key := wording{kind{d.ID, d.Severity}, d.Message}
		i, seen := index[key]
		if siblings := ofKind[key.kind]; !seen && len(siblings) == maxPerRule {
			i = siblings[maxPerRule-1]
		} else if !seen {
			i, sets = len(sets), append(sets, nil)
			index[key], ofKind[key.kind] = i, append(siblings, i)
		}
		sets[i] = append(sets[i], d)
	}
	results := make([]Result, len(sets))
	for i, set := range sets {
		results[i] = merge(set)
		results[i].File = cmp.Or(results[i].File, inv.Path)
		if !results[i].syntax && isYAML(inv, set[0].pos) {
			results[i].Fix = inYAML(results[i].Fix)
		}
		for j, line := range results[i].Evidence {
			results[i].Evidence[j] = ansi.Truncate(redactor().Redact(line), maxLineShown, " ...")
		}
	}
	return results
}

func merge(set []*draft) Result {
	result := set[0].Result
	result.File, result.Line = set[0].pos.FileName(), set[0].pos.Line
	for i, d := range set {
		if d.mend != nil {
			result.mends = append(result.mends, d.mend)
		}
		if i < maxExamples && (i == 0 || d.pos != set[i-1].pos) {
			if line := strings.TrimSpace(d.pos.SourceLine()); line != "" {
				result.Evidence = append(result.Evidence, line)
			}
		}
	}
	if len(set) > 1 {
		result.Message += " (" + others(set[1:]) + ")"
	}
	return result
}

func others(rest []*draft) string {
	var places []string
	for _, d := range rest[:min(len(rest), maxExamples)] {
		places = append(places, cmp.Or(d.Host, fmt.Sprint("line ", d.pos.Line)))
	}
	if more := len(rest) - len(places); more > 0 {
		places = append(places, fmt.Sprint(more, " more"))
	}
	return "also " + text.List(places, "and")
}

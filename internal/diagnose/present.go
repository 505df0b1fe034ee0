package diagnose

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"originate/internal/finding"
	"originate/internal/text"
)

// maxCandidates is how many are spelled out; the rest are only named.
const maxCandidates = 6

// presenter words verdicts as findings.
type presenter struct {
	file   string
	redact func(string) string
}

func (p presenter) all(verdicts []verdict) finding.List {
	var findings finding.List
	for _, v := range verdicts {
		findings = append(findings, p.finding(v))
	}
	return findings
}

func (p presenter) finding(v verdict) finding.Finding {
	f := finding.Finding{ID: v.ID, Severity: v.Severity, Message: v.Message, Why: v.Why, Fix: v.Fix, Evidence: p.evidence(v)}
	for _, at := range slices.Concat(v.results, passagesOf(v.hits)) {
		f.Host, f.Line = cmp.Or(f.Host, p.line(at.host)), cmp.Or(f.Line, at.line)
	}
	if p.file == "" {
		f.Line = 0 // of a passage in an event, which nobody can look up
	} else if f.Line > 0 {
		f.File = p.file
	}
	if v.explains != nil && v.Candidates == nil {
		f.Why = sentences(f.Why, "It explains the symptom:", v.explains.Message)
	}
	if v.mistakes != nil {
		mistake := v.mistakes[0]
		f.File, f.Line, f.Fix = mistake.File, mistake.Line, cmp.Or(mistake.Fix, f.Fix)
		f.Message = sentences(f.Message, "The inventory confirms it:", mistake.Message)
		f.Evidence = append(f.Evidence, mistake.Evidence...)
	} else if v.open != nil {
		f.Why = sentences(f.Why, "This is a symptom: nothing seen so far confirms a cause.")
		f.Fix += "\nCandidates, likeliest first:\n" + candidateList(v.open)
	}
	switch {
	case v.overcome:
		f.Severity, f.Message = finding.Note, sentences(f.Message, "A later attempt got past this.")
	case v.failure != nil && v.failure.perhapsRescued:
		f.Severity = finding.Warning
		f.Message = sentences(f.Message, "The host ran further tasks, so a rescue section may have dealt with it; Ansible before 2.8 does not say.")
	case v.failure != nil && v.failure.stalled && v.explains == nil:
		f.Severity = finding.Warning
		if v.ID != stillRetrying {
			f.Message = "The log ends while a task is still retrying, so it may yet succeed. If it does not: " + f.Message
		}
	}
	return f
}

func passagesOf(hits []hit) []passage {
	passages := make([]passage, len(hits))
	for i, h := range hits {
		passages[i] = h.passage
	}
	return passages
}

func sentences(parts ...string) string { return strings.TrimSpace(strings.Join(parts, " ")) }

func candidateList(candidates []*signature) string {
	var lines, rest []string
	for i, s := range candidates {
		if i < maxCandidates {
			lines = append(lines, fmt.Sprintf("%d. %s %s [%s]", i+1, s.Message, s.Fix, s.ID))
		} else {
			rest = append(rest, s.ID)
		}
	}
	if rest != nil {
		lines = append(lines, "Also (see originate explain ID): "+strings.Join(rest, ", ")+".")
	}
	return strings.Join(lines, "\n")
}

// line makes one short line of outside text fit to show.
func (p presenter) line(s string) string { return shorten(text.Line(p.redact(s))) }

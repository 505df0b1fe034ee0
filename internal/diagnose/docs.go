package diagnose

import (
	"strings"

	"originate/internal/finding"
)

// Docs returns the long form of every id that a diagnosis can report.
func Docs() []finding.Doc {
	var docs []finding.Doc
	for _, s := range signatures() {
		paragraphs := []string{s.Why, s.Fix}
		if s.Candidates != nil {
			lines := []string{"Candidate causes, likeliest first:"}
			for _, id := range s.Candidates {
				lines = append(lines, "- "+id+": "+signatureOf(id).Message)
			}
			paragraphs = append(paragraphs, strings.Join(lines, "\n"))
		}
		detail := strings.TrimSpace(strings.Join(paragraphs, "\n\n"))
		docs = append(docs, finding.Doc{ID: s.ID, Severity: s.Severity, Summary: s.Message, Detail: detail})
	}
	return docs
}

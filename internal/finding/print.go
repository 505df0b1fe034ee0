package finding

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"

	"originate/internal/text"
)

var (
	severityStyles = map[Severity]lipgloss.Style{
		Error:   lipgloss.NewStyle().Bold(true).Foreground(lipgloss.Red),
		Warning: lipgloss.NewStyle().Bold(true).Foreground(lipgloss.Yellow),
		Note:    lipgloss.NewStyle().Bold(true).Foreground(lipgloss.Blue),
	}
	faint = lipgloss.NewStyle().Faint(true)
)

// WriteJSON prints the shape that every --json report shares.
func (l List) WriteJSON(w io.Writer) error {
	enc := json.NewEncoder(w)
	enc.SetEscapeHTML(false)
	enc.SetIndent("", "  ")
	return enc.Encode(struct {
		Findings List `json:"findings"`
	}{append(List{}, l...)})
}

// Render lays the findings out in colour, wrapped to width; 0 means no wrapping.
func (l List) Render(width int) string {
	blocks := make([]string, len(l))
	for i, f := range l {
		blocks[i] = f.Render(width)
	}
	return strings.Join(blocks, "\n")
}

// Render lays one finding out, ending with a newline.
func (f Finding) Render(width int) string {
	var b strings.Builder
	b.WriteString(text.Line(f.place()) + severityStyles[f.Severity].Render(text.Line(string(f.Severity))) + " " + faint.Render("["+text.Line(f.ID)+"]") + "\n")
	b.WriteString(hang("  ", f.Message, width))
	for _, line := range f.Evidence {
		b.WriteString(hang("    | ", line, width))
	}
	b.WriteString(hang("  why: ", f.Why, width))
	b.WriteString(hang("  fix: ", f.Fix, width))
	return b.String()
}

func (f Finding) place() string {
	place := ""
	switch {
	case f.Line > 0:
		place = fmt.Sprintf("%s:%d: ", f.File, f.Line)
	case f.File != "":
		place = f.File + ": "
	}
	if f.Host != "" {
		place += f.Host + ": "
	}
	return place
}

// hang prints body after a label, with its further lines indented to match.
func hang(label, body string, width int) string {
	if body == "" {
		return ""
	}
	body = text.Block(body)
	if width > len(label) {
		body = ansi.Wrap(body, width-len(label), "")
	}
	return label + strings.ReplaceAll(body, "\n", "\n"+strings.Repeat(" ", len(label))) + "\n"
}

// Summary counts the findings, as in "2 errors, 1 warning". It is empty when there are none.
func (l List) Summary() string {
	var parts []string
	for _, severity := range []Severity{Error, Warning, Note} {
		if n := len(l.With(severity)); n > 0 {
			parts = append(parts, text.Count(n, string(severity)))
		}
	}
	return strings.Join(parts, ", ")
}

package inventory

import (
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"
)

// The spaces of a line that YAML needs to be plain: its indentation, and those around a key's colon.
var yamlLayout = lazyRegexp(`^[\p{Zs}-]*(?:[\w.\[\]:-]+\p{Zs}*:(?:\p{Zs}+|$))?`)

// unpaste undoes what a web page adds: no-break spaces in the layout, and Markdown fences. Every
// character keeps its line and column.
func (d *yamlFile) unpaste() (string, []Problem) {
	text := d.file.Text
	if isASCII(text) && !strings.Contains(text, fence) {
		return text, nil
	}
	var problems []Problem
	var edits, spaces []Edit
	for i, start := range d.lineStarts {
		line, _ := cutLine(text[start:])
		pos := Pos{d.file, i + 1, start}
		if strings.HasPrefix(line, fence) {
			p := fenceMistake.at(pos, false)
			p.Edits = []Edit{{d.file, start, start + len(line), ""}}
			problems, edits = append(problems, p), append(edits, p.Edits...)
		}
		if len(problems) > maxProblems {
			break
		}
		if isASCII(line) {
			continue
		}
		if layout := yamlLayout().FindString(line); !isASCII(layout) {
			if spaces == nil {
				problems = append(problems, Problem{ID: ProblemInvisible, Pos: pos, Fix: "Replace them with ordinary spaces.",
					Cause: "from this line on there are no-break spaces, which YAML reads as part of a word"})
			}
			spaces = append(spaces, Edit{d.file, start, start + len(layout), strings.Map(plainSpace, layout)})
		}
	}
	for i := range problems {
		if problems[i].ID == ProblemInvisible {
			problems[i].Edits = spaces
		}
	}
	return d.file.Apply(append(edits, spaces...)), problems
}

// unquoteSmart reads a plain scalar in typographic quotes as the quoted text that was meant.
func (d *yamlFile) unquoteSmart(n *yaml.Node) (Value, bool) {
	first, opening := utf8.DecodeRuneInString(n.Value)
	last, closing := utf8.DecodeLastRuneInString(n.Value[opening:])
	if !isSmartQuote(first) || !isSmartQuote(last) {
		return Value{}, false
	}
	meant := Template(n.Value[opening : len(n.Value)-closing])
	if !d.smart[n] {
		d.smart[n] = true
		p := smartQuotesMistake.at(d.pos(n), false)
		if at := d.extent(n); at != (span{}) {
			quoted := meant.YAML()
			quoted.Style = yaml.DoubleQuotedStyle
			p.Edits = []Edit{{d.file, at.start, at.end, oneLine(quoted)}}
		}
		d.report(p)
	}
	return meant, !d.verbatim
}

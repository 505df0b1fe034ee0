package inventory

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"
)

// yamlFile is a parsed YAML file on its way into a builder.
type yamlFile struct {
	*builder
	file *File
	root *yaml.Node // nil in an empty file
	json bool       // Ansible tries JSON first, whose numbers differ
	// pasted is reported once the file has proved to be YAML.
	pasted []Problem
	smart  map[*yaml.Node]bool
	// rehearsal is set while values are only counted.
	rehearsal bool
	// lineStarts and cursor turn the parser's lines and columns into offsets.
	lineStarts []int
	cursor     struct{ line, column, offset int }
}

func (b *builder) parseYAML(file *File) (*yamlFile, *Problem) {
	doc := &yamlFile{builder: b, file: file, smart: map[*yaml.Node]bool{}}
	doc.findLines()
	err := doc.decode(file.Text)
	if mended, problems := doc.unpaste(); problems != nil {
		for _, p := range problems {
			p.Refused = err != nil
			doc.pasted = append(doc.pasted, p)
		}
		if err != nil || !b.verbatim {
			err = doc.decode(mended)
		}
	}
	if err != nil {
		return nil, doc.syntaxProblem(err)
	}
	return doc, nil
}

func (d *yamlFile) decode(text string) error {
	d.root = nil
	decoder := yaml.NewDecoder(strings.NewReader(text))
	var first, second yaml.Node
	err := decoder.Decode(&first)
	if err == nil {
		if err = decoder.Decode(&second); err == nil {
			err = fmt.Errorf("line %d: a second document starts here, and Ansible takes only one", second.Line)
		}
	}
	if !errors.Is(err, io.EOF) {
		return err
	}
	if len(first.Content) > 0 {
		d.root = first.Content[0]
		d.json = d.root.Style == yaml.FlowStyle && json.Valid([]byte(text))
	}
	return nil
}

func (d *yamlFile) syntaxProblem(err error) *Problem {
	p := Problem{ID: ProblemYAMLSyntax, Pos: Pos{File: d.file}, Refused: true, unread: true,
		Fix: "Check the indentation here and on the line before: spaces only, a space after each colon, and quotes around a value with special characters."}
	cause := strings.TrimPrefix(err.Error(), "yaml: ")
	if place, rest, found := strings.Cut(cause, ": "); found {
		if line, err := strconv.Atoi(strings.TrimPrefix(place, "line ")); err == nil {
			p.Pos, cause = d.pos(&yaml.Node{Line: line, Column: 1}), rest
		}
	}
	if strings.HasPrefix(cause, "exceeded max depth") {
		return new(limitProblem(p.Pos, "%d levels of lists and mappings", MaxNesting))
	}
	if strings.HasPrefix(cause, "unknown anchor") { // its name may be a password that starts with *
		cause = "a value that starts with * needs quotes, or else an anchor of that name"
	}
	if strings.HasPrefix(strings.TrimLeft(p.SourceLine(), " "), "\t") {
		cause, p.Fix = "a tab is used for indentation", "Indent with spaces."
	}
	p.Cause = "this is not valid YAML: " + cause
	return &p
}

func (d *yamlFile) isMapping() bool  { return d.root != nil && d.root.Kind == yaml.MappingNode }
func (d *yamlFile) isSequence() bool { return d.root != nil && d.root.Kind == yaml.SequenceNode }
func (d *yamlFile) isEmpty() bool {
	return d.root == nil || isNull(d.root) || d.isSequence() && len(d.root.Content) == 0
}

func isNull(n *yaml.Node) bool { return n.Kind == yaml.ScalarNode && n.Tag == "!!null" }

func (d *yamlFile) findLines() {
	text := d.file.Text
	d.lineStarts = make([]int, 0, strings.Count(text, "\n")+1)
	for offset := len(text) - len(strings.TrimPrefix(text, byteOrderMark)); ; {
		d.lineStarts = append(d.lineStarts, offset)
		line, ending := cutLine(text[offset:])
		if offset += len(line) + len(ending); ending == "" {
			return
		}
	}
}

// pos goes on from the last place asked for, since a JSON file may be one long line.
func (d *yamlFile) pos(n *yaml.Node) Pos {
	c, line := &d.cursor, min(max(n.Line, 1), len(d.lineStarts))
	if c.line != line {
		c.line, c.column, c.offset = line, 1, d.lineStarts[line-1]
	}
	for ; c.column < n.Column && c.offset < len(d.file.Text); c.column++ {
		_, size := utf8.DecodeRuneInString(d.file.Text[c.offset:])
		c.offset += size
	}
	for ; c.column > max(n.Column, 1); c.column-- {
		_, size := utf8.DecodeLastRuneInString(d.file.Text[:c.offset])
		c.offset -= size
	}
	return Pos{d.file, line, c.offset}
}

// extent is the text of a node that can be replaced in place: one on a single line, without anchor or tag.
func (d *yamlFile) extent(n *yaml.Node) span {
	start := d.pos(n).offset
	rest := d.file.Text[start:min(len(d.file.Text), start+maxPatternLength)]
	length := 0
	switch {
	case n.Anchor != "" || n.Kind == yaml.AliasNode || rest == "":
	case n.Kind == yaml.ScalarNode && n.Style == 0 && strings.HasPrefix(rest, n.Value):
		length = len(n.Value)
	case n.Style == yaml.SingleQuotedStyle && strings.HasPrefix(rest, "'"+strings.ReplaceAll(n.Value, "'", "''")+"'"):
		length = len(n.Value) + strings.Count(n.Value, "'") + len("''")
	case n.Style == yaml.DoubleQuotedStyle && rest[0] == '"':
		if body, _, closed := cutQuoted(rest); closed {
			length = len(body) + len(`""`)
		}
	case n.Style == yaml.FlowStyle:
		var brackets nesting
		if length = brackets.read(rest, true); brackets.open() || strings.ContainsAny(rest[:length], "&") {
			length = 0
		}
	}
	if length == 0 || strings.ContainsAny(rest[:length], "\r\n") {
		return span{}
	}
	return span{start, start + length}
}

func (d *yamlFile) wrong(n *yaml.Node, refused bool, cause, fix string) {
	d.report(Problem{ID: ProblemYAMLStructure, Pos: d.pos(n), Refused: refused, Cause: cause, Fix: fix})
}

package inventory

import (
	"fmt"
	"slices"
	"strings"
)

// Document is an INI inventory that is being edited. Bytes gives back what was parsed, and each
// edit touches only its own lines. An edit that would change nothing leaves the text alone.
type Document struct {
	mark     string // a byte order mark
	sections []*section
	byHeader map[heading][]*section
	byHost   map[string][]*line
	// byName holds the lines of a group's variables and children, removed ones too.
	byName  map[named][]*line
	newline string
}

type heading struct {
	group string
	kind  sectionKind
}

type named struct {
	group, name string
	kind        statementKind
}

// section is a header and the lines up to the next one. The first section has no header.
type section struct {
	heading
	lines []*line
	place int // among the sections
}

// line is one entry. A removed line has no raw text.
type line struct {
	statement
	hosts          []string
	raw            string
	indent, ending string
	in             *section
}

const byteOrderMark = "\ufeff"

// NewDocument parses text for editing; nil starts an empty inventory.
func NewDocument(text []byte) *Document {
	source, marked := strings.CutPrefix(string(text), byteOrderMark)
	current := &section{heading: heading{"ungrouped", hostsSection}}
	file := &File{Text: source}
	d := &Document{sections: []*section{current}, newline: file.newline(),
		byHeader: map[heading][]*section{}, byHost: map[string][]*line{}, byName: map[named][]*line{}}
	if marked {
		d.mark = byteOrderMark
	}
	hosts := 0
	for s := newScanner(file, false); !s.done(); {
		if hosts > maxItems/listingCost {
			current.lines = append(current.lines, &line{raw: source[s.offset:], in: current})
			break
		}
		e := s.next()
		if e.kind == header {
			current = d.newSection(heading{e.name, e.section})
		}
		l := &line{e.statement, e.names(), source[e.whole.start:e.whole.end], e.comments + source[e.whole.start:e.body.start], source[e.body.end:e.whole.end], current}
		current.lines = append(current.lines, l)
		d.index(l)
		hosts += len(l.hosts)
	}
	return d
}

func (d *Document) newSection(h heading) *section {
	s := &section{heading: h, place: len(d.sections)}
	d.sections, d.byHeader[h] = append(d.sections, s), append(d.byHeader[h], s)
	return s
}

func (d *Document) index(l *line) {
	for _, host := range l.hosts {
		d.byHost[host] = append(d.byHost[host], l)
	}
	if key, ok := l.named(); ok {
		d.byName[key] = append(d.byName[key], l)
	}
}

func (l *line) named() (named, bool) {
	if l.kind == varLine {
		return named{l.in.group, l.vars[0].key, varLine}, true
	}
	return named{l.in.group, l.name, childLine}, l.kind == childLine
}

// linesOf returns the lines of a variable or child. One is added only where there is none, so they are in order.
func (d *Document) linesOf(key named) []*line {
	return slices.DeleteFunc(slices.Clone(d.byName[key]), func(l *line) bool { return l.kind != key.kind })
}

// Bytes returns the text.
func (d *Document) Bytes() []byte {
	text := []byte(d.mark)
	open := false // the last line of a file may lack its ending
	for _, s := range d.sections {
		for _, l := range s.lines {
			if l.raw == "" {
				continue
			}
			if open {
				text = append(text, d.newline...)
			}
			text = append(text, l.raw...)
			_, ending := cutLine(l.raw[len(strings.TrimRightFunc(l.raw, isSpace)):])
			open = ending == ""
		}
	}
	return text
}

func (d *Document) newLine(s *section, text string) *line {
	l := &line{in: s, ending: d.newline}
	l.rewrite(text)
	d.index(l)
	return l
}

func (l *line) rewrite(text string) {
	in := l.in.kind
	if l.kind == varLine { // perhaps astray
		in = varsSection
	}
	l.statement, _ = parseStatement(text, in)
	l.hosts, l.raw = l.names(), l.indent+text+l.ending
}

func (l *line) splice(at span, text string) { l.rewrite(l.text[:at.start] + text + l.text[at.end:]) }

func (l *line) remove() { l.statement, l.hosts, l.raw = statement{}, nil, "" }

// section returns the last section of a kind, adding it at the end of the file if there is none.
func (d *Document) section(group string, kind sectionKind) (*section, error) {
	if found := d.byHeader[heading{group, kind}]; len(found) > 0 {
		return found[len(found)-1], nil
	}
	if err := checkName(group, "group"); err != nil {
		return nil, err
	}
	last := d.sections[len(d.sections)-1]
	if end := last.end(); end != nil && end.text != "" {
		last.lines = append(last.lines, d.newLine(last, ""))
	}
	s := d.newSection(heading{group, kind})
	s.lines = []*line{d.newLine(s, "["+strings.TrimSuffix(group+":"+string(kind), ":hosts")+"]")}
	return s, nil
}

// end returns the last line that has not been removed, or nil.
func (s *section) end() *line {
	for _, l := range slices.Backward(s.lines) {
		if l.raw != "" {
			return l
		}
	}
	return nil
}

func isUnfitForName(r rune) bool { return r <= ' ' || r > '~' || strings.ContainsRune(`'"\#;={}`, r) }

func checkName(name, of string) error {
	if name == "" || name[0] == '-' || strings.ContainsFunc(name, isUnfitForName) || strings.ContainsAny(name, ":[]") {
		return fmt.Errorf("%q cannot be the name of a %s: use letters, digits and underscores", name, of)
	}
	return nil
}

// add puts lines after the section's last statement, since the comments below that introduce the next section.
func (d *Document) add(s *section, texts ...string) {
	at := len(s.lines)
	for at > 0 && s.lines[at-1].kind == nothing {
		at--
	}
	for i, text := range texts {
		s.lines = slices.Insert(s.lines, at+i, d.newLine(s, text))
	}
}

func commentLines(comment string) []string {
	var lines []string
	for comment != "" {
		text, ending := cutLine(comment)
		lines = append(lines, trim("# "+text))
		comment = comment[len(text)+len(ending):]
	}
	return lines
}

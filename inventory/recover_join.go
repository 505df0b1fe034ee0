package inventory

import (
	"fmt"
	"strings"
)

// nesting follows the brackets and quotes of a value from line to line.
type nesting struct {
	depth int
	quote byte
}

func (n nesting) open() bool { return n.depth > 0 || n.quote != 0 }

// read returns how much of text comes before a comment or, if toClose is set, up to the closing bracket.
func (n *nesting) read(text string, toClose bool) int {
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\\':
			i++
		case n.quote != 0:
			if c == n.quote {
				n.quote = 0
			}
		case c == '\'' || c == '"':
			n.quote = c
		case c == '#':
			return i
		case c == '[' || c == '{' || c == '(':
			n.depth++
		case c == ']' || c == '}' || c == ')':
			if n.depth--; n.depth == 0 && toClose {
				return i + 1
			}
		}
	}
	return len(text)
}

// runsOn reports whether a variable's line ends in the middle of its value.
func runsOn(text string) bool {
	_, value, _ := strings.Cut(text, "=")
	if value = trim(value); value == "" || strings.IndexByte(`[{('"`, value[0]) < 0 {
		return strings.HasSuffix(value, `\`) || strings.HasSuffix(value, ",")
	}
	var n nesting
	n.read(value, false)
	return n.open() || strings.HasSuffix(value, `\`)
}

// indentedAfter reports whether the next line is a variable, indented further than the host line e.
func (s *scanner) indentedAfter(e *entry) bool {
	rest := s.file.Text[s.offset:]
	next := strings.TrimLeft(rest, " \t")
	if len(rest)-len(next) <= e.body.start-e.whole.start {
		return false
	}
	_, isAssignment := assignedName(next, "=")
	return isAssignment
}

// join takes in the lines over which a value or a host's variables were continued.
func (s *scanner) join(m *mending, e *entry) {
	if isBlankOrComment(m.text) || m.section == childrenSection || m.text[0] == '[' {
		return
	}
	key, _, _ := strings.Cut(m.text, "=")
	if m.section == varsSection && (!isIdentifier(trim(key)) || !runsOn(m.text) && trim(m.text[len(key):]) != "=") {
		return
	}
	var joined strings.Builder
	var n nesting
	last, lines := m.text, 1
	for lines < maxJoinedLines && joined.Len() < MaxLineLength {
		code := trim(last[:n.read(strings.TrimSuffix(last, `\`), false)])
		ahead, next, comments := s.nextStatement()
		if !s.continues(m.section, e, last, n, next.text) {
			break
		}
		if comment := trim(strings.TrimSuffix(last[len(code):], `\`)); comment != "" {
			comments = comment + s.file.newline() + comments
		}
		// Within a string, only the author knows whether the line break stood for a space.
		m.guessed = m.guessed || m.section == varsSection && (n.quote != 0 || n.depth == 0 && !strings.HasSuffix(code, "="))
		_, wrong := parseStatement(next.text, s.section)
		m.refused, e.comments = m.refused || wrong != nil, e.comments+comments
		joined.WriteString(code + " ")
		*s, e.whole.end, e.body.end, last = ahead, next.whole.end, next.body.end, next.text
		lines++
	}
	if lines == 1 {
		return
	}
	m.text, m.guessed = strings.ToValidUTF8(joined.String()+last, "\ufffd"), m.guessed || n.open()
	subject := "this host's line"
	if m.section == varsSection {
		subject = "the value of " + trim(key)
	}
	m.causes = append(m.causes, mistake{ProblemContinuedLine,
		fmt.Sprintf("%s is continued over %d lines, and an INI inventory has no line continuation", subject, lines),
		"Put it all on one line."})
}

// nextStatement looks past a few blank lines and comments.
func (s scanner) nextStatement() (after scanner, next entry, comments string) {
	const farthest = 20
	for range farthest {
		if next = s.take(); !isBlankOrComment(next.text) {
			return s, next, comments
		}
		if next.text != "" {
			comments += next.text + s.file.newline()
		}
	}
	return s, entry{}, ""
}

func (s *scanner) continues(in sectionKind, e *entry, last string, n nesting, next string) bool {
	if next == "" || len(next) > MaxLineLength {
		return false
	}
	if _, cause := mendHeader(next, varsSection); cause != nil && next[0] == '[' || isHeader(next) {
		return false
	}
	_, isAssignment := assignedName(next, "=")
	if in == hostsSection {
		return strings.HasSuffix(last, `\`) && (isAssignment || n.open()) || s.indentedAfter(e) ||
			n.open() && strings.IndexByte(`'"}]{`, next[0]) >= 0
	}
	if _, isYAML := assignedName(next, ": "); isAssignment || isYAML {
		return false
	}
	return n.open() || strings.HasSuffix(last, `\`) || strings.HasSuffix(last, ",") ||
		strings.HasSuffix(last, "=") && strings.IndexByte(`[{`, next[0]) >= 0
}

func isHeader(text string) bool {
	if text[0] != '[' {
		return false
	}
	st, _ := parseHeader(text)
	return st.kind == header && !strings.ContainsAny(st.name, `'"{`)
}

// newline is the line ending that the file uses.
func (f *File) newline() string {
	if _, ending := cutLine(f.Text[:min(len(f.Text), maxPatternLength)]); strings.HasPrefix(ending, "\r") {
		return ending
	}
	return "\n"
}

package inventory

import (
	"errors"
	"fmt"
	"strings"
	"unicode"
)

// sectionKind says what the lines under a header are.
type sectionKind string

const (
	hostsSection    sectionKind = "hosts"
	varsSection     sectionKind = "vars"
	childrenSection sectionKind = "children"
)

type statementKind uint8

const (
	nothing statementKind = iota // a blank line, a comment, or a line that could not be read
	header
	hostLine
	varLine
	childLine
)

// statement is the meaning of one line. Its spans count from the start of text.
type statement struct {
	kind statementKind
	text string
	// name is the group of a header or child line, or the pattern of a host line.
	name    string
	nameEnd int
	section sectionKind
	pattern
	vars []assignment
}

type assignment struct {
	key          string
	value        Value
	name, source span
}

// mistake is why a line is not what was meant.
type mistake struct{ id, cause, fix string }

// parseStatement reads a trimmed line exactly as Ansible does. With a mistake, Ansible refuses the
// line and the statement holds what could be read of it.
func parseStatement(text string, in sectionKind) (statement, *mistake) {
	if isBlankOrComment(text) {
		return statement{text: text}, nil
	}
	if text[0] == '[' {
		if st, wrong := parseHeader(text); st.kind == header || wrong != nil {
			return st, wrong
		}
	}
	switch in {
	case varsSection:
		return parseVarLine(text)
	case childrenSection:
		return parseChildLine(text)
	}
	return parseHostLine(text)
}

func isBlankOrComment(text string) bool { return text == "" || text[0] == '#' || text[0] == ';' }

func parseHeader(text string) (statement, *mistake) {
	const fix = "Write [group], [group:vars] or [group:children], without spaces."
	inside, after, closed := strings.Cut(text[1:], "]")
	name, suffix, hasSuffix := strings.Cut(inside, ":")
	if !closed || !isGroupName(name) || !isCommentOrEmpty(after) || hasSuffix && (suffix == "" || wordLength(suffix) < len(suffix)) {
		if strings.HasSuffix(text, "]") {
			return statement{text: text}, &mistake{ProblemSectionHeader, "this is not a valid section header", fix}
		}
		return statement{}, nil
	}
	st := statement{kind: header, text: text, name: name, section: hostsSection}
	if hasSuffix {
		st.section = sectionKind(suffix)
	}
	if st.section != hostsSection && st.section != varsSection && st.section != childrenSection {
		return statement{text: text}, &mistake{ProblemSectionHeader, fmt.Sprintf("a section cannot be of the type %q", suffix), fix}
	}
	return st, nil
}

func isGroupName(s string) bool {
	return s != "" && !strings.ContainsAny(s, ":] \t")
}

func isCommentOrEmpty(s string) bool {
	s = strings.TrimLeft(s, " \t")
	return s == "" || s[0] == '#'
}

func parseChildLine(text string) (statement, *mistake) {
	end := strings.IndexAny(text+" ", ":] \t")
	if !isCommentOrEmpty(text[end:]) {
		end = strings.LastIndexByte(text[:end], '#')
	}
	if end <= 0 {
		return statement{text: text}, &mistake{ProblemChildLine, "a children section takes one group name on each line, and this is not one",
			"Move a host to a [group] section and a variable to [group:vars]; start a comment with #."}
	}
	return statement{kind: childLine, text: text, name: text[:end]}, nil
}

const misplacedLineFix = "Write name=value. If it is a comment, start it with #; if it is a host, put a [group] header above it."

func parseVarLine(text string) (statement, *mistake) {
	key, raw, found := strings.Cut(text, "=")
	if !found {
		return statement{text: text}, &mistake{ProblemVariableLine, "this line is in a vars section but has no =", misplacedLineFix}
	}
	key, raw = trim(key), trim(raw)
	a, wrong := assign(key, raw, span{0, len(key)}, span{len(text) - len(raw), len(text)})
	if strings.Contains(raw, "#") && (a.value.text != raw || a.value.kind == KindList || a.value.kind == KindDict) {
		a.source.end = a.source.start + len(trim(raw[:commentStart(raw)]))
	}
	return statement{kind: varLine, text: text, vars: []assignment{a}}, wrong
}

// commentStart finds the # that ends a Python literal.
func commentStart(s string) int {
	for rest := s; ; {
		i := strings.IndexAny(rest, `#'"`)
		switch {
		case i < 0:
			return len(s)
		case rest[i] == '#':
			return len(s) - len(rest) + i
		}
		_, rest, _ = cutQuoted(rest[i:])
	}
}

func assign(key, raw string, name, source span) (assignment, *mistake) {
	value, err := parseValue(raw)
	a := assignment{key, value, name, source}
	if err == nil {
		return a, nil
	}
	id := ProblemValue
	if errors.Is(err, errTooDeep) {
		id = ProblemLimit
	}
	return a, &mistake{id, fmt.Sprintf("the value of %s %v", key, err), "Correct the value, or put quotes around it if it is text."}
}

func parseHostLine(text string) (statement, *mistake) {
	words, closed := splitWords(text)
	st := statement{kind: hostLine, text: text, name: words[0].text, nameEnd: words[0].end}
	var wrong *mistake
	st.vars = make([]assignment, 0, len(words)-1)
	for _, w := range words[1:] {
		key, raw, found := strings.Cut(w.text, "=")
		if !found {
			wrong = &mistake{ProblemHostLine, "a word after the host name is not name=value",
				"Give each host its own line, leave no space around =, and put double quotes around a value that has spaces."}
			st.forgetLastValue()
			continue
		}
		equals := w.start + strings.IndexByte(text[w.start:], '=')
		a, bad := assign(key, raw, span{w.start, equals}, span{equals + 1, w.end})
		if st.vars = append(st.vars, a); bad != nil {
			wrong = bad
		}
	}
	if !closed {
		wrong = &mistake{ProblemOpenQuote, "a quote on this host line is never closed", "Close the quote on the same line."}
		st.forgetLastValue()
	}
	var err error
	if st.pattern, err = parsePattern(st.name); err != nil {
		wrong = patternMistake(err)
	}
	return st, wrong
}

func (st *statement) forgetLastValue() {
	if n := len(st.vars); n > 0 {
		st.vars[n-1].value = Value{kind: KindUnknown, text: st.text[st.vars[n-1].source.start:]}
	}
}

func patternMistake(err error) *mistake {
	switch {
	case err == nil:
		return nil
	case errors.Is(err, errTooManyHosts):
		return &mistake{ProblemLimit, "this range is too large: " + err.Error(), "Correct the ends of the range."}
	}
	return &mistake{ProblemHostPattern, "this host pattern is invalid: " + err.Error(), "Correct the name or the range."}
}

// trim is Python's strip.
func trim(s string) string { return strings.TrimFunc(s, isSpace) }

func isSpace(r rune) bool { return unicode.IsSpace(r) || 0x1c <= r && r <= 0x1f }

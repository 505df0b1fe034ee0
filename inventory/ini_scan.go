package inventory

import (
	"fmt"
	"strings"
)

// entry is one line of an INI file, or several that were meant as one.
type entry struct {
	statement
	Pos
	// whole includes indentation and line ending; body is what lies between them.
	whole, body span
	// mended is set where the statement is what was meant and not what was written.
	mended   bool
	problems []Problem
	// comments stood between lines that were joined.
	comments string
	// headerEdit mends the header above the entry.
	headerEdit []Edit
}

// scanner walks the lines of an INI file. A copy of it looks ahead.
type scanner struct {
	file    *File
	offset  int
	line    int
	section sectionKind
	group   string
	// verbatim keeps whatever Ansible accepts as Ansible reads it.
	verbatim bool
	// bareHeader is the place of the header's name while no statement has followed it.
	bareHeader span
	// running is the id of a problem that the last statement had, and that the next may only prolong.
	running string
}

func newScanner(file *File, verbatim bool) scanner {
	return scanner{file: file, line: 1, section: hostsSection, verbatim: verbatim}
}

func (s *scanner) done() bool { return s.offset == len(s.file.Text) }

// take consumes one line without interpreting it.
func (s *scanner) take() entry {
	line, ending := cutLine(s.file.Text[s.offset:])
	unindented := strings.TrimLeftFunc(line, isSpace)
	text := strings.TrimRightFunc(unindented, isSpace)
	start := s.offset + len(line) - len(unindented)
	e := entry{
		statement: statement{text: text},
		Pos:       Pos{s.file, s.line, s.offset},
		whole:     span{s.offset, s.offset + len(line) + len(ending)},
		body:      span{start, start + len(text)},
	}
	if s.offset = e.whole.end; ending != "" && (ending[0] == '\n' || ending[0] == '\r') {
		s.line++
	}
	return e
}

func (s *scanner) next() entry {
	e := s.take()
	if e.text == "" {
		return e
	}
	if len(e.text) > MaxLineLength {
		tooLong := mistake{ProblemLimit, fmt.Sprintf("this line is longer than the limit of %d bytes", MaxLineLength), "Check that this is the right file."}
		e.problems = []Problem{tooLong.at(e.Pos, true)}
		return e
	}
	var wrong *mistake
	e.statement, wrong = parseStatement(e.text, s.section)
	if wrong != nil || s.suspect(&e) {
		s.recover(&e, wrong)
	}
	s.follow(&e)
	return e
}

// follow notes the section, and lets a run of misplaced lines count as one mistake.
func (s *scanner) follow(e *entry) {
	if e.kind == nothing && e.problems == nil {
		return
	}
	last := s.running
	s.running, s.bareHeader = "", span{}
	if e.kind == header {
		s.section, s.group = e.section, e.name
		if !e.mended {
			s.bareHeader = span{1, 1 + len(e.name)}.shift(e.body.start)
		}
	}
	if len(e.problems) == 1 && (e.problems[0].ID == ProblemVariableAsHost || e.problems[0].ID == ProblemVariableLine && e.kind == nothing) {
		if s.running = e.problems[0].ID; s.running == last {
			e.problems[0].repeats = true
		}
	}
}

// suspect is the quick test that spares a sound line the attempts at repair.
func (s *scanner) suspect(e *entry) bool {
	switch e.kind {
	case varLine:
		a := e.vars[0]
		if !isIdentifier(a.key) || a.value.Len() == 0 && runsOn(e.text) || strings.HasSuffix(e.text, "=") {
			return true
		}
	case hostLine:
		if e.count == 0 || strings.ContainsAny(e.name, "=:]") || e.name == "---" || s.indentedAfter(e) || e.hasMangledValue() || e.hasCutPassword() {
			return true
		}
	case childLine:
		if strings.ContainsAny(e.name, "=[") {
			return true
		}
	}
	return !isASCII(e.text) || strings.HasPrefix(e.text, fence)
}

func (m *mistake) at(pos Pos, refused bool) Problem {
	return Problem{ID: m.id, Pos: pos, Cause: m.cause, Fix: m.fix, Refused: refused, unread: m.id == ProblemLimit}
}

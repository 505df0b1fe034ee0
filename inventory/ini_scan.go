package inventory

import (
	"strings"
	"unicode/utf8"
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
}

// scanner walks the lines of an INI file. A copy of it looks ahead.
type scanner struct {
	file    *File
	offset  int
	line    int
	section sectionKind
	// verbatim keeps whatever Ansible accepts as Ansible reads it.
	verbatim bool
	// strays is set within a run of variables among hosts, which is one mistake.
	strays bool
}

func newScanner(file *File, verbatim bool) scanner {
	return scanner{file: file, line: 1, section: hostsSection, verbatim: verbatim}
}

func (s *scanner) done() bool { return s.offset == len(s.file.Text) }

// take consumes one line without interpreting it.
func (s *scanner) take() entry {
	line, ending := cutLine(s.file.Text[s.offset:])
	text := trim(line)
	start := s.offset + len(line) - len(strings.TrimLeftFunc(line, isSpace))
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
	var wrong *mistake
	e.statement, wrong = parseStatement(e.text, s.section)
	if e.text != "" && (wrong != nil || e.suspect()) {
		s.recover(&e, wrong)
	}
	if e.kind == header {
		s.section = e.section
	}
	return e
}

// suspect is the quick test that spares a sound line the attempts at repair.
func (e *entry) suspect() bool {
	return !utf8.ValidString(e.text)
}

func (s *scanner) recover(e *entry, wrong *mistake) {
	if wrong != nil {
		e.mended = true
		e.problems = append(e.problems, wrong.at(e.Pos, true))
	}
}

func (m *mistake) at(pos Pos, refused bool) Problem {
	return Problem{ID: m.id, Pos: pos, Cause: m.cause, Fix: m.fix, Refused: refused, unread: m.id == ProblemLimit}
}

func isSmartQuote(r rune) bool { return '‘' <= r && r <= '‟' || r == '′' || r == '″' }

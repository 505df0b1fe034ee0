package inventory

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

// mending is the work on one line that Ansible refuses or misreads.
type mending struct {
	text    string
	section sectionKind
	causes  []mistake
	refused bool
	// guessed is set once text is only good enough to go on checking with.
	guessed bool
}

// A repair returns the text that was meant with the mistake that it undoes, or no mistake.
type repair func(text string, in sectionKind) (string, *mistake)

func (m *mending) try(repairs ...repair) {
	for _, fix := range repairs {
		if text, cause := fix(m.text, m.section); cause != nil {
			m.text, m.causes = text, append(m.causes, *cause)
		}
	}
}

// recover replaces the entry's statement with what was meant, and gives it one problem.
func (s *scanner) recover(e *entry, wrong *mistake) {
	if e.kind == nothing && wrong == nil && (e.body.start == e.whole.start || utf8.ValidString(e.text)) {
		return // a comment
	}
	written, position := *e, *s
	m := mending{text: e.text, section: s.section, refused: wrong != nil}
	if rest, marked := strings.CutPrefix(m.text, byteOrderMark); marked && e.whole.start == 0 {
		e.problems = []Problem{markProblem(e.Pos, m.refused)}
		m.text, e.mended = trim(rest), true
		e.body.start = e.body.end - len(m.text)
	}
	if !utf8.ValidString(m.text) {
		m.text, m.refused, m.guessed = strings.ToValidUTF8(m.text, "\ufffd"), true, true
		m.causes = append(m.causes, mistake{ProblemEncoding, "this line is not UTF-8 text", "Save the file as UTF-8."})
	}
	m.try(dropFence, dropInvisible, mendHeader)
	// Ansible takes such a line for a child, and then misses its section.
	m.refused = m.refused || written.kind == childLine && len(m.causes) > 0
	s.placeStray(&m, e)
	s.join(&m, e)
	m.try(colonToEquals, straightenQuotes, mendHostLine)
	m.conclude(e)
	if s.verbatim && !m.refused {
		written.problems = e.problems
		*e, *s = written, position
	}
}

func markProblem(pos Pos, refused bool) Problem {
	cause := "the file starts with a byte order mark, which Ansible reads as part of the first line"
	if !refused {
		cause += " and takes for a host"
	}
	return Problem{ID: ProblemByteOrderMark, Pos: pos, Refused: refused, Cause: cause,
		Fix: "Save the file as UTF-8 without a byte order mark (BOM).", Edits: []Edit{{pos.File, 0, len(byteOrderMark), ""}}}
}

// conclude parses the mended text. A mistake that is left outranks those that were undone.
func (m *mending) conclude(e *entry) {
	st, wrong := parseStatement(m.text, m.section)
	if wrong == nil {
		wrong = m.misreading(&st)
	}
	if wrong != nil {
		if !m.guessed || len(m.causes) == 0 {
			m.causes = []mistake{*wrong}
		}
		m.guessed = true
		st.salvage(m.section)
	}
	if e.statement = st; len(m.causes) == 0 {
		return
	}
	p := m.causes[0].at(e.Pos, m.refused)
	if !m.guessed {
		p.Edits = []Edit{{e.File, e.body.start, e.body.end, e.comments + m.text}}
	}
	if e.mended = true; p.ID == ProblemContinuedLine && m.guessed {
		e.forgetLastValue()
	}
	if m.causes[0].id == ProblemVariableAsHost {
		p.Edits = e.headerEdit
	}
	e.problems = append(e.problems, p)
}

// misreading finds what Ansible 2.7 accepts although nobody can have meant it.
func (m *mending) misreading(st *statement) *mistake {
	switch {
	case st.kind == varLine && (st.vars[0].key == "" || strings.ContainsAny(st.vars[0].key, " \t:'\"")):
		st.kind = nothing
		return &mistake{ProblemVariableLine, "what stands before the = on this line is not a variable's name", misplacedLineFix}
	case st.kind != hostLine:
		return nil
	case st.count == 0:
		return &mistake{ProblemHostPattern, "this range runs backwards, so it stands for no hosts", "Put the smaller number first."}
	case st.hasCutPassword():
		return &mistake{ProblemHostLine, fmt.Sprintf("the # in %s starts a comment, so Ansible drops the rest of the password", st.vars[len(st.vars)-1].key),
			"Put double quotes around the password."}
	case st.endsLikeYAML():
		st.kind = nothing
		return &mistake{ProblemHostLine, "this line is YAML, but the file is read as INI", "Write the whole file in one of the two forms."}
	}
	return nil
}

// hasCutPassword leaves other values alone, after which a # may well be meant as a comment.
func (st *statement) hasCutPassword() bool {
	if len(st.vars) == 0 {
		return false
	}
	last := st.vars[len(st.vars)-1]
	return strings.HasPrefix(st.text[last.source.end:], "#") && strings.Contains(last.key, "_pass") && st.text[last.source.start:last.source.end] == last.value.text
}

// endsLikeYAML holds for the host names that Ansible refuses from 2.8 on.
func (st *statement) endsLikeYAML() bool {
	return st.name == "---" || strings.HasSuffix(st.name, ":") && !strings.HasSuffix(st.name, "::")
}

// salvage keeps a variable whose = is missing, so that no rule misses it as well.
func (st *statement) salvage(in sectionKind) {
	name := st.text[:wordLength(st.text)]
	if rest := st.text[len(name):]; in == varsSection && st.kind == nothing && strings.Contains(name, "_") && (rest == "" || rest[0] == ' ' || rest[0] == '\t') {
		st.kind = varLine
		st.vars = []assignment{{name, Value{kind: KindUnknown, text: trim(rest)}, span{0, len(name)}, span{len(name), len(st.text)}}}
	}
}

// placeStray reads a variable among hosts or children as a variable of that group.
func (s *scanner) placeStray(m *mending, e *entry) {
	name, isAssignment := assignedName(m.text, "=")
	if !isAssignment {
		name, isAssignment = assignedName(m.text, ": ")
	}
	if m.section == varsSection || !isAssignment {
		return
	}
	group := s.group
	if group == "" {
		group = "OSEv3"
	}
	stray := mistake{ProblemVariableAsHost,
		fmt.Sprintf("%s is outside a vars section, so Ansible takes the line for a host and never sets the variable", name),
		fmt.Sprintf("Put it under a [%s:vars] header, or on the line of the host that it is for.", group)}
	switch {
	case m.section == childrenSection:
		m.refused = true
		stray.cause = fmt.Sprintf("%s is in [%s:children], so Ansible takes the line for a group", name, group)
		stray.fix = fmt.Sprintf("Put a [%s:vars] header above it.", group)
	case s.bareHeader != span{} && s.onlyVariablesFollow():
		stray.fix = fmt.Sprintf("Change the header to [%s:vars].", group)
		if strings.HasPrefix(s.file.Text[s.bareHeader.end:], "]") && (group == "all" || strings.Contains(s.file.Text, "["+group+":children]")) {
			e.headerEdit = []Edit{{s.file, s.bareHeader.end, s.bareHeader.end, ":vars"}}
		}
	}
	m.section, m.guessed, m.causes = varsSection, true, append([]mistake{stray}, m.causes...)
}

func (s scanner) onlyVariablesFollow() bool {
	for !s.done() {
		text := s.take().text
		if strings.HasPrefix(text, "[") {
			break
		}
		if _, isAssignment := assignedName(text, "="); !isAssignment && !isBlankOrComment(text) {
			return false
		}
	}
	return true
}

// assignedName returns the identifier that text starts with, and whether sign follows it.
func assignedName(text, sign string) (string, bool) {
	name := text[:wordLength(text)]
	return name, isIdentifier(name) && strings.HasPrefix(strings.TrimLeft(text[len(name):], " \t"), sign)
}

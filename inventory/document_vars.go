package inventory

import (
	"fmt"
	"slices"
	"strings"
)

func formatVar(name string, value Value, scope Scope) (string, error) {
	if err := checkName(name, "variable"); err != nil {
		return "", err
	}
	text, err := Format(value, scope)
	if err != nil {
		return "", fmt.Errorf("cannot set %s: %w", name, err)
	}
	return text, nil
}

// SetGroupVar changes the definition that counts in [group:vars], or adds one with comment above it.
func (d *Document) SetGroupVar(group, name string, value Value, comment string) error {
	var last *line
	if found := d.varLines(group, name); len(found) > 0 {
		if last = found[len(found)-1]; last.vars[0].value.Equal(value) {
			return nil
		}
	}
	text, err := formatVar(name, value, ScopeVars)
	if err != nil {
		return err
	}
	if last != nil {
		at := last.vars[0].source
		last.splice(at, keepComment(text, value, last.text[at.end:]))
		return nil
	}
	if err := d.AddGroup(group); err != nil {
		return err
	}
	s, err := d.section(group, varsSection)
	if err != nil {
		return err
	}
	lines := commentLines(comment)
	if len(lines) > 0 && slices.ContainsFunc(s.lines, func(l *line) bool { return l.kind == varLine }) {
		lines = slices.Insert(lines, 0, "")
	}
	d.add(s, append(lines, name+"="+text)...)
	return nil
}

// RemoveGroupVar removes a variable from [group:vars]. The comment above it goes too if it is the
// given one, as SetGroupVar wrote it; a user's own comment stays.
func (d *Document) RemoveGroupVar(group, name, comment string) {
	written := commentLines(comment)
	for _, l := range d.varLines(group, name) {
		lines := l.in.kept()
		at := slices.Index(lines, l)
		from := at - len(written)
		if len(written) == 0 || from < 1 || !slices.EqualFunc(lines[from:at], written, func(l *line, text string) bool { return l.text == text }) {
			from = at
		} else if lines[from-1].text == "" && (at+1 == len(lines) || lines[at+1].text == "") {
			from--
		}
		for _, gone := range lines[from : at+1] {
			gone.remove()
		}
	}
}

// CommentOn returns the comment lines directly above a variable, unless another variable follows it
// at once, which they may be about as well.
func (d *Document) CommentOn(group, name string) string {
	found := d.varLines(group, name)
	if len(found) == 0 {
		return ""
	}
	lines := found[0].in.kept()
	at := slices.Index(lines, found[0])
	if at+1 < len(lines) && lines[at+1].kind == varLine {
		return ""
	}
	var comment []string
	for _, l := range slices.Backward(lines[:at]) {
		text, isComment := strings.CutPrefix(l.text, "# ")
		if _, isDefinition := assignedName(text, "="); !isComment || isDefinition {
			break
		}
		comment = slices.Insert(comment, 0, text)
	}
	return strings.Join(comment, "\n")
}

func (s *section) kept() []*line {
	return slices.DeleteFunc(slices.Clone(s.lines), func(l *line) bool { return l.raw == "" })
}

func (d *Document) varLines(group, name string) []*line {
	return d.linesOf(named{group, name, varLine})
}

// SetHostVar changes the definition that counts on the host's lines. Without one it adds the variable
// to the host's line in group, or to its first line if it is not listed there. A range is split if need be.
func (d *Document) SetHostVar(group, host, name string, value Value) error {
	target := d.homeLine(group, host)
	if target == nil {
		return fmt.Errorf("cannot set %s: the inventory has no host %s", name, host)
	}
	for _, l := range d.hostLines(host) {
		if l.lastVar(name) != nil {
			target = l
		}
	}
	if old := target.lastVar(name); old != nil && old.value.Equal(value) {
		return nil
	}
	text, err := formatVar(name, value, ScopeHostLine)
	if err != nil {
		return err
	}
	if alone, _ := parseStatement(withPort(host, target.port), hostsSection); len(target.hosts) > 1 && !slices.Equal(alone.names(), []string{host}) {
		return fmt.Errorf("cannot set %s: %s cannot be taken out of its range, because Ansible would read its name otherwise", name, host)
	}
	l := d.isolate(target, host)
	if old := l.lastVar(name); old != nil {
		l.splice(span{old.name.start, old.source.end}, name+"="+text)
		return nil
	}
	l.splice(span{l.wordsEnd(), l.wordsEnd()}, " "+name+"="+text)
	return nil
}

// AddHostVars puts definitions from another inventory on a host's own line in group, which must have none of them.
// It reads the line once, where SetHostVar would for each.
func (d *Document) AddHostVars(group, host string, vars []*Var) error {
	var words strings.Builder
	for _, v := range vars {
		text, err := formatVar(v.Name, v.Value, ScopeHostLine)
		if err != nil {
			return fmt.Errorf("%s: %w", v.Place(), err)
		}
		words.WriteString(" " + v.Name + "=" + text)
	}
	if len(vars) == 0 {
		return nil
	}
	target := d.homeLine(group, host)
	if target == nil {
		return fmt.Errorf("%s: the inventory has no host %s", vars[0].Place(), host)
	}
	l := d.isolate(target, host)
	l.splice(span{l.wordsEnd(), l.wordsEnd()}, words.String())
	return nil
}

// homeLine is the host's first line in group, or else its first of all, or nil.
func (d *Document) homeLine(group, host string) *line {
	lines := d.hostLines(host)
	if len(lines) == 0 {
		return nil
	}
	return lines[max(0, slices.IndexFunc(lines, func(l *line) bool { return l.in.group == group }))]
}

// RemoveHostVar removes a variable from all the host's lines. A range is split if need be.
func (d *Document) RemoveHostVar(host, name string) {
	for _, l := range d.hostLines(host) {
		if l.lastVar(name) == nil {
			continue
		}
		l = d.isolate(l, host)
		for old := l.lastVar(name); old != nil; old = l.lastVar(name) {
			l.splice(span{len(strings.TrimRight(l.text[:old.name.start], " \t")), old.source.end}, "")
		}
	}
}

func (l *line) lastVar(name string) *assignment {
	for i := range slices.Backward(l.vars) {
		if l.vars[i].key == name {
			return &l.vars[i]
		}
	}
	return nil
}

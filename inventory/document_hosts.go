package inventory

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// hostLines returns the lines that list a host, in the order of the file.
func (d *Document) hostLines(host string) []*line {
	lines := slices.DeleteFunc(slices.Clone(d.byHost[host]), func(l *line) bool { return len(l.hosts) == 0 })
	slices.SortStableFunc(lines, func(a, b *line) int {
		if a.in == b.in {
			return slices.Index(a.in.lines, a) - slices.Index(a.in.lines, b)
		}
		return a.in.place - b.in.place
	})
	return slices.Compact(lines)
}

func (d *Document) listed(group, host string) bool {
	return slices.ContainsFunc(d.byHost[host], func(l *line) bool { return len(l.hosts) > 0 && l.in.group == group })
}

func expandNew(pattern string) (hosts []string, port int, err error) {
	if hosts, port, err = Expand(pattern); err != nil {
		return nil, 0, fmt.Errorf("%q cannot be the name of a host: %w", pattern, err)
	}
	st, wrong := parseStatement(pattern, hostsSection)
	if wrong != nil || st.kind != hostLine || len(hosts) == 0 || pattern[0] == '-' ||
		strings.ContainsFunc(pattern, isUnfitForName) || st.endsLikeYAML() {
		return nil, 0, fmt.Errorf("%q cannot be the name of a host: use a DNS name or an address", pattern)
	}
	return hosts, port, nil
}

// AddHost lists a host, or each host of a range, in a group where it is not listed yet.
func (d *Document) AddHost(group, pattern string) error {
	hosts, port, err := expandNew(pattern)
	if err != nil {
		return err
	}
	missing := slices.DeleteFunc(slices.Clone(hosts), func(host string) bool { return d.listed(group, host) })
	if len(missing) == 0 {
		return nil
	}
	s, err := d.section(group, hostsSection)
	if err != nil {
		return err
	}
	if len(missing) == len(hosts) {
		d.add(s, pattern)
		return nil
	}
	for _, host := range missing {
		d.add(s, withPort(host, port))
	}
	return nil
}

// RemoveHost takes a host out of a group, and out of a range if need be. While the host stays in
// another group it keeps its variables, which move to that line. To move a host, add it first.
func (d *Document) RemoveHost(group, host string) {
	if !d.listed(group, host) {
		return
	}
	kept := d.ownVars(host)
	for _, l := range d.hostLines(host) {
		if l.in.group == group {
			d.isolate(l, host).remove()
		}
	}
	left := d.ownVars(host)
	for _, was := range kept {
		if slices.Contains(left, was) {
			continue
		}
		d.RemoveHostVar(host, was.key)
		if lines := d.hostLines(host); len(lines) > 0 {
			l := d.isolate(lines[0], host)
			l.splice(span{l.wordsEnd(), l.wordsEnd()}, " "+was.word)
		}
	}
}

type writtenVar struct{ key, word string }

// ownVars returns the definitions that count on a host's lines.
func (d *Document) ownVars(host string) []writtenVar {
	var vars []writtenVar
	for i, l := range d.hostLines(host) {
		if i == 0 && l.port != 0 {
			vars = append(vars, writtenVar{"ansible_port", "ansible_port=" + strconv.Itoa(l.port)})
		}
		for _, a := range l.vars {
			vars = slices.DeleteFunc(vars, func(w writtenVar) bool { return w.key == a.key })
			vars = append(vars, writtenVar{a.key, l.text[a.name.start:a.source.end]})
		}
	}
	return vars
}

func (l *line) wordsEnd() int {
	if len(l.vars) == 0 {
		return l.nameEnd
	}
	return l.vars[len(l.vars)-1].source.end
}

// RenameHost gives a host another name on all its lines.
func (d *Document) RenameHost(host, name string) error {
	if hosts, _, err := expandNew(name); err != nil {
		return err
	} else if hosts[0] != name || name != host && len(d.hostLines(name)) > 0 {
		return fmt.Errorf("cannot rename %s: %s is not one new host", host, name)
	}
	for _, l := range d.hostLines(host) {
		if name != host {
			l = d.isolate(l, host)
			renamed := d.newLine(l.in, withPort(name, l.port)+l.text[l.nameEnd:])
			d.replace(l, renamed)
		}
	}
	return nil
}

// isolate returns a line that lists host alone, splitting a range around it.
func (d *Document) isolate(l *line, host string) *line {
	if len(l.hosts) == 1 {
		return l
	}
	at := slices.Index(l.hosts, host)
	before, after := l.patternsFor(l.hosts[:at]), l.patternsFor(l.hosts[at+1:])
	var parts []*line
	for _, pattern := range slices.Concat(before, []string{withPort(host, l.port)}, after) {
		parts = append(parts, d.newLine(l.in, pattern+l.text[l.nameEnd:]))
	}
	d.replace(l, parts...)
	return parts[len(before)]
}

func (d *Document) replace(old *line, lines ...*line) {
	for _, l := range lines {
		l.indent, l.raw = old.indent, old.indent+l.raw
	}
	at := slices.Index(old.in.lines, old)
	old.in.lines = slices.Replace(old.in.lines, at, at+1, lines...)
	old.remove()
}

// patternsFor spells some of a line's hosts as a narrower range where one does, and else one by one.
func (l *line) patternsFor(hosts []string) []string {
	head, rest, _ := strings.Cut(l.name, "[")
	bounds, tail, _ := strings.Cut(rest, "]")
	if len(hosts) > 1 {
		suffix := strings.TrimSuffix(tail, ":"+strconv.Itoa(l.port))
		end := func(host string) string { return strings.TrimSuffix(strings.TrimPrefix(host, head), suffix) }
		ends := append([]string{end(hosts[0]), end(hosts[len(hosts)-1])}, strings.Split(bounds, ":")[2:]...)
		narrower := head + "[" + strings.Join(ends, ":") + "]" + tail
		if st, wrong := parseStatement(narrower, hostsSection); wrong == nil && slices.Equal(st.names(), hosts) {
			return []string{narrower}
		}
	}
	patterns := make([]string, len(hosts))
	for i, host := range hosts {
		patterns[i] = withPort(host, l.port)
	}
	return patterns
}

func withPort(host string, port int) string {
	switch {
	case port == 0:
		return quoteWord(host)
	case strings.Contains(host, ":"):
		host = "[" + host + "]"
	}
	return quoteWord(host + ":" + strconv.Itoa(port))
}

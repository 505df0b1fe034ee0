// Package inventory reads Ansible inventories as Ansible does, and edits them without loss.
//
// Reading never stops at a mistake: it records a Problem and goes on with what the author evidently
// meant. An Inventory is read-only, safe for concurrent use, and owns the slices it returns.
package inventory

import (
	"slices"
	"strconv"
	"strings"
)

// Inventory is hosts, groups and variables, each with its place in a file.
type Inventory struct {
	// Path is the file or folder as it was named.
	Path string
	// Files holds every file read: the inventory first, then group_vars, host_vars and extra variables.
	Files []*File
	// Hosts and Groups are in order of first mention. Groups begins with all and ungrouped.
	Hosts  []*Host
	Groups []*Group
	// Vars holds every definition in reading order, shadowed ones too. A range's line counts once.
	Vars     []*Var
	Problems []Problem

	hosts  map[string]*Host
	groups map[string]*Group
	byName map[string][]*Var
	extra  layer
}

// Host returns the named host, or nil.
func (inv *Inventory) Host(name string) *Host { return inv.hosts[name] }

// Group returns the named group, or nil. The methods of Group accept nil.
func (inv *Inventory) Group(name string) *Group { return inv.groups[name] }

// Definitions returns every definition of a variable, in reading order.
func (inv *Inventory) Definitions(name string) []*Var { return slices.Clip(inv.byName[name]) }

// Refused reports whether Ansible would refuse the inventory.
func (inv *Inventory) Refused() bool {
	return slices.ContainsFunc(inv.Problems, func(p Problem) bool { return p.Refused })
}

// Incomplete reports whether something could not be read, such as a script or an encrypted file,
// so that a host or variable that seems missing may well be there.
func (inv *Inventory) Incomplete() bool {
	return slices.ContainsFunc(inv.Problems, func(p Problem) bool { return p.unread })
}

// Syntax is the language of a file.
type Syntax uint8

// A file of variables is always YAML, of which JSON is a part.
const (
	INI Syntax = iota
	YAML
)

// File is the exact text of one file.
type File struct {
	Name   string
	Text   string
	Syntax Syntax
	// VarsOnly marks group_vars, host_vars and extra variables.
	VarsOnly bool
}

// Pos is a line of a file. The zero Pos is nowhere, and Line is 0 for a file as a whole.
type Pos struct {
	File   *File
	Line   int
	offset int // of some byte of the line
}

// FileName is empty for the zero Pos.
func (p Pos) FileName() string {
	if p.File == nil {
		return ""
	}
	return p.File.Name
}

// Place is "file:line", or the file alone.
func (p Pos) Place() string {
	if p.Line == 0 {
		return p.FileName()
	}
	return p.FileName() + ":" + strconv.Itoa(p.Line)
}

// SourceLine returns the line as written, without its ending. It may hold a secret.
func (p Pos) SourceLine() string {
	if p.File == nil || p.Line == 0 {
		return ""
	}
	start, end := p.lineSpan()
	return p.File.Text[start:end]
}

func (p Pos) lineSpan() (start, end int) {
	text := p.File.Text
	start = strings.LastIndexAny(text[:p.offset], "\r\n") + 1
	if n := strings.IndexAny(text[p.offset:], "\r\n"); n >= 0 {
		return start, p.offset + n
	}
	return start, len(text)
}

// Scope is the kind of place where a variable is written, which decides how its text is read.
type Scope uint8

// ScopeYAML covers YAML inventories, group_vars, host_vars and extra variables.
const (
	ScopeVars Scope = iota
	ScopeHostLine
	ScopeYAML
)

// Var is one definition of a variable.
type Var struct {
	Name  string
	Value Value
	// Raw is the value as written, with its quotes.
	Raw   string
	Scope Scope
	// Group or Host is the owner; an extra variable has neither. For a range, Host is its first host.
	Group *Group
	Host  *Host
	Pos

	// Both are empty where the text cannot be edited in place, as on a line with a Problem.
	name, value span
}

// span is a range of bytes.
type span struct{ start, end int }

func (s span) shift(by int) span { return span{s.start + by, s.end + by} }

// layer maps each name to its last definition in one place.
type layer map[string]*Var

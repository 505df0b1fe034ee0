package inventory

import (
	"cmp"
	"slices"
	"strings"
)

// Edit replaces the bytes from Start to End of a file's text.
type Edit struct {
	File       *File
	Start, End int
	Text       string
}

// Apply returns the file's text with those edits made that belong to it. Of two that overlap only
// the first is made, so read the result again to find what is left.
func (f *File) Apply(edits []Edit) string {
	edits = slices.DeleteFunc(slices.Clone(edits), func(e Edit) bool { return e.File != f })
	slices.SortStableFunc(edits, func(a, b Edit) int { return cmp.Compare(a.Start, b.Start) })
	var b strings.Builder
	done := 0
	for _, e := range slices.Compact(edits) {
		if e.Start >= done {
			b.WriteString(f.Text[done:e.Start])
			b.WriteString(e.Text)
			done = e.End
		}
	}
	return b.String() + f.Text[done:]
}

// Rename returns the edit that renames a definition in place, in any syntax, or nil if there is none.
func (v *Var) Rename(name string) []Edit {
	if v.name == (span{}) || !isIdentifier(name) {
		return nil
	}
	return []Edit{{v.File, v.name.start, v.name.end, name}}
}

// Replace returns the edit that changes a definition's value in place, in any syntax, or nil if there is none.
func (v *Var) Replace(value Value) []Edit {
	text, err := Format(value, v.Scope)
	if v.value == (span{}) || err != nil {
		return nil
	}
	switch v.Scope {
	case ScopeYAML:
		text = value.flowYAML()
	case ScopeVars:
		text = keepComment(text, value, v.File.Text[v.value.end:])
	}
	return []Edit{{v.File, v.value.start, v.value.end, text}}
}

// keepComment quotes a bare word that would otherwise swallow the comment after it.
func keepComment(text string, value Value, following string) string {
	if strings.HasPrefix(strings.TrimLeft(following, " \t"), "#") {
		return value.String()
	}
	return text
}

// Remove returns the edit that deletes a definition, in any syntax, or nil if there is none.
func (v *Var) Remove() []Edit {
	if v.value == (span{}) || v.name == (span{}) {
		return nil
	}
	text := v.File.Text
	if v.Scope == ScopeHostLine {
		return []Edit{{v.File, len(strings.TrimRight(text[:v.name.start], " \t")), v.value.end, ""}}
	}
	start, end := v.lineSpan()
	if v.Scope == ScopeYAML && strings.TrimSpace(text[start:v.name.start]) != "" {
		return nil // one of several in braces
	}
	return []Edit{{v.File, start, end + breakLength(text[end:]), ""}}
}

func isIdentifier(s string) bool { return s != "" && !isDigit(s[0]) && wordLength(s) == len(s) }

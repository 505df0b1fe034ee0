package inventory

import (
	"iter"
	"slices"
	"strconv"
	"strings"
)

// Kind returns the value's type.
func (v Value) Kind() Kind { return v.kind }

// IsSet is false for the value of a variable or key that is not there.
func (v Value) IsSet() bool { return v.kind != KindUnset }

// IsVault reports whether the value is encrypted.
func (v Value) IsVault() bool { return v.tag == vaultTag }

// Known reports whether the value is set and has no unknown part, however deep.
func (v Value) Known() bool {
	return v.kind != KindUnset && v.kind != KindUnknown &&
		!slices.ContainsFunc(v.items, func(item Value) bool { return !item.Known() })
}

// Text is what "{{ value }}" prints: 3.10 gives "3.1". An unknown value gives its source, an unset one "".
func (v Value) Text() string {
	if v.kind == KindList || v.kind == KindDict {
		return v.String()
	}
	return v.text
}

// Int returns an integer, or the integer that a string spells.
func (v Value) Int() (n int, ok bool) {
	n, err := strconv.Atoi(strings.TrimSpace(v.text))
	return n, err == nil
}

// Bool is Ansible's `| bool` filter: yes, on, 1 and true in any case. Unset and unknown are false.
func (v Value) Bool() bool {
	if v.kind == KindFloat {
		return v.text == "1.0"
	}
	return slices.Contains([]string{"yes", "on", "1", "true"}, strings.ToLower(v.text))
}

// Truthy is Python's truth, which a task without `| bool` uses: the string "false" is true.
func (v Value) Truthy() bool {
	switch v.kind {
	case KindString, KindUnknown:
		return v.text != ""
	case KindList, KindDict:
		return len(v.items) > 0
	default:
		return !slices.Contains([]string{"", "None", "False", "0", "0.0", "-0.0"}, v.text)
	}
}

// Len counts a list's items or a dictionary's keys.
func (v Value) Len() int {
	if v.kind == KindDict {
		return len(v.items) / 2
	}
	return len(v.items)
}

// size counts the values within the value, however deep.
func (v Value) size() int {
	n := len(v.items)
	for _, item := range v.items {
		n += item.size()
	}
	return n
}

// Items returns a list's items, and nil for any other kind.
func (v Value) Items() []Value {
	if v.kind != KindList {
		return nil
	}
	return slices.Clip(v.items)
}

// Entries yields a dictionary's keys and values in the order written, and nothing for any other kind.
func (v Value) Entries() iter.Seq2[string, Value] {
	return func(yield func(string, Value) bool) {
		for i := 0; v.kind == KindDict && i < len(v.items); i += 2 {
			if !yield(v.items[i].Text(), v.items[i+1]) {
				return
			}
		}
	}
}

// Get returns a dictionary's value for key, which is unset when there is none.
func (v Value) Get(key string) Value {
	for k, item := range v.Entries() {
		if k == key {
			return item
		}
	}
	return Value{}
}

// With returns a copy of a dictionary with key set, or removed when item is unset.
func (v Value) With(key string, item Value) Value {
	var pairs []Value
	for i := 0; v.kind == KindDict && i < len(v.items); i += 2 {
		if item.IsSet() || v.items[i].Text() != key {
			pairs = append(pairs, v.items[i:i+2]...)
		}
	}
	if item.IsSet() {
		pairs = append(pairs, String(key), item)
	}
	return dictOf(pairs)
}

// Equal compares type and content. The order of a dictionary's keys does not count.
func (v Value) Equal(other Value) bool {
	if v.kind != other.kind || v.text != other.text || len(v.items) != len(other.items) {
		return false
	}
	if slices.EqualFunc(v.items, other.items, Value.Equal) {
		return true
	}
	for key, item := range v.Entries() {
		if !item.Equal(other.Get(key)) {
			return false
		}
	}
	return v.kind == KindDict
}

package inventory

import (
	"math"
	"slices"
	"strconv"
	"strings"
)

// Kind is the Python type that Ansible gives a value.
type Kind uint8

// KindUnset is the kind of the zero Value. KindUnknown is a Jinja expression, a vault value or
// a value on a line too broken to read: no rule may call it wrong.
const (
	KindUnset Kind = iota
	KindNone
	KindBool
	KindInt
	KindFloat
	KindString
	KindList
	KindDict
	KindUnknown
)

func (k Kind) String() string {
	return [...]string{"nothing", "None", "boolean", "integer", "number", "string", "list", "dictionary", "expression"}[k]
}

// Value is a variable's typed value. Every accessor is safe on every kind.
type Value struct {
	kind  Kind
	tag   valueTag
	text  string  // what Python's str gives for a scalar
	items []Value // a list's items, or a dictionary's keys and values in turn
}

type valueTag uint8

const (
	vaultTag valueTag = iota + 1
	unsafeTag
	// sourceTag marks a string that is Ansible's own input, which a task may turn into a list or boolean.
	sourceTag
)

// Entry is one key of a dictionary.
type Entry struct {
	Key   string
	Value Value
}

// String is text that must reach the playbooks as it is; it is never a Jinja expression.
func String(s string) Value { return Value{kind: KindString, text: s} }

// Bool is True or False.
func Bool(b bool) Value {
	if b {
		return Value{kind: KindBool, text: "True"}
	}
	return Value{kind: KindBool, text: "False"}
}

// Int is a whole number.
func Int(n int) Value { return Value{kind: KindInt, text: strconv.Itoa(n)} }

// List is a list of values.
func List(items ...Value) Value { return Value{kind: KindList, items: items} }

// Strings is a list of strings.
func Strings(texts ...string) Value {
	items := make([]Value, len(texts))
	for i, s := range texts {
		items[i] = String(s)
	}
	return List(items...)
}

// Dict is a dictionary that keeps the order of its entries.
func Dict(entries ...Entry) Value {
	pairs := make([]Value, 0, 2*len(entries))
	for _, e := range entries {
		pairs = append(pairs, String(e.Key), e.Value)
	}
	return dictOf(pairs)
}

// Template is text that Ansible may interpret, such as "{{ registry_password }}" or a list in JSON.
func Template(s string) Value {
	if hasJinja(s) {
		return Value{kind: KindUnknown, text: s}
	}
	return Value{kind: KindString, tag: sourceTag, text: s}
}

func hasJinja(s string) bool {
	return strings.Contains(s, "{{") || strings.Contains(s, "{%") || strings.Contains(s, "{#")
}

var none = Value{kind: KindNone, text: "None"}

func float(f float64) Value {
	text := strconv.FormatFloat(f, 'e', -1, 64)
	switch size := math.Abs(f); {
	case math.IsInf(f, 0) || math.IsNaN(f):
		text = strings.ToLower(strings.TrimPrefix(text, "+"))
	case size == 0 || size >= 1e-4 && size < 1e16:
		if text = strconv.FormatFloat(f, 'f', -1, 64); !strings.Contains(text, ".") {
			text += ".0"
		}
	}
	return Value{kind: KindFloat, text: text}
}

// dictOf takes over a slice of keys and values in turn. A repeated key keeps its place and takes the last value.
func dictOf(pairs []Value) Value {
	type key struct {
		kind Kind
		text string
	}
	place := make(map[key]int)
	items := pairs[:0]
	for pair := range slices.Chunk(pairs, 2) {
		k := key{pair[0].kind, pair[0].Text()}
		if at, repeated := place[k]; repeated {
			items[at+1] = pair[1]
			continue
		}
		place[k] = len(items)
		items = append(items, pair...)
	}
	return Value{kind: KindDict, items: items}
}

package inventory

import (
	"errors"
	"strconv"
	"strings"
)

var (
	errNoLiteral  = errors.New("is not a Python literal")
	errUnhashable = errors.New("uses a list or dictionary as a dictionary's key")
	errNotText    = errors.New("has an escape that is not UTF-8 text")
	errTooDeep    = errors.New("is nested more than " + strconv.Itoa(MaxNesting) + " levels deep")
)

// ParseValue reads what follows the = on a line of a vars section: a Python literal, or else text.
func ParseValue(raw string) Value {
	v, _ := parseValue(raw)
	return v
}

// parseValue fails only where Ansible refuses the whole file.
func parseValue(raw string) (Value, error) {
	v, err := parseLiteral(raw, false)
	switch {
	case err == nil:
		return v, nil
	case errors.Is(err, errNoLiteral):
		return Template(raw), nil
	default:
		return Value{kind: KindUnknown, text: raw}, err
	}
}

// Decoded is the value after a task has used it as "{{ name }}". Ansible then turns a string that
// looks like a list or dictionary, JSON's true, false and null included, into one, and "True" or
// "False" into a boolean. Every other value is returned as it is.
func (v Value) Decoded() Value {
	if v.kind != KindString && v.kind != KindUnknown || v.tag == vaultTag || v.tag == unsafeTag || v.text == "" {
		return v
	}
	if v.text[0] == '[' || v.text[0] == '{' || v.text == "True" || v.text == "False" {
		if decoded, err := parseLiteral(v.text, true); err == nil {
			return decoded
		}
	}
	return v
}

// literal follows ast.literal_eval of Python 2.7, on which these playbooks were written to run.
type literal struct {
	rest  string
	json  bool
	depth int
	fatal error // counts only if the whole text turns out to be a literal
}

func parseLiteral(s string, json bool) (Value, error) {
	if s == "" || s[0] == ' ' || s[0] == '\t' {
		return Value{}, errNoLiteral
	}
	p := literal{rest: s, json: json}
	v, ok := p.tuple("")
	switch {
	case errors.Is(p.fatal, errTooDeep):
		return Value{}, p.fatal
	case !ok:
		return Value{}, errNoLiteral
	}
	return v, p.fatal
}

func (p *literal) skipSpace() {
	for p.rest = strings.TrimLeft(p.rest, " \t\f\r\n"); strings.HasPrefix(p.rest, "#"); {
		_, after, _ := strings.Cut(p.rest, "\n")
		p.rest = strings.TrimLeft(after, " \t\f\r\n")
	}
}

// take consumes a token; the empty token is the end of the text.
func (p *literal) take(token string) (found bool) {
	p.skipSpace()
	if token == "" {
		return p.rest == ""
	}
	p.rest, found = strings.CutPrefix(p.rest, token)
	return found
}

// tuple reads up to closer: one value, or several with commas, which Ansible treats as a list.
func (p *literal) tuple(closer string) (Value, bool) {
	first, ok := p.value()
	if !ok || p.take(closer) {
		return first, ok
	}
	if !p.take(",") {
		return Value{}, false
	}
	items, ok := p.sequence([]Value{first}, closer, false)
	return List(items...), ok
}

func (p *literal) sequence(items []Value, closer string, keyed bool) ([]Value, bool) {
	for !p.take(closer) {
		if keyed {
			key, ok := p.key()
			if !ok {
				return nil, false
			}
			items = append(items, key)
		}
		item, ok := p.value()
		if !ok {
			return nil, false
		}
		if items = append(items, item); !p.take(",") {
			return items, p.take(closer)
		}
	}
	return items, true
}

func (p *literal) key() (Value, bool) {
	start := p.rest
	key, ok := p.value()
	if key.kind == KindDict || key.kind == KindList && start[0] == '[' {
		p.fatal = errUnhashable
	}
	return key, ok && p.take(":")
}

func (p *literal) value() (Value, bool) {
	if p.take("") {
		return Value{}, false
	}
	switch c := p.rest[0]; {
	case c == '[' || c == '{' || c == '(':
		p.rest = p.rest[1:]
		return p.container(c)
	case c == '-':
		p.rest = strings.TrimLeft(p.rest[1:], " \t")
		return p.number("-")
	case c == '.' || isDigit(c):
		return p.number("")
	case stringPrefix(p.rest) >= 0:
		return p.strings()
	}
	return p.constant()
}

func (p *literal) container(opener byte) (Value, bool) {
	if p.depth++; p.depth > MaxNesting {
		p.fatal = errTooDeep
		return Value{}, false
	}
	defer func() { p.depth-- }()
	switch {
	case opener == '{':
		pairs, ok := p.sequence(nil, "}", true)
		return dictOf(pairs), ok
	case opener == '[':
		items, ok := p.sequence(nil, "]", false)
		return List(items...), ok
	case p.take(")"):
		return List(), true
	}
	return p.tuple(")")
}

func (p *literal) constant() (Value, bool) {
	word := p.rest[:wordLength(p.rest)]
	p.rest = p.rest[len(word):]
	switch word {
	case "True", "False":
		return Bool(word == "True"), true
	case "true", "false":
		return Bool(word == "true"), p.json
	case "null":
		return none, p.json
	}
	return none, word == "None"
}

package inventory

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// String is the value as a Python literal that Ansible 2.3 to 2.9 read alike, on Python 2 and 3.
func (v Value) String() string {
	var b strings.Builder
	v.writeLiteral(&b)
	return b.String()
}

func (v Value) writeLiteral(b *strings.Builder) {
	switch v.kind {
	case KindString, KindUnknown:
		writeQuoted(b, v.text)
	case KindList, KindDict:
		brackets := "[]"
		if v.kind == KindDict {
			brackets = "{}"
		}
		b.WriteByte(brackets[0])
		for i, item := range v.items {
			if v.kind == KindDict && i%2 == 1 {
				b.WriteString(": ")
			} else if i > 0 {
				b.WriteString(", ")
			}
			item.writeLiteral(b)
		}
		b.WriteByte(brackets[1])
	default:
		b.WriteString(v.text)
	}
}

func writeQuoted(b *strings.Builder, s string) {
	if !isASCII(s) {
		b.WriteByte('u') // or Python 2 hands bytes to Jinja
	}
	b.WriteByte('\'')
	for _, r := range s {
		switch {
		case r == '\'' || r == '\\':
			b.WriteByte('\\')
			b.WriteRune(r)
		case r == '\n':
			b.WriteString(`\n`)
		case r == '#' || r < ' ' || r == 0x7f: // Ansible 2.3 keeps the quotes of any value with a #
			fmt.Fprintf(b, `\x%02x`, r)
		case unicode.IsPrint(r) && !isSmartQuote(r):
			b.WriteRune(r)
		case r <= 0xffff:
			fmt.Fprintf(b, `\u%04x`, r)
		default:
			fmt.Fprintf(b, `\U%08x`, r)
		}
	}
	b.WriteByte('\'')
}

func isASCII(s string) bool {
	for i := range len(s) {
		if s[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}

// Format spells a value for a vars section or a host line, so that the playbooks receive exactly
// that value on Ansible 2.3 to 2.9. Its error says why no such spelling exists, without quoting the value.
func Format(v Value, scope Scope) (string, error) {
	if err := v.writable(0); err != nil {
		return "", err
	}
	if v.kind == KindString && v.tag != sourceTag && (v.text == "True" || v.text == "False" || looksStructured().MatchString(v.text)) {
		return "", errors.New("text that reads as a list, a dictionary, True or False is turned into one when a task uses it")
	}
	return spell(v, scope), nil
}

func (v Value) writable(depth int) error {
	switch {
	case v.kind == KindUnset:
		return errors.New("there is no value to write")
	case depth > MaxNesting || depth == MaxNesting && (v.kind == KindList || v.kind == KindDict):
		return fmt.Errorf("the value %w", errTooDeep)
	case v.IsVault():
		return errors.New("an encrypted value can stand only in a YAML file")
	case v.kind == KindFloat && strings.Contains(v.text, "n"):
		return errors.New("an INI inventory cannot hold an infinite number or NaN")
	case v.kind == KindString && hasJinja(v.text):
		return errors.New("text cannot contain {{, {% or {#, which Ansible would run as a Jinja template")
	case !utf8.ValidString(v.text) || strings.Contains(v.text, "\x00"):
		return errors.New("text must be UTF-8 without NUL characters")
	}
	for i, item := range v.items {
		if v.kind == KindDict && i%2 == 0 && item.kind == KindList {
			return fmt.Errorf("the value %w", errUnhashable)
		}
		if err := item.writable(depth + 1); err != nil {
			return err
		}
	}
	return nil
}

// spell gives the text that the inventory parser reads back as v.
func spell(v Value, scope Scope) string {
	text := v.text
	if v.kind != KindString && v.kind != KindUnknown || !staysText(text) {
		text = v.String()
	}
	if scope == ScopeHostLine {
		return quoteWord(text)
	}
	return text
}

var (
	looksStructured = lazyRegexp(`(?s)^[\[{].*[\]}]\s*([-+*/,#].*)?$`)
	plainText       = lazyRegexp(`^([\w./:@=,+*%$~^ -]|\{\{ [a-z_][\w.]* \}\})+$`)
	// Python 3.6 also does sums, so that 2018-10-10 is 1998, and allows 1_000.
	anyPythonNumber = lazyRegexp(`^(?i:0[xob][0-9a-f_]+l?|[0-9_]*\.?[0-9_]*(e[0-9_]*)?[jl]?|true|false|none|\.\.\.)$`)
)

func lazyRegexp(expr string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expr) })
}

// staysText reports whether every Python leaves s a string without quotes.
func staysText(s string) bool {
	if s == "true" || s == "false" {
		return true
	}
	if s != strings.TrimSpace(s) || !plainText().MatchString(s) {
		return false
	}
	for term := range strings.FieldsFuncSeq(s, func(r rune) bool { return strings.ContainsRune("+-, ", r) }) {
		if !anyPythonNumber().MatchString(term) {
			return true
		}
	}
	return false
}

var escapeInDoubleQuotes = sync.OnceValue(func() *strings.Replacer { return strings.NewReplacer(`\`, `\\`, `"`, `\"`) })

// quoteWord protects text from the shell-like splitting of a host line.
func quoteWord(s string) string {
	if !strings.ContainsAny(s, " \t'\"\\#") {
		return s
	}
	return `"` + escapeInDoubleQuotes().Replace(s) + `"`
}

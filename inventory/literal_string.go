package inventory

import (
	"strconv"
	"strings"
	"unicode/utf8"
)

// stringPrefix returns the length of the u, b or r before an opening quote, or -1 if s opens no string.
func stringPrefix(s string) int {
	n := strings.IndexAny(s[:min(len(s), 3)], `'"`)
	if n < 0 {
		return -1
	}
	switch strings.ToLower(s[:n]) {
	case "", "u", "b", "r", "ur", "br":
		return n
	}
	return -1
}

// strings reads neighbouring string literals, which Python joins.
func (p *literal) strings() (Value, bool) {
	var joined strings.Builder
	for n := stringPrefix(p.rest); n >= 0; n = stringPrefix(p.rest) {
		prefix := strings.ToLower(p.rest[:n])
		body, rest, closed := cutQuoted(p.rest[n:])
		if !closed || !unescape(&joined, body, prefix) {
			return Value{}, false
		}
		p.rest = rest
		p.skipSpace()
	}
	if !utf8.ValidString(joined.String()) {
		p.fatal = errNotText
	}
	return Template(joined.String()), true
}

// cutQuoted splits off the Python string that s opens.
func cutQuoted(s string) (body, rest string, closed bool) {
	quote := s[:1]
	if len(s) >= 3 && s[1] == s[0] && s[2] == s[0] {
		quote = s[:3]
	}
	s = s[len(quote):]
	for i := 0; i < len(s); i++ {
		switch {
		case s[i] == '\\':
			i++
		case s[i] == quote[0] && strings.HasPrefix(s[i:], quote):
			return s[:i], s[i+len(quote):], true
		}
	}
	return s, "", false
}

func unescape(out *strings.Builder, body, prefix string) bool {
	wide := strings.Contains(prefix, "u")
	for !strings.Contains(prefix, "r") {
		before, after, found := strings.Cut(body, `\`)
		if !found {
			break
		}
		out.WriteString(before)
		code, length, ok := escape(after, wide)
		switch {
		case !ok:
			return false
		case wide:
			out.WriteRune(code)
		default:
			out.WriteByte(byte(code))
		}
		body = after[length:]
	}
	out.WriteString(body)
	return true
}

// escape reads what follows a backslash. Python keeps the backslash of an escape it does not know.
func escape(s string, wide bool) (code rune, length int, ok bool) {
	if i := strings.IndexByte(`\'"abfnrtv`, s[0]); i >= 0 {
		return rune("\\'\"\a\b\f\n\r\t\v"[i]), 1, true
	}
	start, base := 1, 16
	switch {
	case s[0] == 'x':
		length = 3
	case s[0] == 'u' && wide:
		length = 5
	case s[0] == 'U' && wide:
		length = 9
	case '0' <= s[0] && s[0] <= '7':
		start, base = 0, 8
		length = min(3, len(s)-len(strings.TrimLeft(s, "01234567")))
	default:
		return '\\', 0, true
	}
	if length > len(s) {
		return 0, 0, false
	}
	n, err := strconv.ParseUint(s[start:length], base, 32)
	return rune(n), length, err == nil && n <= utf8.MaxRune
}

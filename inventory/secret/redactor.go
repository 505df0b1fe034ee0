package secret

import (
	"cmp"
	"encoding/base64"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"unicode/utf16"

	"originate/inventory"
)

// shortest is the length below which a secret is found only by the name before it: masking every
// "a1" in a log would spoil the log and give the secret away.
const shortest = 4

// Redactor masks known secrets, and whatever else looks like one, in one pass however many there are.
// It is safe for concurrent use. A nil Redactor knows no secrets and goes by patterns alone.
type Redactor struct {
	forms   map[string]bool  // each spelling, and whether it counts only as a whole word
	lengths map[uint32][]int // of the spellings with the same first four bytes
	starts  [1 << 16]bool    // hashes of those bytes, which spare most places the maps
}

// For returns the Redactor for an inventory's secrets and any others, such as a sudo password.
func For(inv *inventory.Inventory, others ...string) *Redactor {
	return NewRedactor(append(Values(inv), others...)...)
}

// NewRedactor knows each secret as it is, and as JSON, Python, a shell, a URL and base64 spell it.
func NewRedactor(secrets ...string) *Redactor {
	r := &Redactor{forms: map[string]bool{}, lengths: map[uint32][]int{}}
	for _, secret := range secrets {
		if len(secret) < shortest || isPlaceholder(secret) {
			continue
		}
		for _, form := range spellings(secret) {
			r.add(form, isCommonplace(form))
		}
		for _, form := range base64Forms(secret) {
			r.add(form, false)
		}
	}
	return r
}

// isCommonplace holds for a secret such as "redhat" or "openshift", which is also part of harmless names.
func isCommonplace(secret string) bool {
	return len(secret) < 8 || len(secret) < 12 && strings.Trim(secret, "abcdefghijklmnopqrstuvwxyz") == ""
}

func (r *Redactor) add(form string, wholeWord bool) {
	if len(form) < shortest {
		return
	}
	r.forms[form] = wholeWord
	start := firstBytes(form)
	if r.starts[hash(start)] = true; !slices.Contains(r.lengths[start], len(form)) {
		r.lengths[start] = append(r.lengths[start], len(form))
	}
}

func firstBytes(s string) uint32 {
	return uint32(s[3])<<24 | uint32(s[2])<<16 | uint32(s[1])<<8 | uint32(s[0])
}

func hash(start uint32) uint16 { return uint16(start * 2654435761 >> 16) }

// Redact masks whatever looks like a secret in text whose inventory is not known.
func Redact(text string) string { return (*Redactor)(nil).Redact(text) }

// Redact returns text with Mask for each secret. Give it whole lines; it keeps their number.
func (r *Redactor) Redact(text string) string {
	spans := findPatterns(text, nil)
	for i := 0; r != nil && len(r.forms) > 0 && i+shortest <= len(text); i++ {
		if start := firstBytes(text[i:]); r.starts[hash(start)] {
			spans = r.match(text, i, r.lengths[start], spans)
		}
	}
	return mask(text, spans)
}

func (r *Redactor) match(text string, at int, lengths []int, spans []span) []span {
	for _, length := range lengths {
		end := min(at+length, len(text))
		if wholeWord, known := r.forms[text[at:end]]; known && (!wholeWord || standsAlone(text, at, end)) {
			spans = append(spans, span{at, end})
		}
	}
	return spans
}

func standsAlone(text string, start, end int) bool {
	joins := func(c byte) bool { return isNameByte(c) || c == '/' || c == '.' }
	afterEscape := start > 1 && text[start-2] == '\\'
	endsSentence := strings.HasPrefix(text[end:], ".") && (end+1 == len(text) || !joins(text[end+1]))
	return (start == 0 || !joins(text[start-1]) || afterEscape) && (end == len(text) || !joins(text[end]) || endsSentence)
}

type span struct{ start, end int }

func mask(text string, spans []span) string {
	if len(spans) == 0 {
		return text
	}
	slices.SortFunc(spans, func(a, b span) int { return cmp.Compare(a.start, b.start) })
	var b strings.Builder
	done := 0
	for i, s := range spans {
		if i == 0 || s.start > done {
			b.WriteString(text[done:s.start] + Mask)
			done = s.start
		}
		if s.end > done {
			b.WriteString(strings.Repeat("\n", strings.Count(text[done:s.end], "\n")))
			done = s.end
		}
	}
	return b.String() + text[done:]
}

// spellings covers two levels of escaping, since a log holds JSON that holds a command or a repr.
func spellings(secret string) []string {
	query := url.QueryEscape(secret)
	if query == secret {
		return []string{secret}
	}
	escapedURL := strings.ReplaceAll(query, "+", "%20")
	forms := []string{
		secret, query, escapedURL, strings.ReplaceAll(escapedURL, "%2F", "/"),
		strings.ReplaceAll(secret, "'", `'"'"'`), strings.ReplaceAll(secret, "'", "''"),
		escape(secret, '"', keepRune), escape(secret, '"', jsonRune),
		escape(secret, '\'', keepRune), escape(secret, '\'', reprRune), escape(secret, '\'', reprBytes),
	}
	for _, form := range forms {
		forms = append(forms, escape(form, '"', keepRune), escape(form, '"', jsonRune))
	}
	for line := range strings.Lines(secret) {
		forms = append(forms, strings.TrimSpace(line))
	}
	return forms
}

func escape(s string, quote rune, other func(rune) string) string {
	var b strings.Builder
	for _, r := range s {
		switch i := strings.IndexRune("\n\r\t\\"+string(quote), r); {
		case i >= 0:
			b.WriteString(`\` + ("nrt\\" + string(quote))[i:i+1])
		case r < ' ' || r > '~':
			b.WriteString(other(r))
		default:
			b.WriteRune(r)
		}
	}
	return b.String()
}

func keepRune(r rune) string { return string(r) }

func jsonRune(r rune) (escaped string) {
	for _, unit := range utf16.AppendRune(nil, r) {
		escaped += fmt.Sprintf(`\u%04x`, unit)
	}
	return escaped
}

func reprRune(r rune) string {
	switch {
	case r <= 0xff:
		return fmt.Sprintf(`\x%02x`, r)
	case r <= 0xffff:
		return jsonRune(r)
	}
	return fmt.Sprintf(`\U%08x`, r)
}

func reprBytes(r rune) (escaped string) {
	for _, c := range []byte(string(r)) {
		escaped += reprRune(rune(c))
	}
	return escaped
}

// base64Forms gives the secret encoded alone, and the characters that it decides at each of the three
// alignments within a longer text such as "user:password".
func base64Forms(secret string) []string {
	const telling = 8 // fewer characters occur by chance in any certificate
	forms := []string{base64.StdEncoding.EncodeToString([]byte(secret))}
	for shift := range 3 {
		encoded := base64.RawStdEncoding.EncodeToString(append(make([]byte, shift), secret...))
		if core := encoded[(shift*8+5)/6 : (shift+len(secret))*8/6]; len(core) >= telling {
			forms = append(forms, core)
		}
	}
	return forms
}

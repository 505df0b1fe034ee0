package secret

import (
	"cmp"
	"slices"
	"strings"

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

package secret

import (
	"encoding/base64"
	"fmt"
	"net/url"
	"strings"
	"unicode/utf16"
)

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

package secret

import "strings"

// findPatterns appends the places that hold a secret by their look or by the name before them.
// It is written by hand because regular expressions are ten times too slow for a long log.
func findPatterns(text string, spans []span) []span {
	for i := 0; i < len(text); i++ {
		before := len(spans)
		switch text[i] {
		case '=', ':':
			spans = afterSeparator(text, i, spans)
		case '$', '{':
			spans = passwordHash(text, i, spans)
		case '-':
			spans = afterDash(text, i, spans)
		}
		if len(spans) > before {
			i = max(i, spans[len(spans)-1].end-1)
		}
	}
	return spans
}

// longest bounds each look ahead or back, which keeps the scan linear.
const longest = 1 << 13

func window(text string, from int) string { return text[from:min(len(text), from+longest)] }

// until returns where the first of stops occurs, or the end of the text.
func until(text string, from int, stops string) int {
	if n := strings.IndexAny(text[from:], stops); n >= 0 {
		return from + n
	}
	return len(text)
}

func skip(text string, from int, chars string) int {
	return len(text) - len(strings.TrimLeft(text[from:], chars))
}

func isNameByte(c byte) bool {
	return c == '_' || c == '-' || '0' <= c && c <= '9' || 'a' <= c|0x20 && c|0x20 <= 'z'
}

func afterSeparator(text string, at int, spans []span) []span {
	if strings.HasPrefix(text[at:], "://") {
		return urlPassword(text, at+3, spans)
	}
	end := at
	for end > 0 && text[end-1] == ' ' {
		end--
	}
	spaced, unquoted := end < at, end
	if end > 0 && !isNameByte(text[end-1]) {
		end = len(strings.TrimRight(text[:end], `\"'’”`))
	}
	start := end
	for start > 0 && isNameByte(text[start-1]) {
		start--
	}
	if end-start >= len("proxy") && strings.EqualFold(text[end-len("proxy"):end], "proxy") {
		return bareURLPassword(text, skip(text, at+1, ` "'`), spans)
	}
	// "TASK [secret : name]" and "password == x" assign nothing.
	if start == end || spaced && text[at] == ':' && end == unquoted || strings.HasPrefix(text[at:], "==") || !IsName(text[start:end]) {
		return spans
	}
	from := skip(text, at+1, " \t")
	indent := strings.TrimRight(text[:start], " \t#;-")
	opensLine := indent == "" || strings.HasSuffix(indent, "\n")
	if from > at+1 && text[at] == '=' && !spaced && !opensLine {
		return spans // an empty value, and then the next word
	}
	return valueAt(text, from, opensLine || strings.EqualFold(text[start:end], "authorization"), spans)
}

// valueAt takes the quoted text, the strings of a list or dictionary, or else the word or the rest of the line.
func valueAt(text string, from int, toLineEnd bool, spans []span) []span {
	if body, _, ok := quotedAt(text, from); ok {
		return add(text, body, spans)
	}
	rest := window(text, from)
	switch {
	case strings.HasPrefix(rest, "{{") && isPlaceholder(rest[:strings.Index(rest, "}}")+2]), strings.HasPrefix(rest, "!vault"):
		return spans
	case opensStructure(rest):
		return stringsWithin(text, from, spans)
	}
	end := until(text, from, "\r\n")
	if !toLineEnd {
		end = from + wordLength(text[from:end])
	}
	if word := strings.TrimRight(text[from:end], ",}] "); isPlaceholder(word) || strings.Trim(word, "|>-+") == "" {
		return spans
	}
	return append(spans, span{from, end})
}

// wordLength ends at white space, at an escaped line end, and at the quote that closes an enclosing string.
func wordLength(line string) int {
	for i := range len(line) {
		closes := strings.IndexByte(`"'`, line[i]) >= 0 && (i+1 == len(line) || strings.IndexByte(" ,}])", line[i+1]) >= 0)
		if closes || line[i] == ' ' || line[i] == '\t' || strings.HasPrefix(line[i:], `\n`) {
			return len(strings.TrimRight(line[:i], `\`))
		}
	}
	return len(line)
}

func opensStructure(s string) bool {
	inside := strings.TrimLeft(s, "[{ \t\r\n")
	_, _, quoted := quotedAt(inside, 0)
	return len(inside) < len(s) && (s[0] == '[' || s[0] == '{') && (quoted || inside == "" || inside[0] == ']' || inside[0] == '}')
}

func add(text string, s span, spans []span) []span {
	body := text[s.start:s.end]
	switch {
	case isPlaceholder(body):
		return spans
	case opensStructure(body):
		return stringsWithin(text[:s.end], s.start, spans)
	}
	return append(spans, s)
}

// quotedAt finds the body of a string in plain or escaped quotes. One left open runs to the end of the line.
func quotedAt(text string, from int) (body span, end int, ok bool) {
	if strings.HasPrefix(text[from:], "u'") || strings.HasPrefix(text[from:], `u"`) {
		from++
	}
	for _, quotes := range [...][2]string{{"‘", "‘’"}, {"’", "‘’"}, {"“", "“”"}, {"”", "“”"}} {
		if strings.HasPrefix(text[from:], quotes[0]) {
			end = until(text, from+len(quotes[0]), quotes[1]+"\r\n")
			return span{from + len(quotes[0]), end}, skip(text, end, quotes[1]), true
		}
	}
	open := skip(text, from, `\`)
	if open == len(text) || text[open] != '"' && text[open] != '\'' {
		return span{}, 0, false
	}
	escapes, run := open-from, 0
	for end = open + 1; end < len(text) && text[end] != '\n' && text[end] != '\r'; end++ {
		if text[end] == text[open] && run%(2*escapes+2) == escapes {
			return span{open + 1, end - escapes}, end + 1, true
		}
		if run++; text[end] != '\\' {
			run = 0
		}
	}
	return span{open + 1, end}, end, true
}

// stringsWithin takes every string of a list or dictionary but its keys.
func stringsWithin(text string, from int, spans []span) []span {
	for i, depth := from, 0; i < min(len(text), from+longest); i++ {
		if body, end, ok := quotedAt(text, i); ok {
			if !strings.HasPrefix(text[skip(text, end, " "):], ":") && !isPlaceholder(text[body.start:body.end]) {
				spans = append(spans, body)
			}
			i = end - 1
		} else if text[i] == '[' || text[i] == '{' {
			depth++
		} else if text[i] == ']' || text[i] == '}' {
			if depth--; depth == 0 {
				break
			}
		}
	}
	return spans
}

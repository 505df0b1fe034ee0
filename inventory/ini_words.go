package inventory

import "strings"

// word is one word of a host line without its quotes; the span includes them.
type word struct {
	text string
	span
}

// splitWords is Python's shlex.split with comments on, for which a # ends the line even inside a word.
func splitWords(line string) (words []word, closed bool) {
	words = make([]word, 0, 1+min(strings.Count(line, " "), 8))
	for i := 0; i < len(line) && line[i] != '#'; {
		if line[i] == ' ' || line[i] == '\t' {
			i++
			continue
		}
		w, ok := readWord(line, i)
		if words = append(words, w); !ok {
			return words, false
		}
		i = w.end
	}
	return words, true
}

func readWord(line string, start int) (w word, closed bool) {
	i := start
	for i < len(line) && line[i] > '\'' && line[i] != '\\' {
		i++
	}
	if i == len(line) || line[i] == ' ' {
		return word{line[start:i], span{start, i}}, true
	}
	text := []byte(line[start:i])
	var quote byte
	for ; i < len(line); i++ {
		switch c := line[i]; {
		case quote == 0 && (c == ' ' || c == '\t' || c == '#'):
			return word{string(text), span{start, i}}, true
		case quote == 0 && (c == '\'' || c == '"'):
			quote = c
		case quote != 0 && c == quote:
			quote = 0
		case c == '\\' && i+1 == len(line):
			return word{string(text), span{start, len(line)}}, false
		case c == '\\' && (quote == 0 || quote == '"' && (line[i+1] == '"' || line[i+1] == '\\')):
			i++
			text = append(text, line[i])
		default:
			text = append(text, c)
		}
	}
	return word{string(text), span{start, i}}, quote == 0
}

// cutLine splits off the first line as Python's splitlines does, which knows more endings than editors.
func cutLine(s string) (line, ending string) {
	for i := range len(s) {
		if c := s[i]; c < ' ' || c == 0xc2 || c == 0xe2 {
			if n := breakLength(s[i:]); n > 0 {
				return s[:i], s[i : i+n]
			}
		}
	}
	return s, ""
}

var lineEndings = [...]string{"\n", "\r\n", "\r", "\v", "\f", "\x1c", "\x1d", "\x1e", "\u0085", "\u2028", "\u2029"}

func breakLength(s string) int {
	for _, ending := range lineEndings {
		if strings.HasPrefix(s, ending) {
			return len(ending)
		}
	}
	return 0
}

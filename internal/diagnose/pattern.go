package diagnose

import (
	"regexp"
	"strings"
)

// maxGap is how many characters "..." in a pattern passes over.
const maxGap = 240

// pattern is a regular expression over squashed text, in parts joined by "...".
type pattern []*regexp.Regexp

var unspaced = strings.NewReplacer(" ", "", "'", "", `"`, "")

// UnmarshalText compiles a pattern as a signature spells it.
func (p *pattern) UnmarshalText(source []byte) error {
	for part := range strings.SplitSeq(strings.ToLower(string(source)), " ... ") {
		re, err := regexp.Compile(unspaced.Replace(part))
		if err != nil {
			return err
		}
		*p = append(*p, re)
	}
	return nil
}

// find returns the span of the first match in squashed text.
func (p pattern) find(text string) (start, end int, ok bool) {
	for from := 0; from < len(text); from = start + 1 {
		span := p[0].FindStringIndex(text[from:])
		if span == nil {
			break
		}
		start = from + span[0]
		if end, ok = p[1:].follows(text, from+span[1]); ok {
			return start, end, true
		}
	}
	return 0, 0, false
}

func (p pattern) follows(text string, at int) (int, bool) {
	for _, part := range p {
		span := part.FindStringIndex(text[at:min(len(text), at+maxGap)])
		if span == nil {
			return 0, false
		}
		at += span[1]
	}
	return at, true
}

// patterns match where any of them does.
type patterns []pattern

func (ps patterns) match(text string) bool {
	squashed := squash(text)
	for _, p := range ps {
		if _, _, ok := p.find(squashed); ok {
			return true
		}
	}
	return false
}

// squash leaves of a text what survives wrapping, indenting, quoting and escaping:
// its ASCII characters in lower case, without spaces, quotes and backslash escapes.
func squash(text string) string {
	kept := make([]byte, 0, len(text))
	for i := nextKept(text, 0); i < len(text); i = nextKept(text, i+1) {
		c := text[i]
		if 'A' <= c && c <= 'Z' {
			c += 'a' - 'A'
		}
		kept = append(kept, c)
	}
	return string(kept)
}

func nextKept(text string, i int) int {
	for ; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\\':
			if i+1 < len(text) && strings.IndexByte("nrt", text[i+1]) >= 0 {
				i++
			}
		case c > ' ' && c <= '~' && c != '"' && c != '\'' && c != '`':
			return i
		}
	}
	return len(text)
}

// unsquashed is the place in text of the character that squash puts at offset.
func unsquashed(text string, offset int) int {
	i := nextKept(text, 0)
	for range offset {
		i = nextKept(text, i+1)
	}
	return i
}

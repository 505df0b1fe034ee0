package diagnose

import (
	"bytes"
	"html"
	"regexp"
	"sync"
)

// Colours, also as they look once an editor or a web page has lost the escape character.
var colour = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?:\^\[|\\033|\\u001b|\\x1b|\\e|#033|␛|�)?\[(?:[01];3[0-7]|0)m`)
})

// undress removes what a terminal or a web page added to a line.
func undress(line []byte) []byte {
	if bytes.IndexByte(line, '\x1b') >= 0 {
		line = stripEscapes(line)
	} else if bytes.Contains(line, []byte("[0m")) {
		line = colour().ReplaceAll(line, nil)
	}
	if bytes.Contains(line, []byte("=&gt;")) {
		line = []byte(html.UnescapeString(string(line)))
	}
	if nbsp := []byte("\u00a0"); bytes.Contains(line, nbsp) {
		line = bytes.ReplaceAll(line, nbsp, []byte(" "))
	}
	return line
}

// stripEscapes drops ESC [ ... letter in place. A general parser takes longer than all other reading together.
func stripEscapes(line []byte) []byte {
	kept := line[:0]
	for {
		before, after, found := bytes.Cut(line, []byte("\x1b["))
		kept = append(kept, before...)
		end := bytes.IndexFunc(after, func(r rune) bool { return r >= '@' })
		if !found || end < 0 {
			return kept
		}
		line = after[end+1:]
	}
}

// prefix is what stands before each of Ansible's lines: a timestamp, log_path's header,
// Vagrant's machine name, a quotation mark. It is learnt from the lines that are recognised.
type prefix []byte

// strip removes the prefix from a line that has it. Any digits stand for any others.
func (p prefix) strip(line []byte) []byte {
	at := 0
	for i := 0; i < len(p); i++ {
		switch {
		case at < len(line) && isDigit(p[i]) && isDigit(line[at]):
			for i+1 < len(p) && isDigit(p[i+1]) {
				i++
			}
			for at < len(line) && isDigit(line[at]) {
				at++
			}
		case at < len(line) && p[i] == line[at]:
			at++
		case p[i] != ' ' || len(bytes.TrimSpace(p[i:])) > 0:
			return line
		}
	}
	return line[at:]
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func indentOf(line []byte) int {
	for i, c := range line {
		if c != ' ' && c != '\t' {
			return i
		}
	}
	return len(line)
}

func startsWith(line []byte, start string) bool {
	return len(line) >= len(start) && string(line[:len(start)]) == start
}

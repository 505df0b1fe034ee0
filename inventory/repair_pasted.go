package inventory

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

func isSmartQuote(r rune) bool { return '‘' <= r && r <= '‟' || r == '′' || r == '″' }

func isOddSpace(r rune) bool { return r > unicode.MaxASCII && unicode.Is(unicode.Zs, r) }

// isZeroWidth leaves out the joiners, which some scripts and emoji need.
func isZeroWidth(r rune) bool { return unicode.Is(unicode.Cf, r) && r != '\u200c' && r != '\u200d' }

func plainSpace(r rune) rune {
	switch {
	case isOddSpace(r):
		return ' '
	case isZeroWidth(r):
		return -1
	}
	return r
}

const fence = "```"

var (
	fenceMistake       = mistake{ProblemFence, "this line is a Markdown code fence that was pasted with the text", "Delete the line."}
	smartQuotesMistake = mistake{ProblemSmartQuotes, "this line has typographic (smart) quotes, which Ansible does not read as quotes", `Replace them with plain ' and ".`}
)

func dropFence(text string, _ sectionKind) (string, *mistake) {
	if language, found := strings.CutPrefix(text, fence); found && wordLength(language) == len(language) {
		return "", &fenceMistake
	}
	return text, nil
}

// dropInvisible leaves alone a no-break space that Ansible strips, or that is part of a text.
func dropInvisible(text string, in sectionKind) (string, *mistake) {
	at := strings.IndexFunc(text, func(r rune) bool { return isOddSpace(r) || isZeroWidth(r) })
	if at < 0 {
		return text, nil
	}
	plain := trim(strings.Map(plainSpace, text))
	before, wrong := parseStatement(text, in)
	after, _ := parseStatement(plain, in)
	if wrong == nil && before.kind == after.kind && before.name == after.name && slices.EqualFunc(before.vars, after.vars, func(a, b assignment) bool {
		return a.key == b.key && quality(a.value) == quality(b.value) && trim(a.value.text) == a.value.text &&
			!strings.ContainsFunc(text[a.source.start:a.source.end], isZeroWidth)
	}) {
		return text, nil
	}
	r, _ := utf8.DecodeRuneInString(text[at:])
	name := "a zero-width character"
	if isOddSpace(r) {
		name = "a no-break space"
	}
	return plain, &mistake{ProblemInvisible,
		fmt.Sprintf("column %d holds %s (%U), which Ansible reads as part of a word", utf8.RuneCountInString(text[:at])+1, name, r),
		"Retype the line with ordinary spaces."}
}

// quality ranks two readings of one value: a structure beats a scalar, which beats text in brackets.
func quality(v Value) int {
	switch decoded := v.Decoded(); {
	case decoded.kind == KindList || decoded.kind == KindDict:
		return 2
	case decoded.kind == KindString && strings.IndexAny(v.text, `[{'"`) == 0:
		return 0
	}
	return 1
}

// straightenQuotes leaves alone the curly quotes that are part of a text, as in "Bob’s cluster".
func straightenQuotes(text string, in sectionKind) (string, *mistake) {
	if !strings.ContainsFunc(text, isSmartQuote) {
		return text, nil
	}
	plain := strings.Map(func(r rune) rune {
		switch {
		case !isSmartQuote(r):
			return r
		case r <= '‛' || r == '′':
			return '\''
		}
		return '"'
	}, text)
	before, wrong := parseStatement(text, in)
	mendedLine, _ := mendHostLine(plain, in)
	after, stillWrong := parseStatement(mendedLine, in)
	better := wrong != nil || len(before.vars) != len(after.vars)
	for i := 0; !better && i < len(before.vars); i++ {
		was, now := before.vars[i].value, after.vars[i].value
		first, _ := utf8.DecodeRuneInString(was.text)
		unquoted := strings.HasPrefix(text[before.vars[i].source.start:], string(first))
		better = quality(now) > quality(was) || isSmartQuote(first) && unquoted && quality(now) > 0
	}
	if stillWrong != nil || !better {
		return text, nil
	}
	return plain, &smartQuotesMistake
}

// Package text makes outside text safe to show, and words counts and durations.
package text

import (
	"fmt"
	"strings"
	"time"
	"unicode"

	"github.com/charmbracelet/x/ansi"
)

// Block removes everything that a terminal would act on, keeping newlines and tabs.
func Block(s string) string {
	if !strings.ContainsFunc(s, isUnsafe) {
		return s
	}
	return strings.Map(func(r rune) rune {
		if isUnsafe(r) && r != unicode.ReplacementChar {
			return -1
		}
		return r
	}, ansi.Strip(strings.ToValidUTF8(s, string(unicode.ReplacementChar))))
}

// Invalid bytes, which decode as the replacement character, are 8-bit controls on some terminals.
func isUnsafe(r rune) bool {
	return r != '\n' && r != '\t' && unicode.IsControl(r) || r == unicode.ReplacementChar ||
		r > unicode.MaxLatin1 && unicode.Is(unicode.Bidi_Control, r)
}

var flatten = strings.NewReplacer("\n", " ", "\t", " ")

// Line is Block for text that must stay on one line.
func Line(s string) string { return flatten.Replace(Block(s)) }

// Count words a number of things, as in "1 host" and "3 hosts".
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// Clock words a duration as "0:26", "14:02" or "1:02:03".
func Clock(d time.Duration) string {
	s := int(max(d, 0).Seconds())
	if s >= 3600 {
		return fmt.Sprintf("%d:%02d:%02d", s/3600, s/60%60, s%60)
	}
	return fmt.Sprintf("%d:%02d", s/60, s%60)
}

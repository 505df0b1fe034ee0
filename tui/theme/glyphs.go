package theme

import (
	"cmp"
	"os"
	"strings"
	"unicode"

	"github.com/charmbracelet/x/ansi"
)

// Glyphs are one cell wide, and each has a stand-in for terminals without UTF-8.
const (
	Done     = "✓"
	Failed   = "✗"
	Warning  = "!"
	Current  = "●"
	Off      = "○"
	Pending  = "·"
	Pointer  = "›"
	Ellipsis = "…"
	Rule     = "─"
	Divider  = "│"
	BarFull  = "━"
	BarTip   = "╸"
)

var standIns = map[rune]byte{
	'✓': '+', '✗': 'x', '●': '*', '○': 'o', '·': '.', '›': '>', '‹': '<', '…': '~', '•': '*',
	'─': '-', '│': '|', '━': '=', '╸': '>', '↑': '^', '↓': 'v', '←': '<', '→': '>', '–': '-', '—': '-',
	'┌': '+', '┐': '+', '└': '+', '┘': '+', '├': '+', '┤': '+', '┬': '+', '┴': '+', '┼': '+',
	'╭': '+', '╮': '+', '╰': '+', '╯': '+',
}

// keyName spells the arrow keys out where their stand-ins would read as other keys, such as v.
func keyName(key string) string {
	if hasUTF8() {
		return key
	}
	return strings.NewReplacer("↑↓←→", "arrows", "↑↓", "up/down", "←→", "left/right", "↓", "down", "→", "right").Replace(key)
}

// Spinner returns the frame to show at the given tick.
func Spinner(tick int) string {
	frames := []rune(`|/-\`)
	if hasUTF8() {
		frames = []rune("⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏")
	}
	return string(frames[tick%len(frames)])
}

func hasUTF8() bool {
	locale := strings.ToUpper(cmp.Or(os.Getenv("LC_ALL"), os.Getenv("LC_CTYPE"), os.Getenv("LANG")))
	return strings.Contains(locale, "UTF-8") || strings.Contains(locale, "UTF8")
}

// Printable returns s as the user's terminal can show it: as ASCII of the same width where it lacks UTF-8.
func Printable(s string) string {
	if hasUTF8() {
		return s
	}
	var b strings.Builder
	for _, r := range s {
		switch standIn, ok := standIns[r]; {
		case r <= unicode.MaxASCII:
			b.WriteRune(r)
		case ok:
			b.WriteByte(standIn)
		default:
			b.WriteString(strings.Repeat("?", ansi.StringWidth(string(r))))
		}
	}
	return b.String()
}

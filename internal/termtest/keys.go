package termtest

import "github.com/charmbracelet/x/ansi"

// Keys for Send.
const (
	Enter     = "\r"
	Tab       = "\t"
	Backspace = "\x7f"
	Up        = "\x1b[A"
	Down      = "\x1b[B"
	Right     = "\x1b[C"
	Left      = "\x1b[D"
	CtrlC     = "\x03"
	CtrlU     = "\x15"
	// Esc is spelt as the kitty protocol does; a bare escape byte would merge with the next key.
	Esc = "\x1b[27u"
)

// Send types text and keys.
func (term *Terminal) Send(keys ...string) {
	term.t.Helper()
	for _, key := range keys {
		if _, err := term.pty.WriteString(key); err != nil {
			term.t.Fatalf("typing %q: %v\n%s", key, err, term.Screen())
		}
	}
}

// Paste sends text as a terminal does when it comes from the clipboard.
func (term *Terminal) Paste(text string) {
	term.t.Helper()
	term.Send(ansi.BracketedPasteStart + text + ansi.BracketedPasteEnd)
}

package plain

import (
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"originate/internal/editor"
	"originate/internal/fault"
	"originate/internal/text"
	"originate/inventory/cluster"
	"originate/tui/theme"
)

// What can be typed at any prompt.
const (
	backWord = "<"
	helpWord = "?"
)

// errBack unwinds to the question before.
var errBack = errors.New("back")

// console is the terminal in its ordinary mode: no cursor movement and no colour.
type console struct {
	out  io.Writer
	read func(prompt string, hidden bool) (string, error)
}

func (c console) say(format string, args ...any) {
	const width = 79
	said := text.Block(fmt.Sprintf(format, args...))
	fmt.Fprintln(c.out, theme.Printable(strings.Join(theme.Wrap(said, width), "\n")))
}

func (c console) refuse(err error) { c.say("Not accepted: %s", editor.Sentences(err)) }

// prompt reads a line, calling help for each ? on the way. It fails with errBack for a <.
func (c console) prompt(label string, hidden bool, help func()) (string, error) {
	// A terminal drops what is typed past this, without a word.
	const longestLine = 4095
	for {
		line, err := c.read(theme.Printable(text.Line(label))+": ", hidden)
		switch word := strings.TrimSpace(line); {
		case err != nil:
			return "", err
		case len(line) >= longestLine:
			c.refuse(fault.Usage("the line is longer than a terminal takes").Hint("Enter it in parts, or use ranges for hosts."))
		case word == backWord:
			return "", errBack
		case word == helpWord:
			help()
		default:
			return line, nil
		}
	}
}

// choose lists options and returns the index of the one picked, by name or number. Enter alone picks usual, unless that is negative.
func (c console) choose(options []cluster.Option, usual int, help func()) (int, error) {
	label := "Number"
	for i, o := range options {
		c.say("%3d. %s", i+1, strings.TrimSuffix(o.Label+": "+o.Hint, ": "))
	}
	if usual >= 0 {
		label += " [" + options[usual].Label + "]"
	}
	for {
		line, err := c.prompt(label, false, help)
		if line = strings.TrimSpace(line); err != nil || line == "" && usual >= 0 {
			return usual, err
		}
		for i, o := range options {
			if line != "" && (line == strconv.Itoa(i+1) || strings.EqualFold(line, o.Label) || strings.EqualFold(line, o.Value)) {
				return i, nil
			}
		}
		c.say("Not accepted: type a number from 1 to %d, or %s to go back.", len(options), backWord)
	}
}

// agrees asks a question whose safe answer is no.
func (c console) agrees(question string) (bool, error) {
	line, err := c.prompt(question+" (yes or no) [no]", false, c.explainKeys)
	line = strings.ToLower(strings.TrimSpace(line))
	return line == "y" || line == "yes", err
}

func (c console) explainKeys() {
	c.say("Enter takes what is in brackets. Type %s to go back and %s for help. Ctrl+C leaves, and keeps your answers as a draft.", backWord, helpWord)
}

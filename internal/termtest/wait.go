package termtest

import (
	"strconv"
	"strings"
	"time"
)

// WaitFor waits until text is on the screen, and returns that screen.
func (term *Terminal) WaitFor(text string) string {
	term.t.Helper()
	return term.WaitUntil(strconv.Quote(text), func(screen string) bool { return strings.Contains(screen, text) })
}

// WaitUntil waits for a screen that ok accepts, and returns it. What names it should the test fail.
func (term *Terminal) WaitUntil(what string, ok func(screen string) bool) string {
	term.t.Helper()
	timeout := time.After(term.Patience)
	for ended := false; ; {
		screen := term.Screen()
		if ok(screen) {
			return screen
		}
		if ended {
			term.t.Fatalf("the program ended without showing %s:\n%s", what, screen)
		}
		select {
		case <-term.changed:
		case <-term.drained:
			ended = true
		case <-timeout:
			term.t.Fatalf("no %s after %s:\n%s", what, term.Patience, screen)
		}
	}
}

// ExitStatus waits for the program to end and its last output to be drawn.
func (term *Terminal) ExitStatus() int {
	term.t.Helper()
	timeout := time.After(term.Patience)
	for _, done := range []chan struct{}{term.exited, term.drained} {
		select {
		case <-done:
		case <-timeout:
			term.t.Fatalf("still running after %s:\n%s", term.Patience, term.Screen())
		}
	}
	return term.cmd.ProcessState.ExitCode()
}

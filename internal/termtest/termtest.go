// Package termtest runs a program in a pseudo-terminal and reads its screen as a user would.
package termtest

import (
	"io"
	"os"
	"os/exec"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/charmbracelet/x/vt"
	"github.com/creack/pty"
)

// Terminal is a running program and its screen.
type Terminal struct {
	// Patience is how long a wait lasts before the test fails.
	Patience time.Duration

	t       testing.TB
	cmd     *exec.Cmd
	pty     *os.File
	changed chan struct{}
	exited  chan struct{}
	drained chan struct{}

	mu     sync.Mutex
	screen *vt.Emulator
	output strings.Builder
}

// Start runs cmd in a terminal of the given size, and kills it when the test ends.
// TERM and the locale are those of a UTF-8 xterm, unless env, as KEY=VALUE, says otherwise.
func Start(t testing.TB, cmd *exec.Cmd, width, height int, env ...string) *Terminal {
	t.Helper()
	cmd.Env = append(append(cmd.Environ(), "TERM=xterm-256color", "LC_ALL=C.UTF-8", "NO_COLOR="), env...)
	master, err := pty.StartWithSize(cmd, size(width, height))
	if err != nil {
		t.Fatalf("starting %s: %v", cmd, err)
	}
	term := &Terminal{
		Patience: time.Minute, t: t, cmd: cmd, pty: master, screen: vt.NewEmulator(width, height),
		changed: make(chan struct{}, 1), exited: make(chan struct{}), drained: make(chan struct{}),
	}
	go term.answerQueries()
	go term.draw()
	go func() {
		_ = cmd.Wait()
		close(term.exited)
	}()
	t.Cleanup(func() {
		_ = cmd.Process.Kill()
		<-term.exited
		_ = master.Close()
		_ = term.screen.InputPipe().(io.Closer).Close()
	})
	return term
}

func size(width, height int) *pty.Winsize {
	return &pty.Winsize{Cols: uint16(width), Rows: uint16(height)}
}

// The emulator blocks until its answers are read, so they are drained even once the program has gone.
func (term *Terminal) answerQueries() {
	_, _ = io.Copy(term.pty, term.screen)
	_, _ = io.Copy(io.Discard, term.screen)
}

func (term *Terminal) draw() {
	defer close(term.drained)
	buf := make([]byte, 32<<10)
	for {
		n, err := term.pty.Read(buf)
		term.mu.Lock()
		term.output.Write(buf[:n])
		_, _ = term.screen.Write(buf[:n])
		term.mu.Unlock()
		select {
		case term.changed <- struct{}{}:
		default:
		}
		if err != nil {
			return
		}
	}
}

// Screen returns the text now showing, without styles.
func (term *Terminal) Screen() string {
	term.mu.Lock()
	defer term.mu.Unlock()
	return term.screen.String()
}

// Output returns every byte that the program has written, escape sequences included.
func (term *Terminal) Output() string {
	term.mu.Lock()
	defer term.mu.Unlock()
	return term.output.String()
}

// Resize changes the size of the window.
func (term *Terminal) Resize(width, height int) {
	term.t.Helper()
	term.mu.Lock()
	term.screen.Resize(width, height)
	term.mu.Unlock()
	if err := pty.Setsize(term.pty, size(width, height)); err != nil {
		term.t.Fatal(err)
	}
}

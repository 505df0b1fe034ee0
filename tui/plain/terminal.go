package plain

import (
	"bufio"
	"context"
	"fmt"
	"os"
	"strings"

	"golang.org/x/term"
)

// terminal is the console on standard input and error. A read gives up when ctx ends.
func terminal(ctx context.Context) console {
	in := bufio.NewReader(os.Stdin)
	return console{out: os.Stderr, read: func(prompt string, hidden bool) (string, error) {
		if !hidden {
			fmt.Fprint(os.Stderr, prompt)
			return until(ctx, func() (string, error) { return in.ReadString('\n') })
		}
		// The echo goes off before the prompt shows, or a quick paste would be seen.
		fd := int(os.Stdin.Fd())
		state, err := term.MakeRaw(fd)
		if err != nil {
			return "", err
		}
		defer func() { _ = term.Restore(fd, state) }()
		return until(ctx, func() (string, error) { return term.NewTerminal(rawKeys{in}, "").ReadPassword(prompt) })
	}}
}

func until(ctx context.Context, read func() (string, error)) (string, error) {
	var line string
	done := make(chan error, 1)
	go func() {
		var err error
		line, err = read()
		done <- err
	}()
	select {
	case err := <-done:
		return strings.TrimRight(line, "\r\n"), err
	case <-ctx.Done():
		return "", ctx.Err()
	}
}

// rawKeys hands over a byte at a time, so that what follows a password is left for the next prompt.
type rawKeys struct{ in *bufio.Reader }

func (k rawKeys) Read(p []byte) (int, error) {
	const ctrlC = 3
	n, err := k.in.Read(p[:1])
	if n == 1 && p[0] == ctrlC {
		return 0, context.Canceled
	}
	return n, err
}

func (rawKeys) Write(p []byte) (int, error) { return os.Stderr.Write(p) }

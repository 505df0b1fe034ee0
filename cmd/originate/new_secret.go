package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"strings"

	"golang.org/x/term"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"originate/internal/fault"
	"originate/internal/text"
)

const (
	standardInput = "-"
	longestSecret = 1 << 20
)

// readSecret reads a file without the blank lines at its end. On a terminal it asks, and shows nothing.
func readSecret(ctx context.Context, path, title string) (string, error) {
	in, name := os.Stdin, "standard input"
	if path != standardInput {
		file, err := os.Open(path)
		if err != nil {
			return "", fault.Usage("%w", err).Hint("Name a file that holds the value, or - for standard input.")
		}
		defer file.Close()
		in, name = file, path
	}
	content, err := readUnseen(ctx, in, text.Line(title))
	value := withoutBlankLines(string(content))
	switch {
	case err != nil:
		return "", fault.Usage("%w", err)
	case len(content) > longestSecret:
		return "", fault.Usage("%s is longer than 1 MiB", name).Hint("Name the file that holds only the value.")
	case value == "":
		return "", fault.Usage("%s is empty", name).Hint("Put the value in it, as one line.")
	case value != strings.TrimSpace(value):
		fmt.Fprintf(os.Stderr, "%s: it begins or ends with a space, which is kept.\n", text.Line(title))
	}
	return value, nil
}

// readUnseen gives up on Ctrl+C, and then turns the terminal's echo back on.
func readUnseen(ctx context.Context, in *os.File, prompt string) ([]byte, error) {
	read := func() ([]byte, error) {
		return io.ReadAll(transform.NewReader(io.LimitReader(in, 2*longestSecret), unicode.BOMOverride(transform.Nop)))
	}
	fd := int(in.Fd())
	if state, err := term.GetState(fd); err == nil {
		fmt.Fprint(os.Stderr, prompt, ": ")
		defer func() {
			_ = term.Restore(fd, state)
			fmt.Fprintln(os.Stderr)
		}()
		read = func() ([]byte, error) { return term.ReadPassword(fd) }
	}
	var content []byte
	done := make(chan error, 1)
	go func() {
		var err error
		content, err = read()
		done <- err
	}()
	select {
	case err := <-done:
		return content, err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func withoutBlankLines(content string) string {
	end := len(strings.TrimRight(content, " \t\r\n"))
	if ending := strings.IndexAny(content[end:], "\r\n"); ending >= 0 {
		return content[:end+ending]
	}
	return content
}

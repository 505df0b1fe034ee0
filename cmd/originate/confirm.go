package main

import (
	"context"
	"fmt"
	"os"
	"strings"
)

// confirm asks a question to which the default, and the answer without a terminal, is no.
func confirm(ctx context.Context, question string) bool {
	answer := strings.ToLower(ask(ctx, question+" [y/N]"))
	return answer == "y" || answer == "yes"
}

// ask returns the line typed, and "" without a terminal or once ctx is cancelled.
func ask(ctx context.Context, question string) string {
	if !interactive() {
		return ""
	}
	fmt.Fprint(os.Stderr, question, " ")
	typed := make(chan string, 1)
	go func() {
		// A terminal hands over a line at a time, so this takes nothing from the next reader.
		line := make([]byte, 4096)
		n, _ := os.Stdin.Read(line)
		typed <- strings.TrimSpace(string(line[:n]))
	}()
	select {
	case line := <-typed:
		return line
	case <-ctx.Done():
		fmt.Fprintln(os.Stderr)
		return ""
	}
}

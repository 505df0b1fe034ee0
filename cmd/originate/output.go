package main

import (
	"fmt"
	"io"
	"os"

	"charm.land/lipgloss/v2"
	"golang.org/x/term"

	"originate/internal/fault"
	"originate/internal/finding"
)

// interactive reports whether a person can be asked.
func interactive() bool {
	return term.IsTerminal(int(os.Stdin.Fd())) && term.IsTerminal(int(os.Stderr.Fd()))
}

// widthOf is the width to wrap to, or 0 where out is no terminal.
func widthOf(out *os.File) int {
	const widestReadable = 110
	width, _, _ := term.GetSize(int(out.Fd()))
	return min(width, widestReadable)
}

// printStyled drops the colours where out cannot show them.
func printStyled(out io.Writer, styled string) {
	_, _ = lipgloss.Fprint(out, styled)
}

// report prints findings as a command's result; allClear is said when there are none.
func report(findings finding.List, asJSON bool, allClear string) error {
	switch {
	case asJSON:
		if err := findings.WriteJSON(os.Stdout); err != nil {
			return err
		}
	case len(findings) == 0:
		fmt.Fprintln(os.Stderr, allClear)
	default:
		printStyled(os.Stdout, findings.Render(widthOf(os.Stdout)))
		fmt.Fprintf(os.Stderr, "\n%s\n", findings.Summary())
	}
	if findings.HasErrors() {
		return fault.ErrReported
	}
	return nil
}

// Package tui runs the full-screen views in the packages below it.
package tui

import (
	"context"
	"errors"
	"os"

	tea "charm.land/bubbletea/v2"

	"originate/internal/fault"
)

// Run shows model on standard error until it quits or ctx ends, and returns its last state.
// The terminal is restored on every path, a panic included.
func Run(ctx context.Context, model tea.Model, options ...tea.ProgramOption) (tea.Model, error) {
	// Signals arrive through ctx.
	options = append(options, tea.WithContext(ctx), tea.WithOutput(os.Stderr), tea.WithoutSignalHandler())
	last, err := tea.NewProgram(model, options...).Run()
	if errors.Is(err, tea.ErrProgramPanic) {
		err = fault.Failed("the view crashed").Hint("This is a bug in originate. Please report it with the trace above.")
	}
	return last, err
}

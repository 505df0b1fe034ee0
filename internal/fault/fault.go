// Package fault defines the errors that users see: a cause, then what to do about it.
//
// A cause starts in lower case and has no full stop. A hint is one or more whole sentences.
package fault

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
)

// Exit statuses, which outside scripts rely on.
const (
	ExitOK          = 0
	ExitFailed      = 1
	ExitUsage       = 2
	ExitInterrupted = 130
)

// ErrReported ends a command with ExitFailed after it has printed the reasons itself.
var ErrReported = errors.New("problems were reported")

// Error is an error with advice.
type Error struct {
	cause error
	hint  string
	exit  int
}

// Failed reports work that could not be done. The format is that of fmt.Errorf.
func Failed(format string, args ...any) *Error {
	return &Error{cause: fmt.Errorf(format, args...), exit: ExitFailed}
}

// Usage reports a wrong command line or a file that cannot be opened.
func Usage(format string, args ...any) *Error {
	return &Error{cause: fmt.Errorf(format, args...), exit: ExitUsage}
}

// Hint says what the user should do next.
func (e *Error) Hint(format string, args ...any) *Error {
	e.hint = fmt.Sprintf(format, args...)
	return e
}

func (e *Error) Error() string { return e.cause.Error() }
func (e *Error) Unwrap() error { return e.cause }

// HintOf returns the outermost advice in err's chain, if any.
func HintOf(err error) string {
	var e *Error
	if !errors.As(err, &e) {
		return ""
	}
	if e.hint != "" {
		return e.hint
	}
	return HintOf(e.cause)
}

// ExitStatus maps a command's result to the status the process ends with.
func ExitStatus(err error) int {
	var e *Error
	var path *fs.PathError
	switch {
	case err == nil:
		return ExitOK
	case errors.Is(err, context.Canceled):
		return ExitInterrupted
	case errors.As(err, &e):
		return e.exit
	case errors.As(err, &path) && (path.Op == "open" || path.Op == "stat"):
		return ExitUsage
	default:
		return ExitFailed
	}
}

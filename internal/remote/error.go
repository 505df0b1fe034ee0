package remote

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"originate/internal/text"
)

// Kind says at which step a host could not be used.
type Kind string

// The kinds of Error, in the order of the steps.
const (
	Invalid        Kind = "the connection variables are wrong"
	Unsupported    Kind = "the connection variables cannot be followed"
	NoClient       Kind = "ssh cannot start"
	Unresolved     Kind = "the name does not resolve"
	JumpFailed     Kind = "the jump host does not lead there"
	Refused        Kind = "the connection was refused"
	Unreachable    Kind = "the host does not answer"
	UnknownHostKey Kind = "the host key is not known yet"
	ChangedHostKey Kind = "the host key has changed"
	Denied         Kind = "the login was denied"
	SudoPassword   Kind = "sudo wants a password"
	SudoWrong      Kind = "sudo refused the password"
	SudoTerminal   Kind = "sudo wants a terminal"
	SudoDenied     Kind = "sudo is not allowed"
	TimedOut       Kind = "the host did not finish in time"
	ScriptFailed   Kind = "the command failed"
)

// Error is why a script did not run to a good end.
type Error struct {
	Kind Kind
	// Detail is the last of what ssh, sudo or the script complained of, safe to show.
	Detail string
}

func (e *Error) Error() string {
	if e.Detail == "" {
		return string(e.Kind)
	}
	return string(e.Kind) + ": " + text.Line(e.Detail)
}

// Passing reports that a jump host hung up at once, as sshd does on some logins when more than
// ten are under way. Older clients then fail twice in the exchange of versions, and newer ones name the jump host.
func (e *Error) Passing() bool {
	hungUp := regexp.MustCompile(`Connection (closed|reset) by [\d.:a-f]+ port`)
	return e.Kind == JumpFailed && (strings.Count(e.Detail, "exchange_identification") > 1 || hungUp.MatchString(e.Detail))
}

// KindOf is the Kind of an Error, and empty for any other error.
func KindOf(err error) Kind {
	if e, ok := errors.AsType[*Error](err); ok {
		return e.Kind
	}
	return ""
}

func failure(kind Kind, format string, args ...any) *Error {
	return &Error{Kind: kind, Detail: fmt.Sprintf(format, args...)}
}

type symptom struct {
	kind    Kind
	phrases []string
}

// The first match counts. A jump host's ssh prints its own reason before ours reports the loss.
var (
	sshSymptoms = []symptom{
		{JumpFailed, []string{"UNKNOWN port 65535", "stdio forwarding failed"}},
		{ChangedHostKey, []string{"HOST IDENTIFICATION HAS CHANGED", "REVOKED HOST KEY"}},
		{UnknownHostKey, []string{"Host key verification failed", "host key is known for"}},
		{Unresolved, []string{"Could not resolve hostname"}},
		{Refused, []string{"Connection refused"}},
		{Denied, []string{"Permission denied (", "Permission denied, please", "Too many authentication failures", "Please login as"}},
		{Invalid, []string{"Bad configuration option", "command-line", "usage: ssh", "Bad owner or permissions", "Can't open user config", "Unable to negotiate"}},
	}
	sudoSymptoms = []symptom{
		{SudoTerminal, []string{"must have a tty"}},
		{SudoWrong, []string{"incorrect password", "Sorry, try again"}},
		{SudoPassword, []string{"password is required"}},
	}
)

func classify(complaints string, symptoms []symptom, otherwise Kind) *Error {
	const mostLines = 4
	lines := strings.Split(strings.TrimSpace(text.Block(complaints)), "\n")
	e := &Error{Kind: otherwise, Detail: strings.Join(lines[max(0, len(lines)-mostLines):], "\n")}
	for _, s := range symptoms {
		if slices.ContainsFunc(s.phrases, func(phrase string) bool { return strings.Contains(complaints, phrase) }) {
			e.Kind = s.kind
			break
		}
	}
	return e
}

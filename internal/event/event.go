// Package event is the record of a run: one JSON object a line in events.jsonl.
// The live view, plain output, attach, replay, demo and diagnosis all fold this stream.
package event

import (
	"math"
	"time"

	"originate/internal/finding"
)

// Format is the version of events.jsonl that this build writes.
const Format = 1

// Kind says what happened, and so which fields of an Event are set.
// Readers pass over kinds that they do not know.
type Kind string

// The kinds of event.
const (
	RunStart      Kind = "run"          // Run; always first
	PlaybookStart Kind = "playbook"     // Name
	PlaybookEnd   Kind = "playbook_end" // Name, Exit
	PhaseStart    Kind = "phase"        // Phase, Name; the phase may be missing from Run.Phases
	PhaseEnd      Kind = "phase_end"    // Phase; only for a phase that completed
	Play          Kind = "play"         // Name, Hosts
	Task          Kind = "task"         // Name, Action
	Result        Kind = "result"       // Host, Status; Message, Item and Output unless it went well
	Retry         Kind = "retry"        // Host, Attempt, Retries, Delay, Item, Message
	Hint          Kind = "hint"         // Findings about the current wait, while it lasts
	RunEnd        Kind = "end"          // End; always last, and missing if the supervisor was killed
)

// Status is how a task ended on one host.
type Status string

// Ignored is a failure that the playbook goes on from.
const (
	OK          Status = "ok"
	Changed     Status = "changed"
	Skipped     Status = "skipped"
	Ignored     Status = "ignored"
	Failed      Status = "failed"
	Unreachable Status = "unreachable"
)

// Stamp is a time in milliseconds since 1970.
type Stamp int64

// Now is the current time.
func Now() Stamp { return Stamp(time.Now().UnixMilli()) }

// Time converts the stamp.
func (s Stamp) Time() time.Time { return time.UnixMilli(int64(s)) }

// Seconds is a duration as the playbooks give it.
type Seconds float64

// Duration converts the seconds.
func (s Seconds) Duration() time.Duration {
	return time.Duration(math.Round(float64(s) * float64(time.Second)))
}

// Event is one line of events.jsonl. Its text is already redacted.
type Event struct {
	At   Stamp `json:"at"`
	Kind Kind  `json:"kind"`

	Name   string   `json:"name,omitempty"`
	Phase  string   `json:"phase,omitempty"`
	Action string   `json:"action,omitempty"` // the task's module
	Hosts  []string `json:"hosts,omitempty"`

	Host    string `json:"host,omitempty"`
	Status  Status `json:"status,omitempty"`
	Item    string `json:"item,omitempty"`
	Message string `json:"message,omitempty"` // readable text, never a JSON blob
	Output  string `json:"output,omitempty"`  // the module's whole result as JSON, for diagnosis

	Attempt int     `json:"attempt,omitempty"` // attempts that have failed so far
	Retries int     `json:"retries,omitempty"`
	Delay   Seconds `json:"delay,omitempty"`

	Exit     int          `json:"exit,omitempty"`
	Findings finding.List `json:"findings,omitempty"`
	Run      *Run         `json:"run,omitempty"`
	End      *End         `json:"end,omitempty"`
}

package run

import (
	"context"
	"strings"
	"testing"

	"originate/internal/event"
	"originate/pinning/phase"
)

type silent struct{}

func (silent) Emit(event.Event)                         {}
func (silent) Log(string)                               {}
func (silent) Describe(string) string                   { return "" }
func (silent) Accept(context.Context, phase.Phase) bool { return true }

// A script stands in for ansible-playbook, whose statuses 2 and 4 each have two meanings.
func TestExitStatusIsReadWithWhatCameBefore(t *testing.T) {
	const prologue = `result() { echo "{\"kind\": \"result\", \"host\": \"a\", \"status\": \"$1\"}" >&3; }; say() { echo "$1" >&2; }; `
	for script, want := range map[string]string{
		"result failed; exit 2":                                      "",
		"result failed; result ok; say '[WARNING] aside'; exit 2":    "", // an always section
		"result unreachable; exit 4":                                 "",
		"say 'unrecognized arguments'; exit 2":                       "unrecognized arguments",
		"result failed; say 'ERROR! no action'; exit 4":              "ERROR! no action",
		"result unreachable; say 'ERROR! a dead worker'; exit 1":     "ERROR! a dead worker",
		"result failed; say 'ERROR! Unexpected Exception'; exit 250": "ERROR! Unexpected Exception",
	} {
		lock, err := Acquire(t.TempDir())
		if err != nil {
			t.Fatal(err)
		}
		ansible, err := NewAnsible(Command{Program: "/bin/sh", Args: []string{"-c", prologue + script}}, lock)
		if err != nil {
			t.Fatal(err)
		}
		got, err := ansible.Play(t.Context(), Step{}, silent{})
		if err != nil || got.Outcome != event.RunFailed || !strings.HasSuffix(got.Reason, want) || want == "" && got.Reason != "" {
			t.Errorf("%s: got %+v, %v", script, got, err)
		}
		ansible.Close()
		lock.Release()
	}
}

// Package progresstest makes up runs for the tests of the fold and the views.
package progresstest

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"testing"
	"time"

	"originate/internal/event"
	"originate/internal/progress"
	"originate/internal/run"
)

// Script is a run's events. Each step returns it, for chaining.
type Script struct {
	Events []event.Event
	Now    event.Stamp
}

// Install starts an install of 3.11 with a playbook under way.
func Install(hosts []string, phases ...event.Phase) *Script {
	s := &Script{Now: event.Stamp(time.Date(2027, 1, 2, 12, 0, 0, 0, time.UTC).UnixMilli())}
	s.Add(event.Event{Kind: event.RunStart, Run: &event.Run{Format: event.Format, Job: event.Install, Release: "3.11", Hosts: hosts, Phases: phases}})
	return s.Add(event.Event{Kind: event.PlaybookStart, Name: "deploy_cluster.yml"})
}

// Phase is an expected phase whose key is its title.
func Phase(title string, typical time.Duration) event.Phase {
	return event.Phase{Key: title, Title: title, Typical: event.Seconds(typical.Seconds())}
}

// Add appends an event at the present time.
func (s *Script) Add(e event.Event) *Script {
	e.At = s.Now
	s.Events = append(s.Events, e)
	return s
}

// Wait lets time pass.
func (s *Script) Wait(d time.Duration) *Script {
	s.Now += event.Stamp(d.Milliseconds())
	return s
}

// Start begins a phase, and in it a play on every host.
func (s *Script) Start(phase string) *Script {
	return s.Add(event.Event{Kind: event.PhaseStart, Phase: phase, Name: phase}).Play(s.Events[0].Run.Hosts...)
}

// Complete ends a phase.
func (s *Script) Complete(phase string) *Script {
	return s.Add(event.Event{Kind: event.PhaseEnd, Phase: phase})
}

// Pass goes through a whole phase.
func (s *Script) Pass(phase string, took time.Duration) *Script {
	return s.Start(phase).Wait(took).Complete(phase)
}

// Play begins a play.
func (s *Script) Play(hosts ...string) *Script {
	return s.Add(event.Event{Kind: event.Play, Name: "Configure hosts", Hosts: hosts})
}

// Task begins a task.
func (s *Script) Task(name, module string) *Script {
	return s.Add(event.Event{Kind: event.Task, Name: name, Action: module})
}

// Result ends the task on a host.
func (s *Script) Result(host string, status event.Status, message string) *Script {
	return s.Add(event.Event{Kind: event.Result, Host: host, Status: status, Message: message})
}

// Retry fails the first attempts of 60, five seconds apart, at the given interval.
func (s *Script) Retry(host string, attempts int, every time.Duration) *Script {
	for attempt := range attempts {
		s.Wait(every).Add(event.Event{Kind: event.Retry, Host: host, Attempt: attempt + 1, Retries: 60, Delay: 5})
	}
	return s
}

// Finish ends the playbook with an exit status, then the run.
func (s *Script) Finish(exit int, end event.End) *Script {
	s.Add(event.Event{Kind: event.PlaybookEnd, Name: "deploy_cluster.yml", Exit: exit})
	return s.Add(event.Event{Kind: event.RunEnd, End: &end})
}

// Fold returns the state at the present time.
func (s *Script) Fold(history progress.History) *progress.State {
	state := progress.New(history)
	for _, e := range s.Events {
		state.Apply(e)
	}
	state.Tick(s.Now)
	return state
}

// Bytes returns the script as events.jsonl.
func (s *Script) Bytes(t testing.TB) []byte {
	t.Helper()
	var b bytes.Buffer
	enc := json.NewEncoder(&b)
	for _, e := range s.Events {
		if err := enc.Encode(e); err != nil {
			t.Fatal(err)
		}
	}
	return b.Bytes()
}

// Save writes the script as a run of a cluster folder, with no supervisor.
func (s *Script) Save(t testing.TB, cluster, id string) run.Record {
	t.Helper()
	record := run.Record{Dir: filepath.Join(cluster, "runs", id)}
	if err := os.MkdirAll(record.Dir, 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(record.EventsPath(), s.Bytes(t), 0o600); err != nil {
		t.Fatal(err)
	}
	return record
}

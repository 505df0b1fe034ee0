package run

import (
	"bytes"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"sync"

	"originate/internal/event"
	"originate/internal/finding"
	"originate/internal/text"
)

const (
	// The reserve is disk space set aside at the start, so that a run can still
	// record how it ended when the disk fills.
	reserveFile = "reserve"
	reserveSize = 1 << 20
	// longestText bounds a module's message or output in one event.
	longestText = 256 << 10
)

// Journal is the only writer of a run's events.jsonl and ansible.log. It redacts both.
type Journal struct {
	redact  func(string) string
	reserve string

	mu       sync.Mutex
	events   spool
	log      spool
	diskFull bool
}

// OpenJournal continues the record that Launch began.
func OpenJournal(record Record, redact func(string) string) (*Journal, error) {
	j := &Journal{redact: redact, reserve: filepath.Join(record.Dir, reserveFile)}
	if err := errors.Join(j.events.open(record.EventsPath()), j.log.open(record.LogPath())); err != nil {
		return nil, err
	}
	// Without room for it the run goes ahead all the same.
	_ = os.WriteFile(j.reserve, make([]byte, reserveSize), 0o600)
	return j, nil
}

// Emit stamps, redacts and records an event, and returns it as recorded.
func (j *Journal) Emit(e event.Event) event.Event {
	e.Name, e.Item, e.Message, e.Output = j.clean(e.Name), j.clean(e.Item), j.clean(e.Message), j.clean(e.Output)
	e.Findings = j.cleanFindings(e.Findings)
	if e.End != nil {
		end := *e.End
		end.Reason, end.Findings = j.clean(end.Reason), j.cleanFindings(end.Findings)
		e.End = &end
	}

	j.mu.Lock()
	defer j.mu.Unlock()
	e.At = event.Now()
	j.events.add(encode(e))
	if j.events.flush() != nil {
		j.spendReserve()
	}
	return e
}

// Log records a line that Ansible printed.
func (j *Journal) Log(line string) {
	line = j.redact(text.Block(line))
	j.mu.Lock()
	defer j.mu.Unlock()
	j.log.add([]byte(line))
	// What room is left belongs to the events.
	if !j.diskFull {
		_ = j.log.flush()
	}
}

// Close writes out whatever had to wait.
func (j *Journal) Close() error {
	j.mu.Lock()
	defer j.mu.Unlock()
	_ = os.Remove(j.reserve)
	return errors.Join(j.events.close(), j.log.close())
}

func (j *Journal) spendReserve() {
	if j.diskFull {
		return
	}
	j.diskFull = true
	_ = os.Remove(j.reserve)
	j.events.add(encode(event.Event{At: event.Now(), Kind: event.Hint, Findings: finding.List{{
		ID: "run-disk-full", Severity: finding.Warning,
		Message: "The disk that holds the cluster folder is full.",
		Why:     "The run goes on, but its record may fall behind, and Ansible needs room for temporary files.",
		Fix:     "Free some space now.",
	}}}))
	_ = j.events.flush()
}

func (j *Journal) clean(s string) string {
	if s == "" {
		return s
	}
	// Cutting first could leave half a secret.
	if s = j.redact(s); len(s) > longestText {
		s = s[:longestText/2] + " [cut; see ansible.log] " + s[len(s)-longestText/2:]
	}
	return s
}

func (j *Journal) cleanFindings(findings finding.List) finding.List {
	var cleaned finding.List
	for _, f := range findings {
		evidence := f.Evidence
		f.Message, f.Why, f.Fix, f.Evidence = j.clean(f.Message), j.clean(f.Why), j.clean(f.Fix), nil
		for _, line := range evidence {
			f.Evidence = append(f.Evidence, j.clean(line))
		}
		cleaned = append(cleaned, f)
	}
	return cleaned
}

func encode(e event.Event) []byte {
	var line bytes.Buffer
	enc := json.NewEncoder(&line)
	enc.SetEscapeHTML(false)
	_ = enc.Encode(e) // an Event holds nothing that JSON cannot
	return line.Bytes()
}

package run

import (
	"bufio"
	"encoding/json"
	"io"

	"originate/internal/event"
)

// report is a line from the callback plugin: an event, and what the supervisor makes more of.
type report struct {
	event.Event
	File     string          `json:"file"`
	Result   json.RawMessage `json:"result"`
	Key      string          `json:"key"`
	Complete bool            `json:"complete"`
}

const checkpoint event.Kind = "checkpoint"

// feed follows the callback plugin through one playbook.
type feed struct {
	watcher Watcher
	phases  tracker
	// taskFailed is set once a host has failed a task, whatever it ran afterwards.
	taskFailed bool
}

// read returns false as soon as the watcher rejects a phase, and true at the end of the reports.
func (f *feed) read(plugin io.ReadWriter) bool {
	lines := bufio.NewReader(plugin)
	for {
		line, err := lines.ReadBytes('\n')
		if err != nil {
			return true
		}
		var r report
		if json.Unmarshal(line, &r) != nil {
			continue
		}
		if !f.handle(r) {
			return false
		}
		if r.Kind == checkpoint {
			_, _ = plugin.Write([]byte{'\n'})
		}
	}
}

func (f *feed) handle(r report) bool {
	switch r.Kind {
	case checkpoint:
		return f.phases.checkpoint(r.Key, r.Name, r.Complete)
	case event.Play:
		if !f.phases.play(r.Name, r.File) {
			return false
		}
	case event.Result:
		f.taskFailed = f.taskFailed || r.Status == event.Failed || r.Status == event.Unreachable
	}
	if r.Result != nil {
		r.Output = string(r.Result)
		r.Message = f.watcher.Describe(r.Output)
	}
	f.watcher.Emit(r.Event)
	return true
}

// Package diagnose explains why a run failed, from its events or from any log or pasted thread.
//
// Reading keeps only what could explain a failure, so its cost does not depend on the number of
// signatures (assets/signatures). They are matched against what was kept when findings are asked for.
package diagnose

import (
	"fmt"
	"slices"

	"originate/internal/event"
	"originate/internal/finding"
)

// Diagnoser folds a run into its failures. The zero value is ready; it is not safe for concurrent use.
type Diagnoser struct {
	file string // of the log being read
	line int

	phase, play, task string
	run               playbookRun
	failures          []*failure
	current           *failure // of the current task, if it failed anywhere
	ignoredWait       *failure // retries that ran out in this play, which upstream reports a few tasks later
	retrying          []string // hosts; "" where the log does not say which
	retried           bool

	recent excerpts // output in this play, such as the logs that upstream prints before it gives up
	notes  excerpts // warnings, versions and the installer's status
	loose  excerpts // text that is not Ansible's: other programs' logs, and prose
	idle   []string // plays that skipped every task

	local localPlaybook

	start *event.Run
	end   *event.End
	hints finding.List // of a wait that has not come to a good end
}

// Add takes the next event.
func (d *Diagnoser) Add(e event.Event) {
	switch e.Kind {
	case event.RunStart:
		if d.start = e.Run; e.Run != nil {
			d.notes.add(passage{text: fmt.Sprintf("ansible %s, python version = %s", e.Run.Ansible, e.Run.Python)})
		}
	case event.PhaseStart:
		d.phase = e.Name
	case event.PhaseEnd:
		d.phase = ""
	case event.Play:
		d.startPlay(e.Name)
	case event.Task:
		d.startTask(e.Name)
	case event.Retry:
		d.retry(e.Host)
	case event.Result:
		d.addResult(e.Status, passage{host: e.Host, line: d.line, text: e.Output, message: e.Message})
	case event.Hint:
		d.hints = e.Findings
	case event.RunEnd:
		d.ended(e.End)
	case event.PlaybookEnd:
		if e.Exit == 0 {
			d.forgive(func(*failure, passage) bool { return true })
			d.endRun()
		}
	}
}

func (d *Diagnoser) startPlay(name string) {
	d.endPlay()
	d.play = name
	d.run.enter(name, d.line)
	d.local.enter(name)
}

func (d *Diagnoser) endPlay() {
	if d.run.skipped && !d.run.acted && len(d.idle) < maxNames {
		d.idle = append(d.idle, d.play)
	}
	d.run.skipped, d.run.acted = false, false
	d.startTask("")
	d.play, d.recent, d.ignoredWait = "", excerpts{}, nil
}

func (d *Diagnoser) startTask(name string) {
	if len(d.failures) == 0 && d.ignoredWait == nil {
		d.hints = nil
	}
	d.task, d.current, d.retrying, d.retried = name, nil, nil, false
	d.run.tasks++
}

func (d *Diagnoser) retry(host string) {
	d.retried = true
	if len(d.retrying) < maxNames && !slices.Contains(d.retrying, host) {
		d.retrying = append(d.retrying, host)
	}
}

func (d *Diagnoser) addResult(status event.Status, result passage) {
	d.retrying = slices.DeleteFunc(d.retrying, func(host string) bool { return host == result.host || host == "" })
	d.local.ran = d.local.ran || d.play != "" && result.host == "localhost"
	if len(d.failures) > 0 && status != event.Skipped {
		d.goesOn(result.host)
	}
	switch status {
	case event.Failed, event.Unreachable:
		d.fail(result)
	case event.Ignored:
		d.fail(result)
		d.ignore()
	case event.Skipped:
		d.run.skipped = true
	default:
		d.run.acted = d.run.acted || d.task != "Gathering Facts"
		d.recent.add(result)
	}
}

// goesOn notes that a host has run a task. In a later play than it failed in, that proves it was
// rescued; in the same play it may only be running an always section.
func (d *Diagnoser) goesOn(host string) {
	d.forgive(func(f *failure, failed passage) bool {
		if failed.host != host || f == d.current || !f.unbroken || f.run != d.run.number {
			return false
		}
		f.wentOn = true
		if f.playNumber == d.run.playNumber {
			return false
		}
		d.run.rescued = true
		return true
	})
}

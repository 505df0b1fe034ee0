package diagnose

import (
	"cmp"
	"slices"
)

// What is kept of a log, however long it is.
const (
	maxFailures = 12
	maxNames    = 1000
)

// failure is a task that failed, with a result for each host or item.
type failure struct {
	phase, play, task string
	results           excerpts
	context           []passage // the output that led up to it
	stalled           bool      // it has not failed yet: the input ends while it retries
	wentOn            bool      // a failed host ran further tasks
	perhapsRescued    bool
	interrupted       bool

	run, playNumber int
	// unbroken says that only Ansible has spoken since. In a thread, what follows a failure
	// may be from another run or another person, and does not undo it.
	unbroken bool
}

// playbookRun is the state of one call of ansible-playbook. A log may hold many.
type playbookRun struct {
	number, playNumber int
	firstLine, tasks   int
	plays              []string
	rescued            bool // a failure was
	gaveUp             bool // Ansible has said so
	skipped, acted     bool // in the current play
}

func (r *playbookRun) enter(play string, line int) {
	r.playNumber++
	r.firstLine = cmp.Or(r.firstLine, line)
	if len(r.plays) < maxNames {
		r.plays = append(r.plays, play)
	}
}

// whole tells a run from a few lines that someone quoted of one.
func (r *playbookRun) whole() bool { return r.tasks >= 40 }

func (d *Diagnoser) newFailure() *failure {
	return &failure{
		phase: d.phase, play: d.play, task: d.task, context: slices.Clone(d.recent.passages),
		run: d.run.number, playNumber: d.run.playNumber, unbroken: true,
	}
}

func (d *Diagnoser) record(f *failure) {
	if len(d.failures) == maxFailures {
		// The first failure and the latest ones matter most.
		d.failures = slices.Delete(d.failures, 1, 2)
	}
	d.failures = append(d.failures, f)
}

func (d *Diagnoser) fail(result passage) {
	d.run.acted = true
	if d.current == nil {
		d.current = d.newFailure()
		d.record(d.current)
	}
	d.current.results.add(result)
}

// ignore turns the current task's failures into context. ignore_errors holds for all its hosts.
func (d *Diagnoser) ignore() {
	f := d.current
	if f == nil {
		return
	}
	for _, result := range f.results.passages {
		d.recent.add(result)
	}
	if d.retried {
		d.ignoredWait = f
	}
	d.failures = slices.DeleteFunc(d.failures, func(other *failure) bool { return other == f })
	d.current = nil
}

// forgive forgets the failed results that turned out not to end their host's run.
func (d *Diagnoser) forgive(harmless func(*failure, passage) bool) {
	d.failures = slices.DeleteFunc(d.failures, func(f *failure) bool {
		f.results.remove(func(result passage) bool { return harmless(f, result) })
		if len(f.results.passages) > 0 {
			return false
		}
		if f == d.current {
			d.current = nil
		}
		return true
	})
}

func (d *Diagnoser) failedInThisRun() bool {
	return slices.ContainsFunc(d.failures, func(f *failure) bool { return f.run == d.run.number })
}

// supersede forgets earlier runs' failures once this run has failed itself, or has got past them.
func (d *Diagnoser) supersede(finished bool) {
	failed := d.failedInThisRun()
	d.forgive(func(f *failure, _ passage) bool {
		passed := finished && (f.play == "" || slices.Contains(d.run.plays, f.play))
		return f.run < d.run.number && (f.unbroken || d.run.whole()) && (failed || passed)
	})
}

func (d *Diagnoser) endRun() {
	d.endPlay()
	d.supersede(true)
	if !d.failedInThisRun() {
		d.idle = nil
		if first := d.run.firstLine; first > 0 {
			d.loose.remove(func(p passage) bool { return p.line >= first })
		}
	}
	d.phase, d.run = "", playbookRun{number: d.run.number + 1}
}

// stall is the current task as a failure, if it is retrying.
func (d *Diagnoser) stall() *failure {
	if len(d.retrying) == 0 {
		return nil
	}
	f := d.newFailure()
	f.stalled = true
	for _, host := range d.retrying {
		f.results.add(passage{host: host, line: d.line})
	}
	return f
}

// open lists what has to be explained, as of now.
func (d *Diagnoser) open() []*failure {
	if len(d.failures) > 0 {
		return d.failures
	}
	if d.ignoredWait != nil && isWait(d.ignoredWait.task) {
		f := *d.ignoredWait
		f.context = d.recent.passages
		return []*failure{&f}
	}
	if f := d.stall(); f != nil {
		return []*failure{f}
	}
	return nil
}

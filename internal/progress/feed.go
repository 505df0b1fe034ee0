package progress

import (
	"errors"
	"io"

	"originate/internal/event"
)

// Feed yields a run's events as they happen, and always ends with a RunEnd.
type Feed interface {
	// Next returns io.EOF when there is nothing new for now.
	Next() (event.Event, error)
	// Now is the time in the run.
	Now() event.Stamp
}

// Drain calls visit for all that feed has now.
func Drain(feed Feed, visit func(event.Event)) error {
	for {
		e, err := feed.Next()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		visit(e)
	}
}

type tail struct {
	events      *event.Reader
	alive       func() bool
	job         event.Job
	last        event.Stamp
	dead, ended bool
}

// Tail follows events while their writer is alive. If it dies with no verdict, the run was interrupted.
func Tail(events io.Reader, alive func() bool) Feed {
	return &tail{events: event.NewReader(events), alive: alive}
}

func (t *tail) Now() event.Stamp { return event.Now() }

func (t *tail) Next() (event.Event, error) {
	if t.ended {
		return event.Event{}, io.EOF
	}
	e, err := t.events.Next()
	if errors.Is(err, io.EOF) && !t.dead && !t.alive() {
		t.dead = true
		e, err = t.events.Next() // it may have written its verdict just before it left
	}
	if errors.Is(err, io.EOF) && t.dead {
		e, err = event.Event{At: t.last, Kind: event.RunEnd, End: &event.End{
			Outcome:   event.Interrupted,
			Reason:    "The process that ran the playbooks is gone and left no verdict. It was killed, the machine restarted, or the disk is full.",
			Resumable: t.job == event.Install,
		}}, nil
	}
	if e.Kind == event.RunStart {
		t.job = e.Run.Job
	}
	t.last, t.ended = max(t.last, e.At), e.Kind == event.RunEnd
	return e, err
}

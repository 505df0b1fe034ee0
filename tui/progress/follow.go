// Package progress shows a run, full-screen or as plain lines, while it happens or afterwards.
//
// A view only reads the run's events. However it ends, the run goes on unless the user stopped it.
package progress

import (
	"context"
	"io"
	"os"
	"os/signal"
	"syscall"

	"charm.land/lipgloss/v2"

	"originate/internal/event"
	"originate/internal/fault"
	"originate/internal/progress"
	"originate/internal/run"
	"originate/tui"
)

// Ending is why a view closed.
type Ending string

// The endings. After Detached, the run may still be going.
const (
	Succeeded              = Ending(event.Succeeded)
	Failed                 = Ending(event.RunFailed)
	Stopped                = Ending(event.Stopped)
	Interrupted            = Ending(event.Interrupted)
	Detached        Ending = "detached"
	ResumeRequested Ending = "resume requested"
)

// Err is what a command returns for the ending, which the view has already explained.
func (e Ending) Err() error {
	switch e {
	case Succeeded, Detached:
		return nil
	case Stopped:
		return context.Canceled
	}
	return fault.ErrReported
}

// Options says how to show a run.
type Options struct {
	// Plain prints a line per change on standard output, in place of the full-screen view.
	Plain bool
	// OnlyNew leaves out the plain lines for what has happened so far.
	OnlyNew bool
}

// Follow shows a run until it ends or the user leaves, then prints a summary on standard output.
// When ctx ends, it returns Detached and ctx's error at once, and leaves the run to the caller.
func Follow(ctx context.Context, record run.Record, options Options) (Ending, error) {
	file, err := os.Open(record.EventsPath())
	if err != nil {
		return Detached, err
	}
	defer file.Close()
	return show(ctx, subject{
		feed:   progress.Tail(file, record.Alive),
		state:  progress.New(progress.Learn(record)),
		record: &record,
		stop:   record.Stop,
	}, options)
}

// Recording is a finished run to play again.
type Recording struct {
	Events  io.Reader
	History progress.History
	Label   string // stays on the screen, so that nobody takes it for a live run
	Speed   float64
}

// Replay plays a recording, whatever its outcome was.
func Replay(ctx context.Context, recording Recording, options Options) error {
	playback := progress.Play(recording.Events, recording.Speed)
	_, err := show(ctx, subject{
		feed:     playback,
		state:    progress.New(recording.History),
		playback: playback,
		label:    recording.Label,
	}, options)
	return err
}

// subject is what a view shows: a live run, with its record, or a playback.
type subject struct {
	feed  progress.Feed
	state *progress.State

	record   *run.Record
	stop     func() error
	stopping bool

	playback *progress.Playback
	label    string
}

func (s subject) ending() Ending {
	switch {
	case s.state.End != nil:
		return Ending(s.state.End.Outcome)
	case s.stopping:
		return Stopped
	}
	return Detached
}

func show(ctx context.Context, s subject, options Options) (Ending, error) {
	if options.Plain {
		err := followPlainly(ctx, s, lipgloss.Writer, options.OnlyNew)
		return s.ending(), err
	}
	if err := progress.Drain(s.feed, s.state.Apply); err != nil {
		return Detached, err
	}
	s.state.Tick(s.feed.Now())

	// Left to itself, a hang-up would end the process with the terminal still raw.
	ctx, release := signal.NotifyContext(ctx, syscall.SIGHUP)
	defer release()
	m := newModel(s)
	_, err := tui.Run(ctx, m)
	if m.resume {
		return ResumeRequested, nil
	}
	_ = printLines(lipgloss.Writer, m.summary(m.innerWidth())) // the terminal may be gone
	switch {
	case ctx.Err() != nil:
		err = ctx.Err()
	case err == nil:
		err = m.err
	}
	return m.ending(), err
}

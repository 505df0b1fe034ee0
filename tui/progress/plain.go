package progress

import (
	"context"
	"fmt"
	"io"
	"math"
	"time"

	"originate/internal/event"
	"originate/internal/progress"
	"originate/internal/text"
	"originate/tui/theme"
)

const (
	retryEvery   = 30 * time.Second
	silenceEvery = 2 * time.Minute
	unwrapped    = math.MaxInt32
)

// narrator turns changes of state into lines.
type narrator struct {
	state  *progress.State
	lines  []string
	ticked event.Stamp

	nextRetry   time.Duration // elapsed time before which no retry is told
	nextSilence time.Duration // length of silence before which it is not told again
	told        map[string]bool
	failures    int // told in this task
}

func followPlainly(ctx context.Context, s subject, out io.Writer, onlyNew bool) error {
	n := &narrator{state: s.state, told: map[string]bool{}}
	if s.playback != nil {
		n.lines = []string{text.Line(s.label)}
	}
	poll := time.NewTicker(s.interval())
	defer poll.Stop()
	for {
		if err := progress.Drain(s.feed, n.take); err != nil {
			return err
		}
		n.tick(s.feed.Now())
		if onlyNew {
			n.lines, onlyNew = nil, false
		}
		if s.state.End != nil {
			return printLines(out, append(append(n.lines, ""), s.result(unwrapped)...))
		}
		if len(n.lines) > 0 {
			if err := printLines(out, n.lines); err != nil {
				return err
			}
			n.lines = nil
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-poll.C:
		}
	}
}

func (n *narrator) say(format string, args ...any) {
	n.lines = append(n.lines, fmt.Sprintf("[%7s] ", text.Clock(n.state.Elapsed()))+fmt.Sprintf(format, args...))
}

func (n *narrator) tick(now event.Stamp) {
	n.ticked = now
	n.state.Tick(now)
	switch silence, ok := n.state.Silence(); {
	case !ok:
		n.nextSilence = 0
	case silence.For >= n.nextSilence:
		n.nextSilence = silence.For + silenceEvery
		n.say("%s%s", n.inTask(), describeSilence(silence))
	}
}

func (n *narrator) inTask() string {
	if n.state.Task.Name == "" {
		return ""
	}
	return n.state.Task.Name + ": "
}

func (n *narrator) take(e event.Event) {
	s := n.state
	// Silences are told also when their events are read afterwards.
	if e.At.Time().Sub(n.ticked.Time()) >= time.Second {
		n.tick(e.At)
	}
	s.Apply(e)
	switch e.Kind {
	case event.RunStart:
		n.say("%s, in %s", title(s.Run, wordingOf(s.Run).doing), text.Count(len(s.Phases), "phase"))
	case event.PlaybookStart:
		n.say("playbook %s", text.Line(e.Name))
	case event.PhaseStart, event.PhaseEnd:
		n.tellPhase(e.Phase)
	case event.Task:
		n.nextRetry, n.nextSilence, n.failures = 0, 0, 0
		clear(n.told)
	case event.Result:
		n.tellFailure(e)
	case event.Retry:
		n.tellRetries()
	case event.Hint:
		n.tellHints()
	}
}

func (n *narrator) tellPhase(key string) {
	for _, p := range n.state.Phases {
		switch {
		case p.Key != key:
		case p.State == progress.Running:
			n.say("%s: started (%d%%%s)", p.Title, percent(n.state), prefixed(", ", outlook(n.state)))
		default:
			n.say("%s: done in %s", p.Title, text.Clock(n.state.Took(p)))
		}
	}
}

func prefixed(prefix, s string) string {
	if s == "" {
		return ""
	}
	return prefix + s
}

func (n *narrator) tellFailure(e event.Event) {
	const longest = 300
	if e.Status != event.Failed && e.Status != event.Unreachable {
		return
	}
	switch n.failures++; {
	case n.failures <= mostFailures:
		n.say("%s%s on %s%s", n.inTask(), e.Status, text.Line(e.Host), prefixed(": ", theme.Cut(text.Line(e.Message), longest)))
	case n.failures == mostFailures+1:
		n.say("%smore failures are in ansible.log", n.inTask())
	}
}

func (n *narrator) tellRetries() {
	if n.state.Elapsed() < n.nextRetry {
		return
	}
	retries := n.state.Retries()
	if len(retries) == 0 {
		return
	}
	n.nextRetry = n.state.Elapsed() + retryEvery
	hosts := make([]string, len(retries))
	for i, r := range retries {
		hosts[i] = r.Host
	}
	n.say("%s%s%s: %s", n.inTask(), someOf(hosts), forItem(retries[0].Item), retries[0])
}

func (n *narrator) tellHints() {
	for _, hint := range n.state.Hints {
		if key := hint.ID + " " + hint.Host; !n.told[key] {
			n.told[key] = true
			n.say("%s:", hintLabel(n.state))
			n.lines = append(n.lines, splitLines(hint.Render(0))...)
		}
	}
}

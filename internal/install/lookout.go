package install

import (
	"context"
	"strings"
	"time"

	"originate/internal/diagnose"
	"originate/internal/event"
	"originate/internal/finding"
)

const (
	// A healthy cluster needs a few retries too.
	firstLookAfter = 15 * time.Second
	lookEvery      = 45 * time.Second
)

// watchWaits looks at the hosts during the playbooks' long waits, and says what it sees
// while the retries still count.
func (s *supervisor) watchWaits(ctx context.Context) {
	ticks := time.NewTicker(time.Second)
	defer ticks.Stop()
	watched, due := -1, time.Time{}
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticks.C:
		}
		s.mu.Lock()
		waiting, task := s.diagnoser.Waiting(), s.tasks
		s.mu.Unlock()
		switch {
		case !waiting:
		case task != watched:
			watched, due = task, time.Now().Add(firstLookAfter)
		case time.Now().After(due):
			s.hint(s.look(ctx), task)
			due = time.Now().Add(lookEvery)
		}
	}
}

func (s *supervisor) look(ctx context.Context) diagnose.Known {
	s.mu.Lock()
	suspects := s.diagnoser.Suspects()
	s.mu.Unlock()
	known := diagnose.Known{Inventory: s.cluster.Inventory}
	if len(suspects) > 0 && verifies(s.Run.Job) {
		known.Looks = diagnose.Look(ctx, s.cluster.Inventory, suspects, s.BecomePassword)
	}
	return known
}

func (s *supervisor) hint(known diagnose.Known, task int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	// The wait may have ended during the look.
	if hints := s.diagnoser.Hints(known); task == s.tasks && len(hints) > 0 {
		s.Journal.Emit(event.Event{Kind: event.Hint, Findings: hints})
	}
}

// explain ranks the causes of a failure. complaint is what Ansible said where no task failed.
func (s *supervisor) explain(ctx context.Context, complaint string) finding.List {
	if complaint != "" {
		_, _ = s.diagnoser.ReadLog("", strings.NewReader(complaint))
	}
	return s.diagnoser.Findings(s.look(ctx))
}

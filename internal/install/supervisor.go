package install

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"sync"

	"originate/internal/diagnose"
	"originate/internal/event"
	"originate/internal/finding"
	"originate/internal/run"
	"originate/internal/workspace"
	"originate/inventory"
	"originate/inventory/openshift"
	"originate/inventory/secret"
	"originate/pinning"
)

// supervisor carries out one run. It is the run.Watcher of each playbook.
type supervisor struct {
	orders
	*run.Journal
	folder  *workspace.Folder
	cluster *openshift.Cluster

	// mu guards what the lookout shares with the goroutine that feeds events.
	mu        sync.Mutex
	diagnoser diagnose.Diagnoser
	tasks     int
	// rejections are the reasons why a phase was not accepted.
	rejections finding.List
}

// Supervise runs the playbooks of a run that a Session launched, until they end or ctx does.
func Supervise(ctx context.Context, record run.Record, from io.Reader) error {
	lock := run.Inherit(record)
	s := &supervisor{}
	if err := json.NewDecoder(from).Decode(&s.orders); err != nil {
		return fmt.Errorf("read the orders: %w", err)
	}
	if err := s.open(record); err != nil {
		return err
	}
	s.diagnoser.Add(event.Event{Kind: event.RunStart, Run: &s.Run})

	end, err := s.work(ctx, lock)
	if err != nil {
		end = event.End{Outcome: event.RunFailed, Reason: err.Error()}
	}
	end.Resumable = end.Outcome != event.Succeeded && s.Run.Job == event.Install && s.rejections == nil
	// Whoever sees the end may start the next run at once.
	lock.Release()
	s.Emit(event.Event{Kind: event.RunEnd, End: &end})
	return s.Close()
}

func (s *supervisor) open(record run.Record) (err error) {
	if s.folder, err = workspace.Open(record.Cluster()); err != nil {
		return err
	}
	inv, err := s.folder.Load()
	if err != nil {
		return err
	}
	release, err := pinning.Lookup(s.Run.Release)
	if err != nil {
		return err
	}
	s.cluster = openshift.Read(inv, release)
	others := []string{s.BecomePassword}
	if s.AlsoRedact != "" {
		other, err := inventory.Load(s.AlsoRedact)
		if err != nil {
			return err
		}
		others = append(others, secret.Values(other)...)
	}
	s.Journal, err = run.OpenJournal(record, secret.For(inv, others...).Redact)
	return err
}

func (s *supervisor) work(ctx context.Context, lock *run.Lock) (event.End, error) {
	result, err := s.play(ctx, lock)
	end := event.End{Outcome: result.Outcome, Reason: result.Reason}
	switch {
	case err != nil:
	case s.rejections != nil:
		end.Reason = "A phase reported that it was complete without doing its work, so the run was stopped there."
		end.Findings = s.rejections
	case result.Outcome == event.RunFailed:
		end.Findings = s.explain(ctx, result.Reason)
	case result.Outcome == event.Succeeded && verifies(s.Run.Job):
		return s.finish(ctx)
	}
	return end, err
}

func (s *supervisor) play(ctx context.Context, lock *run.Lock) (run.Result, error) {
	ansible, err := run.NewAnsible(s.Command, lock)
	if err != nil {
		return run.Result{}, err
	}
	defer ansible.Close()

	var lookout sync.WaitGroup
	defer lookout.Wait()
	watching, stop := context.WithCancel(ctx)
	defer stop()
	lookout.Go(func() { s.watchWaits(watching) })

	for _, step := range s.Steps {
		result, err := ansible.Play(ctx, step, s)
		if errors.Is(err, context.Canceled) {
			return run.Result{Outcome: event.Stopped}, nil
		}
		if err != nil || result.Outcome != event.Succeeded {
			return result, err
		}
	}
	return run.Result{Outcome: event.Succeeded}, nil
}

// Emit records an event, and keeps the diagnosis up to date with it.
func (s *supervisor) Emit(e event.Event) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if e.Kind == event.Task {
		s.tasks++
	}
	s.diagnoser.Add(s.Journal.Emit(e))
}

// Describe words a module's result.
func (*supervisor) Describe(resultJSON string) string { return diagnose.Message(resultJSON) }

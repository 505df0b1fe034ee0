package install

import (
	"path/filepath"
	"slices"

	"originate/internal/event"
	"originate/internal/progress"
	"originate/internal/run"
	"originate/pinning/phase"
)

// attempt is an earlier install whose work is still on the hosts.
type attempt struct {
	id string
	*progress.State
}

// lastAttempt finds the newest install since the last uninstall; its State is nil if there is none.
func (s *Session) lastAttempt() (*attempt, error) {
	records, err := run.List(s.folder.Dir)
	if err != nil {
		return nil, err
	}
	for _, record := range slices.Backward(records) {
		state, err := progress.Load(record)
		switch {
		case err != nil:
			return nil, err
		case state.Run.Job == event.Install:
			return &attempt{record.ID(), state}, nil
		case state.Run.Job == event.Uninstall && state.Succeeded():
			return &attempt{}, nil
		}
	}
	return &attempt{}, nil
}

func (a *attempt) completed(key string) bool {
	return slices.ContainsFunc(a.Phases, func(p progress.Phase) bool {
		return p.Key == key && (p.State == progress.Done || p.State == progress.DoneEarlier)
	})
}

// installedSomething reports whether OpenShift itself has reached the hosts. That begins after the health check.
func (a *attempt) installedSomething() bool { return a.State != nil && a.completed("health") }

// obstacle says why nothing can be built on what the attempt left, and is empty if it can.
func (s *Session) obstacle(a *attempt) string {
	if !a.installedSomething() {
		return ""
	}
	if now := versionValues(s.cluster); now != a.Run.Versions {
		return "run " + a.id + " put " + a.Run.Versions + " on the hosts, and the inventory now asks for " + now
	}
	if _, bad := s.cluster.Release.Refuses(a.Run.Ansible, ""); bad {
		return "run " + a.id + " used Ansible " + a.Run.Ansible + ", which leaves these playbooks' work half done"
	}
	return ""
}

// skipDone cuts what the attempt completed out of an install's orders.
func (s *Session) skipDone(a *attempt) func(run.Draft, *orders) error {
	return func(draft run.Draft, o *orders) error {
		o.Run.Resumes = a.id
		pending := func(p phase.Phase) bool { return !a.completed(p.Key) }
		for len(o.Steps) > 0 && !slices.ContainsFunc(o.Steps[0].Phases, pending) {
			o.markDone(o.Steps[0].Phases)
			o.Steps = o.Steps[1:]
		}
		// The prerequisites take a minute, and run again whole.
		if len(o.Steps) != 1 {
			return nil
		}
		deploy := &o.Steps[0]
		failed := slices.IndexFunc(deploy.Phases, pending)
		if failed < 2 {
			return nil
		}
		path, err := draft.AddRemainder(s.playbooks.Path, s.cluster.Release.Entry.Deploy, deploy.Phases[failed-1].Checkpoint)
		if path == "" {
			return err
		}
		// Initialization, the first, runs again: the later phases need its groups and facts.
		o.markDone(deploy.Phases[1:failed])
		*deploy = run.Step{Name: filepath.Base(path), Path: path, Phases: slices.Delete(deploy.Phases, 1, failed)}
		return nil
	}
}

func (o *orders) markDone(phases []phase.Phase) {
	for i, expected := range o.Run.Phases {
		if slices.ContainsFunc(phases, func(p phase.Phase) bool { return p.Key == expected.Key }) {
			o.Run.Phases[i].Done = true
		}
	}
}

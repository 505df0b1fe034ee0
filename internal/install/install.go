package install

import (
	"context"

	"originate/internal/event"
	"originate/internal/fault"
	"originate/internal/run"
	"originate/inventory/openshift"
	"originate/pinning"
)

// Install checks the inventory, this machine and the hosts, and then starts the playbooks.
// With resume, it leaves out what the last install completed.
func (s *Session) Install(ctx context.Context, resume bool) (run.Record, error) {
	if err := s.checkInventory(); err != nil {
		return run.Record{}, err
	}
	// The playbooks would set up only these, and leave every other node out.
	if joining := s.cluster.With(openshift.NewNode); len(joining) > 0 {
		return run.Record{}, fault.Failed("[new_nodes] lists %s, and an install would pass over all other nodes", listHosts(joining)).
			Hint("Add them to the running cluster with 'originate scale %s', or move them to [nodes].", s.dirArg())
	}
	earlier, err := s.lastAttempt()
	if err != nil {
		return run.Record{}, err
	}
	if resume {
		if resume, err = s.canResume(ctx, earlier); err != nil {
			return run.Record{}, err
		}
	}
	if err := s.pin(ctx, false); err != nil {
		return run.Record{}, err
	}
	if err := s.readyHosts(ctx, s.purposeAfter(earlier)); err != nil {
		return run.Record{}, err
	}

	entry, phases := s.cluster.Release.Entry, s.phases()
	var steps []run.Step
	if entry.Prerequisites != "" {
		steps = append(steps, s.upstream(entry.Prerequisites, phases.Prerequisites()))
	}
	o := s.newOrders(event.Install, s.cluster.Hosts(), append(steps, s.upstream(entry.Deploy, phases.Deploy()))...)
	if err := s.speedUp(ctx, &o); err != nil {
		return run.Record{}, err
	}
	// Preflight may have changed the inventory, so this is asked last.
	if resume && o.Run.Inputs == earlier.Run.Inputs {
		s.Console.Say("Resuming run %s.", earlier.id)
		return s.launch(o, s.skipDone(earlier))
	}
	if resume {
		s.Console.Say("The inventory has changed since run %s, so the install starts again from the beginning.", earlier.id)
	}
	return s.launch(o)
}

// canResume is false, with no error, once the hosts have been cleared for a clean install.
func (s *Session) canResume(ctx context.Context, earlier *attempt) (bool, error) {
	switch {
	case earlier.State == nil:
		return false, fault.Usage("%s has no install to resume", s.folder.Dir).Hint("Start one with 'originate install %s'.", s.dirArg())
	case earlier.Succeeded():
		return false, fault.Usage("run %s succeeded, so there is nothing to resume", earlier.id).
			Hint("To apply changes to the inventory, run 'originate install %s'.", s.dirArg())
	}
	if s.Fast && earlier.Run.Fast {
		s.Fast = false
		s.Console.Say("Run %s failed with --fast, so this one goes without.", earlier.id)
	}
	obstacle := s.obstacle(earlier)
	if obstacle == "" {
		return true, nil
	}
	refusal := fault.Failed("resuming would not work: %s", obstacle).
		Hint("Run 'originate uninstall %s', then 'originate install %[1]s'.", s.dirArg())
	if !s.Console.Confirm(ctx, "Resuming would not work: "+obstacle+".\nUninstall, and then install afresh?") {
		return false, refusal
	}
	record, err := s.Uninstall(ctx, "")
	if err == nil {
		err = s.Console.Follow(ctx, record)
	}
	*earlier = attempt{}
	return false, err
}

func (s *Session) speedUp(ctx context.Context, o *orders) error {
	if !s.Fast {
		return nil
	}
	if usable := pinning.Mitogen().Ansible; !usable.Has(s.ansible.Ansible) {
		s.Console.Say("--fast needs Ansible %s, so this run with %s goes without.", usable, s.ansible.Ansible)
		return nil
	}
	mitogen, err := s.Cache.Mitogen(ctx)
	if err != nil {
		return err
	}
	o.Run.Fast, o.Command.Mitogen = true, mitogen.Path
	return nil
}

package install

import (
	"cmp"
	"context"
	"os"

	"go.yaml.in/yaml/v3"

	"originate/internal/event"
	"originate/internal/fault"
	"originate/internal/preflight"
	"originate/internal/run"
	"originate/internal/workspace"
	"originate/pinning/phase"
)

// Prepare mends what preflight finds on the hosts, after showing the plan, and looks again.
func (s *Session) Prepare(ctx context.Context) error {
	if err := s.checkInventory(); err != nil {
		return err
	}
	earlier, err := s.lastAttempt()
	if err != nil {
		return err
	}
	if err := s.pin(ctx, true); err != nil {
		return err
	}
	return s.readyHosts(ctx, s.purposeAfter(earlier))
}

// purposeAfter lets preflight expect this cluster on the hosts, if an earlier run put it there.
func (s *Session) purposeAfter(earlier *attempt) preflight.Purpose {
	if earlier.installedSomething() && s.obstacle(earlier) == "" {
		return preflight.Continue
	}
	return preflight.Install
}

// readyHosts examines the hosts, mends what it can with the user's consent, and refuses if errors remain.
func (s *Session) readyHosts(ctx context.Context, purpose preflight.Purpose) error {
	if s.SkipPreflight {
		return nil
	}
	report, err := s.examine(ctx, purpose)
	if err != nil {
		return err
	}
	if len(report.Plan)+len(report.Offer) > 0 {
		if err := s.mend(ctx, report); err != nil {
			return err
		}
		if report, err = s.examine(ctx, purpose); err != nil {
			return err
		}
	}
	if err := s.judge(preflight.Merged(report.Findings), "the hosts have", "Mend them, and give the same command again."); err != nil {
		return err
	}
	s.Console.Say("Hosts: ready.")
	return nil
}

func (s *Session) mend(ctx context.Context, report *preflight.Report) error {
	s.Console.Show(preflight.Merged(report.Findings))
	plan := report.Plan.Harmless()
	if len(plan) > 0 {
		s.Console.Say("To prepare the hosts, originate will:\n%s", indent(plan.String()))
	}
	if len(report.Offer) > 0 {
		s.Console.Say("To fit the cluster to these small hosts, it will write into %s:\n%s", s.folder.Inventory, indent(report.Offer.String()))
	}
	if len(plan)+len(report.Offer) > 0 && !s.agree(ctx, "Go ahead?") {
		if !report.Findings.HasErrors() {
			return ctx.Err()
		}
		return s.declined(ctx, "preparing the hosts", "--yes")
	}
	for _, step := range report.Plan {
		if step.Destructive && s.Console.Confirm(ctx, "On "+step.Host+", "+step.Does+"? This cannot be undone.") {
			plan = append(plan, step)
		}
	}
	if err := s.acceptOffer(report.Offer); err != nil || len(plan) == 0 || ctx.Err() != nil {
		return cmp.Or(err, ctx.Err())
	}
	return s.carryOut(ctx, plan)
}

func (s *Session) acceptOffer(offer preflight.Offer) error {
	if len(offer) == 0 {
		return nil
	}
	if err := offer.Apply(s.folder.Inventory); err != nil {
		return err
	}
	return s.reload()
}

func (s *Session) carryOut(ctx context.Context, plan preflight.Plan) error {
	phases, err := playsOf(s.folder.Path(workspace.PrepareFile))
	if err != nil {
		return err
	}
	o := s.newOrders(event.Prepare, s.cluster.Hosts(), run.Step{Name: workspace.PrepareFile, Path: workspace.PrepareFile, Phases: phases})
	record, err := s.launch(o, func(draft run.Draft, o *orders) error {
		path, err := draft.Add("steps.json", plan.Variables())
		o.pass("-e", "@"+path)
		return err
	})
	if err != nil {
		return err
	}
	return s.Console.Follow(ctx, record)
}

// playsOf makes a phase of each named play.
func playsOf(playbook string) ([]phase.Phase, error) {
	const typicalPlay = 20
	var plays []struct{ Name string }
	content, err := os.ReadFile(playbook)
	if err == nil {
		err = yaml.Unmarshal(content, &plays)
	}
	if err != nil {
		return nil, fault.Failed("cannot read %s: %w", playbook, err).Hint("Mend it, or delete it to have it written again.")
	}
	var phases []phase.Phase
	for _, play := range plays {
		if play.Name != "" {
			phases = append(phases, phase.Phase{Key: play.Name, Title: play.Name, StartsAt: play.Name, Typical: typicalPlay})
		}
	}
	return phases, nil
}

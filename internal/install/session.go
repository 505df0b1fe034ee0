// Package install holds the sequences that change hosts, and the supervisor that carries them out.
package install

import (
	"context"
	"os/exec"
	"slices"
	"strings"
	"time"

	"originate/internal/control"
	"originate/internal/fault"
	"originate/internal/finding"
	"originate/internal/preflight"
	"originate/internal/run"
	"originate/internal/workspace"
	"originate/inventory/check"
	"originate/inventory/openshift"
	"originate/pinning"
	"originate/pinning/toolchain"
)

// Options are the user's choices for a sequence.
type Options struct {
	// Yes answers every question but those about destroying something.
	Yes           bool
	SkipPreflight bool
	Fast          bool
	// Timeout is how long preflight gives one host.
	Timeout time.Duration
	// Ignore lists the ids of findings that must not stop the sequence.
	Ignore []string
	// AnsiblePlaybook replaces the pinned Ansible. It must pass the same gate.
	AnsiblePlaybook string
	// Playbooks is a source of openshift-ansible, which the folder then remembers.
	Playbooks string
	// Args go to ansible-playbook.
	Args []string
}

// Console is how a sequence talks to its user.
type Console interface {
	Say(format string, args ...any)
	Show(finding.List)
	// CanAsk is false without a terminal, where every answer is no or empty.
	CanAsk() bool
	Confirm(ctx context.Context, question string) bool
	Ask(ctx context.Context, question string) string
	AskSecret(ctx context.Context, question string) (string, error)
	// Lend gives the terminal to a program, such as ssh-copy-id.
	Lend(ctx context.Context, argv []string) error
	// Preflight is preflight.Run, shown as it happens.
	Preflight(context.Context, *openshift.Cluster, preflight.Options) (*preflight.Report, error)
	// Follow shows a run to its end, and returns an error unless it succeeded.
	Follow(ctx context.Context, record run.Record) error
}

// Session is a cluster folder that this process alone may start runs in.
type Session struct {
	Options
	Console Console
	Cache   *toolchain.Cache
	// Supervisor returns the command that calls Supervise for a run's folder.
	Supervisor func(runDir string) (*exec.Cmd, error)

	folder  *workspace.Folder
	lock    *run.Lock
	cluster *openshift.Cluster

	ansible        *toolchain.Environment
	playbooks      *toolchain.Checkout
	becomePassword string
}

// Open reads and locks the cluster folder. The caller must Close the session.
func (s *Session) Open(dir string) (err error) {
	if s.folder, err = workspace.Open(dir); err != nil {
		return err
	}
	if err := s.reload(); err != nil {
		return err
	}
	s.lock, err = run.Acquire(s.folder.Dir)
	return err
}

// Close lets go of the folder. A run that was started goes on.
func (s *Session) Close() { s.lock.Release() }

func (s *Session) reload() error {
	inv, err := s.folder.Load()
	if err != nil {
		return err
	}
	var release *pinning.Release
	if s.cluster != nil && s.cluster.Basis == openshift.Given {
		release = s.cluster.Release
	}
	s.cluster = openshift.Read(inv, release)
	return nil
}

// settleRelease is for a sequence that does without checkInventory, and must still not guess the release.
func (s *Session) settleRelease() (*pinning.Release, error) {
	release, err := control.ReleaseOf(s.folder, s.cluster)
	if err != nil {
		return nil, err
	}
	s.cluster = openshift.Read(s.cluster.Inventory, release)
	return release, nil
}

// checkInventory stops the sequence at a mistake that can be seen offline.
func (s *Session) checkInventory() error {
	release, unstated := control.ReleaseOf(s.folder, s.cluster)
	report := check.Run(s.cluster.Inventory, check.Options{Release: release, Ignore: s.Ignore, Installing: true})
	if err := s.judge(report.Findings(), "the inventory has", "'originate check --fix "+s.dirArg()+"' mends those with one right answer."); err != nil {
		return err
	}
	if unstated != nil {
		return unstated
	}
	s.cluster = report.Cluster
	s.Console.Say("Inventory: OpenShift %s on %s.", release.Name, countHosts(s.cluster.Hosts()))
	return nil
}

// pin finds or builds Ansible, and unless only that is wanted the playbooks, and puts them through the gate.
func (s *Session) pin(ctx context.Context, ansibleOnly bool) error {
	setup := control.Of(s.folder, s.cluster)
	options := control.PinOptions{AnsiblePlaybook: s.AnsiblePlaybook, Playbooks: s.Playbooks, AnsibleOnly: ansibleOnly}
	if err := setup.Pin(ctx, s.Cache, options); err != nil {
		return err
	}
	s.ansible, s.playbooks = setup.Gate.Environment, setup.Gate.Checkout
	s.Console.Say("Ansible: %s.", s.ansible)
	findings := setup.Gate.Check()
	if !ansibleOnly {
		s.Console.Say("Playbooks: %s.", s.playbooks)
		findings = append(findings, s.Cache.CheckClone(ctx, s.cluster.Release, setup.Source)...)
	}
	if err := s.judge(findings, "this machine has", "No host was touched."); err != nil {
		return err
	}
	return s.settleArguments(ctx)
}

// judge shows findings, and turns the errors among them that are not ignored into a refusal.
func (s *Session) judge(findings finding.List, subject, hint string) error {
	findings = slices.DeleteFunc(slices.Clone(findings), func(f finding.Finding) bool { return slices.Contains(s.Ignore, f.ID) })
	s.Console.Show(findings)
	errs := findings.With(finding.Error)
	if len(errs) == 0 {
		return nil
	}
	return fault.Failed("%s %s, so no playbook was started", subject, errs.Summary()).
		Hint("%s", strings.TrimSpace(hint+" To go on in spite of one, add --ignore "+errs[0].ID+"."))
}

// agree asks a question that --yes answers.
func (s *Session) agree(ctx context.Context, question string) bool {
	return s.Yes || s.Console.Confirm(ctx, question)
}

// declined is the error for a question that was not answered with yes.
func (s *Session) declined(ctx context.Context, what, flag string) error {
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case s.Console.CanAsk():
		return fault.Failed("%s was declined", what)
	}
	return fault.Usage("%s needs your consent, and there is no terminal to ask on", what).Hint("Run the command again with %s.", flag)
}

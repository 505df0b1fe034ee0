package install

import (
	"context"

	"originate/internal/event"
	"originate/internal/fault"
	"originate/internal/preflight"
	"originate/internal/run"
	"originate/inventory/openshift"
)

// Scale adds hosts to an installed cluster: the given ones, and those already in [new_nodes].
func (s *Session) Scale(ctx context.Context, additions Additions) (run.Record, error) {
	if err := s.listNewHosts(additions); err != nil {
		return run.Record{}, err
	}
	if err := s.checkInventory(); err != nil {
		return run.Record{}, err
	}
	joining := s.cluster.With(openshift.NewNode)
	if len(joining) == 0 {
		return run.Record{}, fault.Usage("there are no hosts to add").
			Hint("Name them with --node, --infra or --master, or list them in [new_nodes] of %s.", s.folder.Inventory)
	}
	if err := s.pin(ctx, false); err != nil {
		return run.Record{}, err
	}
	if err := s.readyHosts(ctx, preflight.Scale); err != nil {
		return run.Record{}, err
	}
	if err := s.matchInstalledVersion(ctx); err != nil {
		return run.Record{}, err
	}
	playbook := s.cluster.Release.Entry.ScaleNodes
	if len(s.cluster.With(openshift.NewMaster)) > 0 {
		playbook = s.cluster.Release.Entry.ScaleMasters
	}
	s.Console.Say("Adding %s.", listHosts(joining))
	o := s.newOrders(event.Scale, s.cluster.Hosts(), s.upstream(playbook, s.phases().Scale()))
	if err := s.speedUp(ctx, &o); err != nil {
		return run.Record{}, err
	}
	return s.launch(o)
}

// matchInstalledVersion refuses an inventory whose version values would put other software on
// the new hosts than the old ones run. The playbooks use such values as given.
func (s *Session) matchInstalledVersion(ctx context.Context) error {
	h, err := askHealth(ctx, connect(s.cluster.FirstMaster(), s.becomePassword))
	if err != nil {
		return fault.Failed("cannot ask %s about the cluster: %w", s.cluster.FirstMaster().Name, err)
	}
	if !h.answers() {
		return s.judge(h.unready(0), "the installed cluster has", "Hosts can only join a cluster that is up; 'originate install "+s.dirArg()+"' installs one.")
	}
	mismatch := h.otherVersions(s.cluster.Release)
	installed, err := s.lastAttempt()
	if err != nil {
		return err
	}
	if now := versionValues(s.cluster); installed.installedSomething() && installed.Run.Versions != now {
		mismatch = append(mismatch, found(wrongVersion, "", "The cluster was installed as "+installed.Run.Versions+", and the inventory now says "+now+".", "", ""))
	}
	for i := range mismatch {
		mismatch[i].Fix = "Set openshift_release, openshift_pkg_version and openshift_image_tag to what the cluster runs."
	}
	return s.judge(mismatch, "the versions have", "New hosts must get the versions of the installed cluster.")
}

package install

import (
	"context"
	"path/filepath"

	"al.essio.dev/pkg/shellescape"

	"originate/internal/event"
	"originate/internal/fault"
	"originate/internal/preflight"
	"originate/internal/run"
	"originate/inventory/openshift"
	"originate/pinning/phase"
)

// Uninstall removes the cluster from its hosts, once its name has been typed here or given as confirmed.
// Only a file that Ansible cannot read stops it: a broken inventory may be why the cluster must go.
func (s *Session) Uninstall(ctx context.Context, confirmed string) (run.Record, error) {
	if s.cluster.Inventory.Refused() {
		if err := s.checkInventory(); err != nil {
			return run.Record{}, err
		}
	}
	release, err := s.settleRelease()
	if err != nil {
		return run.Record{}, err
	}
	// The playbook goes by this group, whatever the roles are.
	hosts := s.cluster.Inventory.Group(openshift.ClusterGroup).Hosts()
	for _, host := range s.cluster.Hosts() {
		if !host.In(openshift.ClusterGroup) {
			hosts = append(hosts[:len(hosts):len(hosts)], host)
		}
	}
	s.Console.Say("This removes OpenShift with all its projects, containers, images and etcd data from %s:\n  %s",
		countHosts(hosts), listHosts(hosts))
	if err := s.confirmName(ctx, confirmed); err != nil {
		return run.Record{}, err
	}
	if err := s.pin(ctx, false); err != nil {
		return run.Record{}, err
	}
	if err := s.readyHosts(ctx, preflight.LogIn); err != nil {
		return run.Record{}, err
	}
	step := s.upstream(release.Entry.Uninstall, []phase.Phase{{Key: "uninstall", Title: "Uninstall", Typical: 180}})
	return s.launch(s.newOrders(event.Uninstall, hosts, step))
}

func (s *Session) confirmName(ctx context.Context, typed string) error {
	dir, err := filepath.Abs(s.folder.Dir)
	if err != nil {
		return err
	}
	name := filepath.Base(dir)
	if typed == "" {
		typed = s.Console.Ask(ctx, "Type the cluster's name, "+name+", to go on:")
	}
	switch typed {
	case name:
		return nil
	case "":
		return s.declined(ctx, "uninstalling", "--confirm "+shellescape.Quote(name))
	}
	return fault.Failed("%q is not the cluster's name, so nothing was removed", typed).Hint("The name is that of its folder: %s", name)
}

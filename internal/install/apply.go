package install

import (
	"cmp"
	"context"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"originate/internal/event"
	"originate/internal/fault"
	"originate/internal/finding"
	"originate/internal/remote"
	"originate/internal/run"
	"originate/internal/workspace"
	"originate/inventory"
	"originate/inventory/openshift"
	"originate/pinning"
	"originate/pinning/applier"
	"originate/pinning/phase"
	"originate/pinning/toolchain"
)

const (
	// DefaultApplierInventory is relative to the cluster folder.
	DefaultApplierInventory = "applier"
	// seedGroup holds the host on which openshift-applier runs oc.
	seedGroup = "seed-hosts"
)

// Apply runs openshift-applier on an inventory of its own. Its project, where requirements.yml
// is and where relative paths start, is the folder that holds that inventory.
func (s *Session) Apply(ctx context.Context, inventoryPath string) (run.Record, error) {
	inventoryPath, err := filepath.Abs(cmp.Or(inventoryPath, s.folder.Path(DefaultApplierInventory)))
	if err != nil {
		return run.Record{}, err
	}
	seed, err := seedHost(inventoryPath)
	if err != nil {
		return run.Record{}, err
	}
	if err := s.pinForApplier(ctx); err != nil {
		return run.Record{}, err
	}
	project := filepath.Dir(inventoryPath)
	requirement, err := s.applierRequirement(project)
	if err != nil {
		return run.Record{}, err
	}
	if err := s.judge(s.seedLogin(ctx, seed), "the host that runs oc has", ""); err != nil {
		return run.Record{}, err
	}
	roles, err := s.installRoles(ctx, project)
	if err != nil {
		return run.Record{}, err
	}
	config, err := filepath.Abs(s.folder.Path(workspace.ConfigFile))
	if err != nil {
		return run.Record{}, err
	}

	o := s.newOrders(event.Apply, []*inventory.Host{seed}, run.Step{
		Name:   filepath.Base(applier.Pinned().Playbook),
		Path:   filepath.Join(roles, requirement.Name, applier.Pinned().Playbook),
		Phases: []phase.Phase{{Key: "apply", Title: "Apply the Objects", Typical: 60}},
	})
	o.AlsoRedact, o.Command.Dir = inventoryPath, project
	o.setenv("ANSIBLE_CONFIG", config)
	o.setenv("ANSIBLE_ROLES_PATH", roles)
	o.pass("-i", "./"+filepath.Base(inventoryPath))
	return s.launch(o)
}

func seedHost(inventoryPath string) (*inventory.Host, error) {
	inv, err := inventory.Load(inventoryPath)
	if err != nil {
		return nil, fault.Usage("cannot read the applier inventory: %w", err).Hint("Name its file or folder with --inventory.")
	}
	if strings.ContainsAny(inventoryPath, " \t\n'\"\\$`;&|<>()*?") {
		return nil, fault.Usage("openshift-applier puts paths into shell commands unquoted, so it cannot work in %s", inventoryPath).
			Hint("Move the applier's files to a path without spaces, quotes or the like, and name the inventory with --inventory.")
	}
	if i := slices.IndexFunc(inv.Problems, func(p inventory.Problem) bool { return p.Refused }); i >= 0 {
		return nil, fault.Failed("%s: %s", inv.Problems[i].Place(), inv.Problems[i].Cause).Hint("%s", inv.Problems[i].Fix)
	}
	seeds := inv.Group(seedGroup).Hosts()
	if len(seeds) == 0 {
		return nil, fault.Failed("%s has no host in [%s]", inventoryPath, seedGroup).
			Hint("List the host that runs oc there: the first master, or 'localhost ansible_connection=local'.")
	}
	return seeds[0], nil
}

// pinForApplier takes the cluster's Ansible, or where that is too old for the role, the newest pin.
func (s *Session) pinForApplier(ctx context.Context) error {
	release, err := s.settleRelease()
	if err != nil {
		return err
	}
	if applier.Pinned().Ansible.Has(release.Ansible) || s.AnsiblePlaybook != "" {
		return s.pin(ctx, true)
	}
	if s.ansible, err = s.Cache.Environment(ctx, toolchain.Request{Pin: pinning.Recommended().Pin()}); err != nil {
		return err
	}
	s.Console.Say("Ansible: %s, since openshift-applier cannot run on %s.", s.ansible, release.Ansible)
	return cmp.Or(s.folder.Complete(release), s.settleArguments(ctx))
}

// seedLogin makes sure that the objects go to this cluster, and not to whichever oc last logged in to.
func (s *Session) seedLogin(ctx context.Context, seed *inventory.Host) finding.List {
	login := "On that host, install oc if need be, and run: " + access(s.cluster).Login
	out, err := connect(seed, s.becomePassword).Run(ctx, "oc whoami >/dev/null && oc whoami --show-server", hostTimeout)
	if remote.KindOf(err) == remote.Unsupported {
		return nil
	}
	if err != nil {
		return finding.List{found(applierLogin, seed.Name, "oc is not there, or not logged in.", login, err.Error())}
	}
	api, server := s.cluster.API(), strings.TrimSpace(out)
	known := []string{api.Name, api.PublicName}
	for _, master := range s.cluster.With(openshift.Master) {
		known = append(known, master.Name, openshift.Endpoint(master))
	}
	// On a master, root's own login names it by its host name, whatever the inventory calls it.
	onMaster := slices.Contains(known[2:], openshift.Endpoint(seed))
	if address, err := url.Parse(server); !onMaster && (err != nil || !slices.Contains(known, address.Hostname())) {
		return finding.List{found(applierLogin, seed.Name, "oc is logged in to another cluster.", login, server)}
	}
	return nil
}

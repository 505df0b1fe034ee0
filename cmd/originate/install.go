package main

import (
	"context"

	"github.com/spf13/cobra"

	"originate/internal/install"
	"originate/internal/run"
)

func init() { register(installCommand) }

func installCommand() *cobra.Command {
	var flags runFlags
	var resume bool
	cmd := &cobra.Command{
		Use:     "install DIR [-- ANSIBLE-ARGUMENT...]",
		Short:   "Check everything, then install the cluster",
		GroupID: groupInstall,
		Long: `Check the inventory, pin Ansible and the playbooks, examine the hosts, offer to prepare them,
run the playbooks with a live view of each phase, and verify the cluster.

The playbooks run apart from your terminal: close it and they go on. 'originate attach' rejoins them.`,
		Example: `  originate install mycluster
  originate install mycluster --resume
  originate install mycluster --yes --plain -- -vvv`,
		RunE: func(cmd *cobra.Command, args []string) error { return flags.install(cmd.Context(), args[0], resume) },
	}
	flags.addForPlaybooks(cmd)
	flags.addFast(cmd)
	cmd.Flags().BoolVar(&resume, "resume", false, "run the phase at which the last install ended, and every later one")
	return cmd
}

func (f *runFlags) install(ctx context.Context, dir string, resume bool) error {
	return f.carryOut(ctx, dir, func(s *install.Session) (run.Record, error) { return s.Install(ctx, resume) })
}

func installCluster(ctx context.Context, dir string, plain bool) error {
	return (&runFlags{plain: plain}).install(ctx, dir, false)
}

package main

import (
	"github.com/spf13/cobra"

	"originate/internal/install"
	"originate/internal/run"
)

func init() { register(uninstallCommand) }

func uninstallCommand() *cobra.Command {
	var flags runFlags
	var name string
	cmd := &cobra.Command{
		Use:     "uninstall DIR [-- ANSIBLE-ARGUMENT...]",
		Short:   "Remove the cluster from its hosts",
		GroupID: groupCluster,
		Long: `Remove OpenShift and all its data from every host of the inventory. The hosts are named first, and
you must type the cluster's name, which is that of its folder; --yes does not stand in for that.
The cluster folder stays, so you can install again.`,
		Example: "  originate uninstall mycluster\n  originate uninstall mycluster --confirm mycluster",
		RunE: func(cmd *cobra.Command, args []string) error {
			return flags.carryOut(cmd.Context(), args[0], func(s *install.Session) (run.Record, error) { return s.Uninstall(cmd.Context(), name) })
		},
	}
	flags.addForPlaybooks(cmd)
	cmd.Flags().StringVar(&name, "confirm", "", "the cluster's `name`, in place of typing it")
	return cmd
}

package main

import (
	"github.com/spf13/cobra"

	"originate/internal/install"
	"originate/internal/run"
)

func init() { register(scaleCommand) }

func scaleCommand() *cobra.Command {
	var flags runFlags
	var hosts install.Additions
	cmd := &cobra.Command{
		Use:     "scale DIR [-- ANSIBLE-ARGUMENT...]",
		Short:   "Add nodes or masters",
		GroupID: groupCluster,
		Long: `Add hosts to an installed cluster, with the same checks and view as install, and with the versions
that the cluster runs. Name them with the flags, or list them in [new_nodes] and [new_masters] yourself.
Once they have joined, they are moved to [nodes] and [masters].`,
		Example: "  originate scale mycluster --node 'node[3:4].example.com'",
		RunE: func(cmd *cobra.Command, args []string) error {
			return flags.carryOut(cmd.Context(), args[0], func(s *install.Session) (run.Record, error) { return s.Scale(cmd.Context(), hosts) })
		},
	}
	flags.addForPlaybooks(cmd)
	flags.addFast(cmd)
	cmd.Flags().StringArrayVar(&hosts.Nodes, "node", nil, "a `host` or range to run applications")
	cmd.Flags().StringArrayVar(&hosts.Infra, "infra", nil, "a `host` or range to run the router and registry")
	cmd.Flags().StringArrayVar(&hosts.Masters, "master", nil, "a `host` or range to be a further master")
	return cmd
}

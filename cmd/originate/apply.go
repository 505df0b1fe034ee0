package main

import (
	"github.com/spf13/cobra"

	"originate/internal/install"
	"originate/internal/run"
)

func init() { register(applyCommand) }

func applyCommand() *cobra.Command {
	var flags runFlags
	var inventory string
	cmd := &cobra.Command{
		Use:     "apply DIR [-- ANSIBLE-ARGUMENT...]",
		Short:   "Create objects in the cluster with openshift-applier",
		GroupID: groupCluster,
		Long: `Run your openshift-applier inventory against the installed cluster, with the pinned Ansible and the same view.

The roles come from the requirements.yml beside that inventory. If there is none, one is written with a
release of openshift-applier that works; a pin of your own with a known fault gets a warning.
The first host of [seed-hosts] must have oc, logged in to this cluster.`,
		Example: "  originate apply mycluster\n  originate apply mycluster --inventory ~/myapp/.applier -- -e include_tags=builds",
		RunE: func(cmd *cobra.Command, args []string) error {
			return flags.carryOut(cmd.Context(), args[0], func(s *install.Session) (run.Record, error) { return s.Apply(cmd.Context(), inventory) })
		},
	}
	flags.add(cmd)
	flags.addDetach(cmd)
	cmd.Flags().StringVarP(&inventory, "inventory", "i", "", "the applier inventory's `path` (default DIR/"+install.DefaultApplierInventory+")")
	return cmd
}

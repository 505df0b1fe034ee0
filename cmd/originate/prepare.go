package main

import (
	"github.com/spf13/cobra"

	"originate/internal/install"
	"originate/internal/run"
)

func init() { register(prepareCommand) }

func prepareCommand() *cobra.Command {
	var flags runFlags
	cmd := &cobra.Command{
		Use:     "prepare DIR [-- ANSIBLE-ARGUMENT...]",
		Short:   "Mend what preflight finds on the hosts",
		GroupID: groupInstall,
		Long: `Examine the hosts, show a plan, and once you agree, carry it out with the folder's prepare.yml:
working package repositories, base packages, NetworkManager, and host names that resolve.

Wiping a disk or rebooting is asked for one by one, and never done for --yes.
'originate install' offers the same by itself.`,
		Example: "  originate prepare mycluster",
		RunE: func(cmd *cobra.Command, args []string) error {
			return flags.carryOut(cmd.Context(), args[0], func(s *install.Session) (run.Record, error) { return run.Record{}, s.Prepare(cmd.Context()) })
		},
	}
	flags.add(cmd)
	timeoutFlag(cmd, &flags.Timeout)
	return cmd
}

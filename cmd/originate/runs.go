package main

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"originate/internal/progress"
	"originate/internal/workspace"
)

func init() { register(runsCommand) }

func runsCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:     "runs DIR",
		Short:   "List a cluster's runs",
		GroupID: groupRuns,
		Long: `List a cluster folder's runs, oldest first: the job, when it started, how long it took,
how it ended and in which phase. A run whose process died is listed as interrupted.`,
		Example: "  originate runs mycluster\n  originate runs mycluster --json",
		Args:    takes(cobra.ExactArgs(1)),
		RunE: func(_ *cobra.Command, args []string) error {
			runs, err := progress.List(args[0])
			if err != nil {
				return err
			}
			if len(runs) == 0 {
				if _, err := workspace.Open(args[0]); err != nil {
					return err
				}
				fmt.Fprintln(os.Stderr, "No runs yet. Start one with 'originate install'.")
			}
			if asJSON {
				return runs.WriteJSON(os.Stdout)
			}
			return runs.WriteTable(os.Stdout)
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the list as JSON")
	return cmd
}

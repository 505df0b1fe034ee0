package main

import (
	"github.com/spf13/cobra"

	"originate/internal/fault"
)

// The headings of `originate --help`.
const (
	groupInventory = "inventory"
	groupInstall   = "install"
	groupRuns      = "runs"
	groupCluster   = "cluster"
)

// commands holds a constructor for each subcommand; each file adds its own with register.
var commands []func() *cobra.Command

func register(command func() *cobra.Command) { commands = append(commands, command) }

func newRoot() *cobra.Command {
	root := wizardCommand()
	root.SilenceErrors, root.SilenceUsage = true, true
	root.Version = buildVersion()
	root.SetFlagErrorFunc(flagOrTypo)
	root.AddGroup(
		&cobra.Group{ID: groupInventory, Title: "Inventories (offline):"},
		&cobra.Group{ID: groupInstall, Title: "Installing:"},
		&cobra.Group{ID: groupRuns, Title: "Runs:"},
		&cobra.Group{ID: groupCluster, Title: "An installed cluster:"},
	)
	for _, command := range commands {
		root.AddCommand(command())
	}
	return root
}

func usageError(cmd *cobra.Command, err error) error {
	return fault.Usage("%w", err).Hint("Usage: %s\nSee '%s --help'.", cmd.UseLine(), cmd.CommandPath())
}

// takes makes a wrong number of arguments a usage error.
func takes(check cobra.PositionalArgs) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if err := check(cmd, args); err != nil {
			return usageError(cmd, err)
		}
		return nil
	}
}

package main

import (
	"os"
	"os/exec"

	"github.com/spf13/cobra"

	"originate/internal/install"
	"originate/internal/run"
)

func init() { register(superviseCommand) }

func superviseCommand() *cobra.Command {
	return &cobra.Command{
		Use:    "supervise RUN",
		Short:  "Carry out a run; install starts this itself",
		Hidden: true,
		Args:   takes(cobra.ExactArgs(1)),
		RunE: func(cmd *cobra.Command, args []string) error {
			return install.Supervise(cmd.Context(), run.Record{Dir: args[0]}, os.Stdin)
		},
	}
}

func supervisorCommand(runDir string) (*exec.Cmd, error) {
	self, err := os.Executable()
	return exec.Command(self, "supervise", runDir), err
}

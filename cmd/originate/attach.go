package main

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"originate/internal/run"
	"originate/tui/progress"
)

func init() { register(attachCommand) }

func attachCommand() *cobra.Command {
	var plain bool
	cmd := &cobra.Command{
		Use:     "attach DIR",
		Short:   "Rejoin a run",
		GroupID: groupRuns,
		Long: `Show a cluster folder's newest run as if you had never left it, or its result if it is over.
Name DIR/runs/ID for an earlier run.

Closing the view leaves the run going. To stop the run, press Ctrl+C in the full-screen view
and answer y. The exit status is the run's: 0 succeeded, 1 failed or interrupted, 130 stopped.`,
		Example: "  originate attach mycluster\n  originate attach mycluster --plain | tee install.txt",
		Args:    takes(cobra.ExactArgs(1)),
		RunE: func(cmd *cobra.Command, args []string) error {
			record, err := run.Open(args[0])
			if err != nil {
				return err
			}
			options := viewOptions(plain)
			ending, err := progress.Follow(cmd.Context(), record, options)
			if ending == progress.Detached && options.Plain && record.Alive() {
				fmt.Fprintln(os.Stderr, "The run goes on.")
			}
			switch {
			case err != nil:
				return err
			case ending == progress.ResumeRequested:
				return (&runFlags{}).install(cmd.Context(), record.Cluster(), true)
			}
			return ending.Err()
		},
	}
	plainViewFlag(cmd, &plain)
	return cmd
}

func plainViewFlag(cmd *cobra.Command, plain *bool) {
	cmd.Flags().BoolVar(plain, "plain", false, "print a line per change in place of the full-screen view")
}

// viewOptions chooses plain lines wherever a full-screen view cannot be drawn.
func viewOptions(plain bool) progress.Options {
	return progress.Options{Plain: plain || !interactive() || widthOf(os.Stdout) == 0 || os.Getenv("TERM") == "dumb"}
}

package main

import (
	"compress/gzip"
	"strings"

	"github.com/spf13/cobra"

	"originate/assets"
	"originate/tui/progress"
)

func init() { register(demoCommand) }

func demoCommand() *cobra.Command {
	var flags playbackFlags
	cmd := &cobra.Command{
		Use:     "demo",
		Short:   "Watch a recorded install",
		GroupID: groupRuns,
		Long: `Show the progress view on a built-in recording. It needs nothing, and installs nothing.

The recording is of the real 3.11 playbooks on test hosts, where packages, services and the API
are stand-ins. A real install takes 30 to 60 minutes. Space pauses; + and - change the speed.`,
		Example: "  originate demo\n  originate demo --speed 1",
		Args:    takes(cobra.NoArgs),
		RunE: func(cmd *cobra.Command, _ []string) error {
			events, err := gzip.NewReader(strings.NewReader(assets.Demo))
			if err != nil {
				return err
			}
			return flags.play(cmd, progress.Recording{Events: events, Label: "A recording made on test hosts; nothing is being installed"})
		},
	}
	flags.add(cmd)
	return cmd
}

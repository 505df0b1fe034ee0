package main

import (
	"os"

	"github.com/spf13/cobra"

	"originate/internal/fault"
	"originate/internal/progress"
	"originate/internal/run"
	view "originate/tui/progress"
)

func init() { register(replayCommand) }

func replayCommand() *cobra.Command {
	var flags playbackFlags
	cmd := &cobra.Command{
		Use:     "replay RUN",
		Short:   "Watch a finished run again",
		GroupID: groupRuns,
		Long: `Play a finished run back in the progress view. Nothing is run and no host is contacted.

RUN is DIR/runs/ID, a run's events.jsonl, or a cluster folder for its newest run.
Space pauses; + and - change the speed. Plain lines are printed at once unless --speed is given.`,
		Example: "  originate replay mycluster\n  originate replay mycluster/runs/0002-20270102-1340 --speed 60",
		Args:    takes(cobra.ExactArgs(1)),
		RunE: func(cmd *cobra.Command, args []string) error {
			record, err := run.Open(args[0])
			if err != nil {
				return err
			}
			if record.Alive() {
				return fault.Failed("run %s is still going", record.ID()).Hint("Follow it with 'originate attach %s'.", record.Cluster())
			}
			events, err := os.Open(record.EventsPath())
			if err != nil {
				return err
			}
			defer events.Close()
			return flags.play(cmd, view.Recording{Events: events, History: progress.Learn(record), Label: "A replay of run " + record.ID()})
		},
	}
	flags.add(cmd)
	return cmd
}

type playbackFlags struct {
	speed float64
	plain bool
}

func (f *playbackFlags) add(cmd *cobra.Command) {
	cmd.Flags().Float64Var(&f.speed, "speed", 20, "play `N` times as fast as the run went")
	plainViewFlag(cmd, &f.plain)
}

func (f *playbackFlags) play(cmd *cobra.Command, recording view.Recording) error {
	if inRange := f.speed >= progress.SlowestSpeed && f.speed <= progress.FastestSpeed; !inRange {
		return fault.Usage("--speed %g is out of range", f.speed).
			Hint("Give a number from %g to %d; 1 is the run's own pace.", progress.SlowestSpeed, progress.FastestSpeed)
	}
	options := viewOptions(f.plain)
	if recording.Speed = f.speed; options.Plain && !cmd.Flags().Changed("speed") {
		recording.Speed = progress.FastestSpeed
	}
	return view.Replay(cmd.Context(), recording, options)
}

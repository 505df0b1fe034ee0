package main

import (
	"context"
	"fmt"
	"os"

	"al.essio.dev/pkg/shellescape"
	"github.com/spf13/cobra"

	"originate/internal/install"
	"originate/internal/run"
	"originate/pinning/toolchain"
	"originate/tui/progress"
)

// runFlags are the flags that every command which starts a run shares.
type runFlags struct {
	install.Options
	plain, detach bool
}

func (f *runFlags) add(cmd *cobra.Command) {
	// What follows -- is Ansible's.
	cmd.Args = takes(func(cmd *cobra.Command, args []string) error {
		if dash := cmd.ArgsLenAtDash(); dash >= 0 {
			args, f.Args = args[:dash], args[dash:]
		}
		return cobra.ExactArgs(1)(cmd, args)
	})
	plainViewFlag(cmd, &f.plain)
	flags := cmd.Flags()
	flags.BoolVarP(&f.Yes, "yes", "y", false, "agree to everything that destroys nothing: new host keys, preparing hosts, downloads")
	flags.StringSliceVar(&f.Ignore, "ignore", nil, "go on in spite of the findings with this `id`")
	flags.StringVar(&f.AnsiblePlaybook, "ansible-playbook", "", "run this `program` in place of the pinned Ansible")
}

// addForPlaybooks adds the flags of the commands that run openshift-ansible.
func (f *runFlags) addForPlaybooks(cmd *cobra.Command) {
	f.add(cmd)
	f.addDetach(cmd)
	timeoutFlag(cmd, &f.Timeout)
	cmd.Flags().BoolVar(&f.SkipPreflight, "skip-preflight", false, "do not examine or prepare the hosts first")
	cmd.Flags().StringVar(&f.Playbooks, "playbooks", "", "take openshift-ansible from this `path or git URL` instead of upstream")
}

func (f *runFlags) addDetach(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&f.detach, "detach", false, "return once the playbooks have started; see 'originate attach'")
}

func (f *runFlags) addFast(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&f.Fast, "fast", false, "run with Mitogen: faster, but upstream never tested it")
}

// sequence starts a run, or returns the zero Record if there is nothing to do.
type sequence func(*install.Session) (run.Record, error)

// carryOut runs a sequence on a cluster folder, and shows the run that it starts.
func (f *runFlags) carryOut(ctx context.Context, dir string, steps sequence) error {
	record, err := f.start(ctx, dir, steps)
	if err != nil || record.Dir == "" {
		return err
	}
	if f.detach {
		fmt.Println(record.Dir)
		fmt.Fprintf(os.Stderr, "The run has started. Watch it with: originate attach %s\n", shellescape.Quote(dir))
		return nil
	}
	ending, err := console{f.plain}.watch(ctx, record)
	switch {
	case err != nil:
		return err
	case ending == progress.ResumeRequested:
		return f.install(ctx, dir, true)
	}
	return ending.Err()
}

func (f *runFlags) start(ctx context.Context, dir string, steps sequence) (run.Record, error) {
	cache, err := toolchain.Open()
	if err != nil {
		return run.Record{}, err
	}
	cache.Report = printProgress
	cache.Confirm = func(question string) bool { return f.Yes || confirm(ctx, question) }
	session := &install.Session{Options: f.Options, Console: console{f.plain}, Cache: cache, Supervisor: supervisorCommand}
	if err := session.Open(dir); err != nil {
		return run.Record{}, err
	}
	defer session.Close()
	return steps(session)
}

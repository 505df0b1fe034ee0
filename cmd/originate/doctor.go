package main

import (
	"context"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"originate/internal/control"
	"originate/internal/fault"
	"originate/pinning"
	"originate/pinning/toolchain"
)

func init() { register(doctorCommand) }

type doctorFlags struct {
	release, playbooks, ansiblePlaybook string
	asJSON                              bool
}

func doctorCommand() *cobra.Command {
	var f doctorFlags
	cmd := &cobra.Command{
		Use:     "doctor [DIR]",
		Short:   "Check this machine's Ansible, Python, tools and playbooks",
		GroupID: groupInstall,
		Long: `Check the control machine: Ansible's version, the Python that it really runs on, its libraries, the
programs that the playbooks call, and the playbooks' release. Nothing is changed or downloaded.

With a cluster folder, the pinned Ansible is judged, as before every run, and the one on PATH earns
at most a warning. Until something is pinned, and without a folder, the one on PATH is judged.
Inside a checkout of openshift-ansible, that checkout is judged too.`,
		Example: "  originate doctor mycluster\n  originate doctor --release 3.10 --playbooks ~/src/openshift-ansible",
		Args:    takes(cobra.MaximumNArgs(1)),
		RunE: func(cmd *cobra.Command, args []string) error {
			seen, err := f.examine(cmd.Context(), args)
			if err != nil {
				return err
			}
			if !f.asJSON {
				fmt.Println(seen.Summary())
			}
			return report(seen.Findings, f.asJSON, "Nothing is wrong with this machine.")
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&f.release, "release", "", "judge for this `release`, without a folder (default: the checkout's, or the recommended one)")
	flags.StringVar(&f.playbooks, "playbooks", "", "judge the openshift-ansible in this `folder`")
	flags.StringVar(&f.ansiblePlaybook, "ansible-playbook", "", "judge this `program` instead of the pinned one or the one on PATH")
	flags.BoolVar(&f.asJSON, "json", false, "print the findings as JSON")
	return cmd
}

func (f doctorFlags) examine(ctx context.Context, args []string) (*control.Examination, error) {
	var release *pinning.Release
	var err error
	if f.release != "" {
		if release, err = pinning.Lookup(f.release); err != nil {
			return nil, err
		}
	}
	if _, err := os.Stat(f.playbooks); f.playbooks != "" && err != nil {
		return nil, fault.Usage("cannot open the playbooks: %w", err).Hint("Name the folder of an openshift-ansible checkout.")
	}
	if len(args) == 0 {
		return control.Examine(ctx, release, f.playbooks, f.ansiblePlaybook)
	}
	setup, err := control.Open(args[0])
	if err != nil {
		return nil, err
	}
	if release != nil && release != setup.Gate.Release {
		return nil, fault.Usage("%s is a cluster of release %s", args[0], setup.Gate.Release.Name).Hint("Leave out either --release or the folder.")
	}
	if f.playbooks != "" {
		setup.Source.Location = f.playbooks
	}
	cache, err := toolchain.Open()
	if err != nil {
		return nil, err
	}
	return setup.Examine(ctx, cache, f.ansiblePlaybook)
}

package main

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"originate/internal/diagnose"
	"originate/internal/fault"
	"originate/internal/text"
)

func init() { register(diagnoseCommand) }

type diagnoseFlags struct {
	inventory            string
	asJSON, report, look bool
}

func diagnoseCommand() *cobra.Command {
	var flags diagnoseFlags
	cmd := &cobra.Command{
		Use:     "diagnose LOG|-|DIR",
		GroupID: groupRuns,
		Short:   "Explain why a run failed",
		Long: `Explain a failure: the phase, task, host and message, then its causes, likeliest first, each
with its evidence and fix. Where there is only a symptom, the candidates are listed as such.

LOG is any output of ansible-playbook, with or without originate: coloured, timestamped, -vvv or
cut off. It may be a pasted thread, a journal, or the log of a service broker, bundle, operator
or openshift-applier. - is standard input. DIR is a cluster folder (its latest run) or a run.

No host is contacted without --look. The exit status is 1 if a failure was found.`,
		Example: `  originate diagnose mycluster
  originate diagnose mycluster --look
  originate diagnose ~/openshift-ansible.log --inventory /etc/ansible/hosts
  oc logs asb-1-x7k2p | originate diagnose -
  originate diagnose mycluster --report > report.md`,
		Args: takes(cobra.ExactArgs(1)),
		RunE: func(cmd *cobra.Command, args []string) error {
			if flags.asJSON && flags.report {
				return usageError(cmd, errors.New("--json and --report cannot go together"))
			}
			return flags.run(cmd.Context(), args[0])
		},
	}
	cmd.Flags().StringVarP(&flags.inventory, "inventory", "i", "", "confirm causes against this inventory `file`")
	cmd.Flags().BoolVar(&flags.look, "look", false, "also read the hosts' journals and container logs over SSH; changes nothing")
	cmd.Flags().BoolVar(&flags.asJSON, "json", false, "print the findings as JSON")
	cmd.Flags().BoolVar(&flags.report, "report", false, "print a redacted Markdown report for an issue tracker")
	return cmd
}

func (f diagnoseFlags) run(ctx context.Context, name string) error {
	var d diagnose.Diagnoser
	input, err := readFailure(ctx, &d, name)
	if err != nil {
		return err
	}
	known := diagnose.Known{}
	if known.Inventory, err = input.loadInventory(f.inventory); err != nil {
		return err
	}
	if f.look {
		if known.Inventory == nil {
			return fault.Usage("--look needs an inventory to find the hosts in").Hint("Add --inventory FILE, or name the cluster folder.")
		}
		known.Looks = diagnose.Look(ctx, known.Inventory, d.Suspects(), "")
		if ctx.Err() != nil {
			return ctx.Err()
		}
		for _, missed := range known.Looks.Missed {
			fmt.Fprintln(os.Stderr, "Could not look at", text.Line(missed.Error()))
		}
	}
	findings := d.Findings(known)
	if !f.report {
		return report(findings, f.asJSON, input.allClear)
	}
	markdown, err := d.Report(known, findings, input.logPath)
	if err != nil {
		return err
	}
	fmt.Print(markdown)
	fmt.Fprintln(os.Stderr, "Secrets are redacted, but host names and addresses are not. Read the report before you post it.")
	if findings.HasErrors() {
		return fault.ErrReported
	}
	return nil
}

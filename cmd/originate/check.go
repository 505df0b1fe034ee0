package main

import (
	"errors"
	"fmt"
	"os"

	"github.com/aymanbagabas/go-udiff"
	"github.com/spf13/cobra"

	"originate/internal/fault"
	"originate/internal/text"
	"originate/internal/workspace"
	"originate/inventory/check"
	"originate/pinning"
)

func init() { register(checkCommand) }

type checkFlags struct {
	release           string
	ignore            []string
	asJSON, fix, diff bool
}

func checkCommand() *cobra.Command {
	var f checkFlags
	cmd := &cobra.Command{
		Use:     "check TARGET",
		GroupID: groupInventory,
		Short:   "Find the mistakes in an inventory, offline",
		Long: `Check a cluster folder or any inventory against everything that its release's playbooks enforce, and
against the mistakes that they let through. No host is contacted and Ansible is not needed.

Each finding has an id. 'originate explain ID' tells more; --ignore, or a comment line such as
"# originate: ignore etcd-even-count" in the inventory, silences it.

The exit status is 1 if there are errors, and 0 if there are only warnings and notes.`,
		Example: `  originate check mycluster
  originate check /etc/ansible/hosts --release 3.9
  originate check hosts --diff
  originate check hosts --fix`,
		Args: takes(cobra.ExactArgs(1)),
		RunE: func(cmd *cobra.Command, args []string) error {
			if f.diff && (f.fix || f.asJSON) {
				return usageError(cmd, errors.New("--diff only prints the changes, so it cannot go with --fix or --json"))
			}
			return f.run(args[0])
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&f.release, "release", "", "check for this `release`, when the inventory does not say")
	flags.StringSliceVar(&f.ignore, "ignore", nil, "silence the rules with these `ids`")
	flags.BoolVar(&f.asJSON, "json", false, "print the findings as JSON")
	flags.BoolVar(&f.fix, "fix", false, "apply the fixes that have one right answer, keeping each original as NAME.bak")
	flags.BoolVar(&f.diff, "diff", false, "show what --fix would change, with secrets hidden, and change nothing")
	return cmd
}

func (f checkFlags) run(name string) error {
	opts := check.Options{Ignore: f.ignore}
	err := check.ValidateIDs(f.ignore)
	if err == nil && f.release != "" {
		opts.Release, err = pinning.Lookup(f.release)
	}
	if err != nil {
		return err
	}
	target, err := workspace.Resolve(name)
	if err != nil {
		return err
	}
	inv, err := target.Load()
	if err != nil {
		return err
	}
	if f.fix || f.diff {
		changes, err := check.Mend(inv, target.Load, opts)
		if err != nil {
			return err
		}
		if f.diff {
			return printChanges(changes, check.Run(inv, opts))
		}
		if err := saveChanges(changes); err != nil {
			return err
		}
		if len(changes) > 0 {
			if inv, err = target.Load(); err != nil {
				return err
			}
		}
	}
	result := check.Run(inv, opts)
	err = report(result.Findings(), f.asJSON, text.Line(fmt.Sprintf("Nothing is wrong with %s for release %s.", inv.Path, result.Cluster.Release.Name)))
	if n := result.Mendable(); n > 0 && !f.asJSON && !f.fix {
		fmt.Fprintf(os.Stderr, "--fix mends %d of them; --diff shows how.\n", n)
	}
	return err
}

func saveChanges(changes []check.Change) error {
	if len(changes) == 0 {
		fmt.Fprintln(os.Stderr, "Nothing here has a fix with one right answer, so no file was changed.")
	}
	for _, change := range changes {
		if err := workspace.Replace(change.Path, []byte(change.After), 0o600); err != nil {
			return err
		}
		fmt.Fprintln(os.Stderr, text.Line(fmt.Sprintf("Mended %s; the original is %[1]s.bak.", change.Path)))
	}
	return nil
}

func printChanges(changes []check.Change, result check.Report) error {
	for _, change := range changes {
		fmt.Print(text.Block(result.Redact(udiff.Unified(change.Path, change.Path, change.Before, change.After))))
	}
	if len(changes) == 0 {
		fmt.Fprintln(os.Stderr, "Nothing here has a fix with one right answer.")
	}
	if result.Findings().HasErrors() {
		return fault.ErrReported
	}
	return nil
}

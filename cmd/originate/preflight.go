package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"originate/internal/fault"
	"originate/internal/finding"
	"originate/internal/install"
	"originate/internal/preflight"
	"originate/internal/workspace"
	"originate/inventory"
	"originate/inventory/openshift"
	"originate/pinning"
)

func init() { register(preflightCommand) }

type preflightFlags struct {
	preflight.Options
	release                   string
	asJSON, plain, acceptKeys bool
}

func preflightCommand() *cobra.Command {
	var flags preflightFlags
	cmd := &cobra.Command{
		Use:     "preflight TARGET",
		GroupID: groupInstall,
		Short:   "Look at every host for what would make the install fail",
		Long: `Look at every host over SSH, all at once, for what would make the install fail:
the login, the machine, its names, its way to packages and images, and what an
earlier install left. It changes nothing on a host, and needs neither Ansible
nor Python.

In a terminal it shows new host keys for you to accept, and offers to adapt the
inventory to small hosts. 'originate prepare' mends much of the rest.

The exit status is 1 where there is an error.`,
		Example: `  originate preflight mycluster
  originate preflight /etc/ansible/hosts --release 3.9 --json
  originate preflight mycluster --ignore port-in-use,clock-skew`,
		Args: takes(cobra.ExactArgs(1)),
		RunE: func(cmd *cobra.Command, args []string) error {
			for _, id := range flags.Ignore {
				if !slices.ContainsFunc(preflight.Docs(), func(doc finding.Doc) bool { return doc.ID == id }) {
					return fault.Usage("preflight has no finding %q", id).Hint("A finding's id stands in brackets after its severity.")
				}
			}
			target, err := workspace.Resolve(args[0])
			if err != nil {
				return err
			}
			return flags.run(cmd.Context(), target)
		},
	}
	cmd.Flags().BoolVar(&flags.asJSON, "json", false, "print the findings as JSON, and ask nothing")
	cmd.Flags().BoolVar(&flags.plain, "plain", false, "leave out the live grid")
	cmd.Flags().BoolVar(&flags.acceptKeys, "accept-host-keys", false, "accept the keys of hosts that ssh has not met; never a changed one")
	cmd.Flags().StringVar(&flags.release, "release", "", "the `release` to check for, where the inventory does not say")
	cmd.Flags().StringSliceVar(&flags.Ignore, "ignore", nil, "leave out the findings with these `ids`")
	timeoutFlag(cmd, &flags.Timeout)
	return cmd
}

func timeoutFlag(cmd *cobra.Command, timeout *time.Duration) {
	cmd.Flags().DurationVar(timeout, "timeout", preflight.DefaultTimeout, "how long one host may take to answer preflight")
	cmd.PreRunE = func(*cobra.Command, []string) error {
		if *timeout <= 0 {
			return usageError(cmd, errors.New("--timeout must be a length of time, such as 45s"))
		}
		return nil
	}
}

func (f *preflightFlags) run(ctx context.Context, target workspace.Target) error {
	canAsk := interactive() && !f.asJSON
	result, err := f.look(ctx, target)
	// Where one host is the jump host of others, they show their keys only once its own is accepted.
	for range 2 {
		if err != nil || len(result.NewKeys) == 0 || !canAsk && !f.acceptKeys || !install.AgreeToKeys(ctx, console{}, result.NewKeys, f.acceptKeys) {
			break
		}
		if err = result.NewKeys.Accept(); err == nil {
			result, err = f.look(ctx, target)
		}
	}
	if err == nil && len(result.Offer) > 0 && canAsk {
		fmt.Fprintf(os.Stderr, "\nThe hosts are smaller than upstream asks for, but can carry a lab with these settings:\n%s", result.Offer)
		if confirm(ctx, "Write them into the inventory?") {
			if err = result.Offer.Apply(target.Inventory); err == nil {
				result, err = f.look(ctx, target)
			}
		}
	}
	switch {
	case err != nil:
		return err
	case ctx.Err() != nil:
		return ctx.Err()
	case f.asJSON:
		return report(result.Findings, true, "")
	}
	if canAsk {
		fmt.Fprintln(os.Stderr)
	}
	return report(preflight.Merged(result.Findings), false, "The hosts are ready.")
}

func (f *preflightFlags) look(ctx context.Context, target workspace.Target) (*preflight.Report, error) {
	var release *pinning.Release
	inv, err := readAsAnsibleDoes(target.Inventory, inventory.ExtraVars(target.Secrets))
	if err == nil && f.release != "" {
		release, err = pinning.Lookup(f.release)
	}
	if err != nil {
		return nil, err
	}
	cluster := openshift.Read(inv, release)
	if len(cluster.Hosts()) == 0 {
		return nil, fault.Failed("%s lists no host of a cluster", target.Inventory).Hint("Hosts belong in [masters], [etcd] and [nodes].")
	}
	if cluster.Basis == openshift.Inferred {
		fmt.Fprintf(os.Stderr, "The inventory names no release, so this checks for %s. Choose another with --release.\n", cluster.Release.Name)
	}
	return console{plain: f.plain || f.asJSON}.Preflight(ctx, cluster, f.Options)
}

package main

import (
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"originate/internal/export"
	"originate/internal/fault"
	"originate/internal/text"
	"originate/internal/workspace"
	"originate/inventory"
	"originate/inventory/openshift"
	"originate/inventory/secret"
)

func init() { register(showCommand) }

func showCommand() *cobra.Command {
	var asJSON bool
	var only string
	cmd := &cobra.Command{
		Use:     "show TARGET",
		GroupID: groupInventory,
		Short:   "Show hosts, roles and the values in force",
		Long: `Show an inventory as Ansible reads it: its hosts, their roles, and each value in
force with the line that sets it. Values are Python literals, so '3.10' is text
and 3.1 is a number. Secrets are hidden.

--json prints what 'ansible-inventory --list' prints. That includes the secrets
in the inventory, but not those in a cluster folder's secrets.yml.

The exit status is 1 where Ansible would refuse the inventory.`,
		Example: `  originate show mycluster
  originate show /etc/ansible/hosts --host node1.example.com
  originate show hosts.yml --json | jq .masters.hosts`,
		Args: takes(cobra.ExactArgs(1)),
		RunE: func(cmd *cobra.Command, args []string) error {
			target, err := workspace.Resolve(args[0])
			if err != nil {
				return err
			}
			if asJSON && only != "" {
				return usageError(cmd, errors.New("--json prints every host, so it cannot go with --host"))
			}
			if asJSON {
				target.Secrets = ""
			}
			inv, err := readAsAnsibleDoes(target.Inventory, inventory.ExtraVars(target.Secrets))
			switch {
			case err != nil:
				return err
			case asJSON:
				return export.List(os.Stdout, inv)
			case only == "":
				return export.Describe(os.Stdout, openshift.Read(inv, nil), inv.Hosts)
			case inv.Host(only) == nil:
				return fault.Usage("%s has no host named %s", inv.Path, only).Hint("Leave out --host to see the hosts that it has.")
			}
			return export.Describe(os.Stdout, openshift.Read(inv, nil), []*inventory.Host{inv.Host(only)})
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the JSON of 'ansible-inventory --list'")
	cmd.Flags().StringVar(&only, "host", "", "show only the host with this `name`")
	return cmd
}

// readAsAnsibleDoes mends nothing. It mentions each mistake, and fails where there is no inventory to go on with.
func readAsAnsibleDoes(path string, options ...inventory.Option) (*inventory.Inventory, error) {
	inv, err := inventory.Load(path, append(options, inventory.Verbatim())...)
	if err != nil {
		return nil, err
	}
	const mostShown = 20
	for _, p := range inv.Problems[:min(len(inv.Problems), mostShown)] {
		fmt.Fprintln(os.Stderr, text.Line(p.Place()+": "+secret.Redact(p.Cause)+". "+p.Fix))
	}
	if more := len(inv.Problems) - mostShown; more > 0 {
		fmt.Fprintf(os.Stderr, "and %d more\n", more)
	}
	switch {
	case slices.ContainsFunc(inv.Problems, func(p inventory.Problem) bool { return p.ID == inventory.ProblemLimit }), inv.Incomplete() && len(inv.Hosts) == 0 && !inv.Refused():
		return nil, fault.Failed("cannot read %s", path)
	case inv.Refused():
		return nil, fault.Failed("Ansible would refuse %s", path).Hint("'originate check' explains each mistake, and with --fix mends those that have one right answer.")
	}
	return inv, nil
}

package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"al.essio.dev/pkg/shellescape"
	"github.com/spf13/cobra"

	"originate/internal/fault"
	"originate/internal/finding"
	"originate/internal/text"
	"originate/internal/workspace"
	"originate/inventory"
	"originate/inventory/check"
	"originate/inventory/cluster"
)

func init() { register(newCommand) }

func newCommand() *cobra.Command {
	var force bool
	cmd := &cobra.Command{
		Use:     "new DIR",
		GroupID: groupInventory,
		Short:   "Write a cluster folder from flags, without the wizard",
		Long: `Write a cluster folder from flags: the same files as the wizard's, with a flag for each of its
questions. No host is contacted. The inventory is checked first, and nothing is written if it has errors.

A host is a name or an IPv4 address, NAME=ADDRESS, or a range such as node[1:3].example.com (quote it).
localhost means this machine. Without --etcd the masters run etcd, and without --infra the router and
the registry. Without a password, one is made up and shown once.

--release also takes an exact version, such as 3.7.2. docs/options.md explains every flag.
Give secrets in files or on standard input, since other users can read a command line.`,
		Example: `  originate new lab --all-in-one 192.168.1.10
  originate new dev --master master.example.com --node 'node[1:2].example.com'
  originate new prod --release 3.11 --master 'master[1:3].example.com' --lb lb.example.com \
    --infra 'infra[1:2].example.com' --node 'node[1:4].example.com' --admin-password-stdin < password.txt`,
		Args: takes(cobra.ExactArgs(1)),
	}
	answers := bindAnswerFlags(cmd)
	cmd.Flags().BoolVar(&force, "force", false, "write into a folder that is not empty; its inventory is kept as inventory.ini.bak")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		draft := cluster.New(cluster.ThisMachine())
		madeUp, err := answers.apply(cmd.Context(), &draft.Spec)
		if err != nil {
			return err
		}
		if err := saveNew(args[0], draft, force); err != nil {
			return err
		}
		announceNew(args[0], &draft.Spec, madeUp)
		return nil
	}
	return cmd
}

func saveNew(dir string, draft *cluster.Draft, force bool) error {
	files, err := draft.Render()
	if err != nil {
		return err
	}
	findings := check.Run(inventory.Parse(filepath.Join(dir, workspace.InventoryFile), files.Inventory), check.Options{}).Findings()
	if len(findings) > 0 {
		printStyled(os.Stderr, findings.Render(widthOf(os.Stderr))+"\n")
	}
	if findings.HasErrors() {
		return fault.Failed("the inventory would have %s, so nothing was written", findings.With(finding.Error).Summary()).Hint("Change the flags as each fix says.")
	}
	err = workspace.Save(dir, workspace.Contents{Inventory: files.Inventory, Secrets: files.Secrets, Release: draft.Spec.Release()}, force)
	if errors.Is(err, workspace.ErrOccupied) {
		return fault.Usage("%w", err).Hint("Name another folder, edit this one with 'originate %s', or add --force.", shellescape.Quote(dir))
	}
	return err
}

func announceNew(dir string, s *cluster.Spec, password string) {
	fmt.Println(text.Line(filepath.Join(dir, workspace.InventoryFile)))
	for _, section := range cluster.Sections() {
		if slices.Contains([]string{"layout", "release", "hosts", "names", "sources", "storage"}, section.ID) {
			fmt.Fprintf(os.Stderr, "  %-21s%s\n", section.Title, text.Line(section.Summary(s)))
		}
	}
	for _, note := range s.Todo() {
		fmt.Fprintf(os.Stderr, "  %-21s%s\n", "To do", text.Line(note))
	}
	if password != "" {
		fmt.Fprintf(os.Stderr, "\nThe admin password is %s\nNote it now: only its hash was saved.\n", password)
	}
	fmt.Fprintf(os.Stderr, "\nNext: originate install %s\n", text.Line(shellescape.Quote(dir)))
}

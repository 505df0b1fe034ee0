package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"al.essio.dev/pkg/shellescape"
	"github.com/spf13/cobra"

	"originate/internal/editor"
	"originate/internal/fault"
	"originate/internal/text"
	"originate/inventory/cluster"
	"originate/tui/plain"
	"originate/tui/wizard"
)

func wizardCommand() *cobra.Command {
	var lineByLine bool
	cmd := &cobra.Command{
		Use:   "originate [TARGET]",
		Short: "Install OpenShift 3.x with the openshift-ansible playbooks",
		Long: `Install OpenShift 3.x with the openshift-ansible playbooks.

With no command, originate starts the wizard: four questions, then a page from
which you can change anything, and install, save or export. Given a TARGET, a
cluster folder or an inventory file, the wizard opens that for editing.`,
		Example: `  originate                      make a cluster
  originate mycluster            change one
  originate check hosts.ini      find the mistakes in any inventory
  originate demo                 see what an install looks like`,
		Args:                       targetOrTypo,
		SuggestionsMinimumDistance: 2,
		RunE: func(cmd *cobra.Command, args []string) error {
			if !interactive() {
				return fault.Usage("the wizard needs a terminal").
					Hint("In a script, 'originate new' gives the same files from flags. See 'originate new --help'.")
			}
			return runWizard(cmd.Context(), args, lineByLine || os.Getenv("TERM") == "dumb")
		},
	}
	cmd.Flags().BoolVar(&lineByLine, "plain", false, "ask line by line, for screen readers and serial consoles")
	return cmd
}

func targetOrTypo(cmd *cobra.Command, args []string) error {
	return cmp.Or(typo(cmd, args), takes(cobra.MaximumNArgs(1))(cmd, args))
}

// flagOrTypo blames a mistyped command before the flags that were meant for it.
func flagOrTypo(cmd *cobra.Command, err error) error {
	return cmp.Or(typo(cmd, cmd.Flags().Args()), usageError(cmd, err))
}

// typo keeps a mistyped command from being taken for the name of a cluster.
func typo(cmd *cobra.Command, args []string) error {
	if cmd.HasParent() || len(args) == 0 {
		return nil
	}
	if _, err := os.Lstat(args[0]); err == nil || strings.ContainsAny(args[0], "./") {
		return nil
	}
	unknown := fault.Usage("%q is neither a command nor a cluster folder or inventory", args[0])
	if near := cmd.SuggestionsFor(args[0]); len(near) > 0 {
		return unknown.Hint("Did you mean 'originate %s'?", strings.Join(near, "' or 'originate "))
	}
	return unknown.Hint("'originate' alone makes a new cluster, and 'originate --help' lists the commands.")
}

func runWizard(ctx context.Context, args []string, lineByLine bool) error {
	e, err := openEditor(args)
	if err != nil {
		return err
	}
	run := wizard.Run
	if lineByLine {
		run = plain.Run
	}
	outcome, err := keepingDraft(ctx, e, run)
	if err != nil || outcome.Saved == "" {
		return err
	}
	fmt.Fprintf(os.Stderr, "Saved %s.\n", text.Line(outcome.Saved))
	if outcome.Install {
		return installCluster(ctx, outcome.Saved, lineByLine)
	}
	saved := text.Line(shellescape.Quote(outcome.Saved))
	if outcome.Findings.HasErrors() {
		fmt.Fprintf(os.Stderr, "It has %s. To see them:\n  originate check %s\n", outcome.Findings.Summary(), saved)
	} else if !e.InPlace(outcome.Saved) {
		fmt.Fprintf(os.Stderr, "To install it:\n  originate install %s\n", saved)
	}
	return nil
}

func openEditor(args []string) (*editor.Editor, error) {
	if len(args) == 0 {
		return editor.New(cluster.ThisMachine()), nil
	}
	e, err := editor.Open(args[0], cluster.ThisMachine())
	if unreadable, ok := errors.AsType[*editor.UnreadableError](err); ok {
		_ = report(unreadable.Findings, false, "")
		return nil, fault.Failed("the wizard cannot open an inventory that Ansible refuses").
			Hint("Mend the lines above. 'originate check --fix %s' mends those with one right answer.", shellescape.Quote(args[0]))
	}
	return e, err
}

// keepingDraft runs a wizard, and keeps its answers as a draft however it ends: by a key, a signal or a panic.
func keepingDraft(ctx context.Context, e *editor.Editor, run func(context.Context, *editor.Editor, *editor.Answers) (editor.Outcome, error)) (editor.Outcome, error) {
	ctx, stop := signal.NotifyContext(ctx, syscall.SIGHUP)
	defer stop()
	answers := e.Start()
	defer func() {
		if kept, err := e.Keep(answers, true); err != nil {
			fmt.Fprintf(os.Stderr, "Your answers could not be kept as a draft: %s\n", text.Line(err.Error()))
		} else if kept {
			fmt.Fprintln(os.Stderr, "Not saved. Your answers are kept as a draft, which the next start offers.")
		}
	}()
	return run(ctx, e, &answers)
}

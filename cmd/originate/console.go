package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"

	"golang.org/x/term"

	"originate/internal/fault"
	"originate/internal/finding"
	"originate/internal/preflight"
	"originate/internal/run"
	"originate/internal/text"
	"originate/inventory/openshift"
	"originate/pinning/toolchain"
	"originate/tui/grid"
	"originate/tui/progress"
)

// console is the terminal, or the lack of one, as an install.Console.
type console struct{ plain bool }

func (console) Say(format string, args ...any) {
	printProgress(toolchain.Progress{})
	fmt.Fprintln(os.Stderr, text.Block(fmt.Sprintf(format, args...)))
}

func (console) Show(findings finding.List) {
	if len(findings) > 0 {
		printStyled(os.Stderr, "\n"+findings.Render(widthOf(os.Stderr))+"\n")
	}
}

func (console) CanAsk() bool { return interactive() }

func (console) Confirm(ctx context.Context, question string) bool {
	return confirm(ctx, text.Block(question))
}

func (console) Ask(ctx context.Context, question string) string {
	return ask(ctx, text.Block(question))
}

func (console) AskSecret(ctx context.Context, question string) (string, error) {
	stdin := int(os.Stdin.Fd())
	echoing, err := term.GetState(stdin)
	if err != nil {
		return "", err
	}
	fmt.Fprint(os.Stderr, question, " ")
	defer fmt.Fprintln(os.Stderr)
	typed := make(chan []byte, 1)
	go func() {
		secret, _ := term.ReadPassword(stdin)
		typed <- secret
	}()
	select {
	case secret := <-typed:
		return string(secret), nil
	case <-ctx.Done():
		_ = term.Restore(stdin, echoing)
		return "", ctx.Err()
	}
}

func (console) Lend(ctx context.Context, argv []string) error {
	cmd := exec.CommandContext(ctx, argv[0], argv[1:]...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = os.Stdin, os.Stderr, os.Stderr
	return cmd.Run()
}

func (c console) Preflight(ctx context.Context, cluster *openshift.Cluster, options preflight.Options) (*preflight.Report, error) {
	if viewOptions(c.plain).Plain {
		c.Say("Examining the hosts...")
		return preflight.Run(ctx, cluster, options)
	}
	return grid.Run(ctx, cluster, options)
}

// Follow is for a run that the sequence waits for.
func (c console) Follow(ctx context.Context, record run.Record) error {
	ending, err := c.watch(ctx, record)
	if err == nil && ending == progress.Detached {
		return fault.Failed("you left before run %s ended, so the steps after it were not started", record.ID()).
			Hint("Once it has ended, give the same command again.")
	}
	if err != nil {
		return err
	}
	return ending.Err()
}

// watch shows a run that this process started. The full-screen view has its own Ctrl+C.
func (c console) watch(ctx context.Context, record run.Record) (progress.Ending, error) {
	options := viewOptions(c.plain)
	for {
		ending, err := progress.Follow(ctx, record, options)
		if !options.Plain || ctx.Err() == nil || !record.Alive() {
			return ending, err
		}
		var stop context.CancelFunc
		ctx, stop = interruptible(context.WithoutCancel(ctx))
		defer stop()
		// A second Ctrl+C is a yes.
		if !interactive() || confirm(ctx, "\nStop Ansible? Hosts may be left half configured.") || ctx.Err() != nil {
			if err := record.Stop(); err != nil {
				return ending, err
			}
			return progress.Follow(context.WithoutCancel(ctx), record, progress.Options{Plain: true, OnlyNew: true})
		}
		options.OnlyNew = true
	}
}

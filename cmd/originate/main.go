// Originate installs OpenShift 3.x with the openshift-ansible playbooks.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"originate/internal/fault"
	"originate/internal/text"
)

func main() {
	ctx, stop := interruptible(context.Background())
	err := newRoot().ExecuteContext(ctx)
	stop()
	if err != nil && !errors.Is(err, fault.ErrReported) && !errors.Is(err, context.Canceled) {
		fmt.Fprintln(os.Stderr, "originate:", text.Block(err.Error()))
		if hint := fault.HintOf(err); hint != "" {
			fmt.Fprintln(os.Stderr, text.Block(hint))
		}
	}
	os.Exit(fault.ExitStatus(err))
}

func interruptible(ctx context.Context) (context.Context, context.CancelFunc) {
	return signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
}

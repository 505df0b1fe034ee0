// Package grid shows preflight as it happens: a row for each host, a column for each kind of check.
package grid

import (
	"cmp"
	"context"
	"fmt"
	"os"

	"charm.land/lipgloss/v2"

	"originate/internal/preflight"
	"originate/inventory/openshift"
	"originate/tui"
	"originate/tui/theme"
)

// Run is preflight.Run with the grid on standard error, which must be a terminal.
// The finished grid stays on the screen.
func Run(ctx context.Context, cluster *openshift.Cluster, options preflight.Options) (*preflight.Report, error) {
	looking, stop := context.WithCancel(ctx)
	defer stop()
	rows := make(chan preflight.Row, 3*len(cluster.Hosts())) // never full: a host has three updates
	options.Observe = func(row preflight.Row) { rows <- row }
	var report *preflight.Report
	done := make(chan error, 1)
	go func() {
		defer close(rows)
		var err error
		report, err = preflight.Run(looking, cluster, options)
		done <- err
	}()

	shown := newModel(rows)
	_, viewErr := tui.Run(ctx, shown)
	stop()
	if err := cmp.Or(ctx.Err(), viewErr, <-done); err != nil {
		return nil, err
	}
	_, _ = lipgloss.Fprint(os.Stderr, theme.Printable(fmt.Sprintln(shown.table.render(shown.width, shown.height, ""))))
	return report, nil
}

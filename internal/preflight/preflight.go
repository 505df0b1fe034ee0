// Package preflight looks at every host over SSH, without changing it, and says what would make
// an install fail. A shell probe gathers facts; the rules in this package judge them.
package preflight

import (
	"cmp"
	"context"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"originate/inventory/openshift"
)

// DefaultTimeout is how long one host may take.
const DefaultTimeout = 30 * time.Second

// Each host under way costs an ssh process and three descriptors.
const mostAtOnce = 64

// Purpose is what the hosts are about to undergo, which decides the rules that apply.
type Purpose int

const (
	// Install applies every rule.
	Install Purpose = iota
	// Continue expects this same cluster on the hosts, in part or whole, and the disk that it takes.
	Continue
	// Scale checks the hosts of [new_nodes] and its like, and of the others only that they can reach these.
	Scale
	// LogIn stops at whether each host can be reached as root.
	LogIn
)

// Options adjusts a Run. The zero value checks everything.
type Options struct {
	Purpose Purpose
	// Ignore lists ids to leave out of the report, and so out of its plan and offer.
	Ignore []string
	// SudoPassword is for hosts whose inventory gives none.
	SudoPassword string
	Timeout      time.Duration
	// Observe is told of every host before any is asked, and again whenever its row changes.
	// Calls do not overlap.
	Observe func(Row)
}

// Run checks the cluster's hosts side by side. The only error is that of ctx.
func Run(ctx context.Context, cluster *openshift.Cluster, options Options) (*Report, error) {
	options.Timeout = cmp.Or(options.Timeout, DefaultTimeout)
	s := newSurvey(cluster, options)
	var observing sync.Mutex
	show := func(h *host, final bool) {
		if options.Observe != nil {
			observing.Lock()
			defer observing.Unlock()
			options.Observe(h.row(final))
		}
	}
	for _, h := range s.hosts {
		show(h, false)
	}
	s.each(func(h *host) {
		h.visit(ctx)
		h.judge(false)
		show(h, false)
	})
	if options.Purpose != LogIn {
		s.compareNames(ctx)
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	for _, h := range s.hosts {
		h.judge(true)
		show(h, true)
	}
	return s.report(), nil
}

func (s *survey) each(do func(*host)) {
	var group errgroup.Group
	group.SetLimit(mostAtOnce)
	for _, h := range s.hosts {
		group.Go(func() error {
			do(h)
			return nil
		})
	}
	_ = group.Wait()
}

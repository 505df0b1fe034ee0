package preflight

import (
	"context"
	"errors"
	"math/rand/v2"
	"os"
	"time"

	"originate/internal/remote"
)

// access is what stood in the way of a login, with what helps to mend it.
type access struct {
	failure    *remote.Error
	newKey     *remote.HostKey
	identities []remote.Identity
	forgetKey  []string
	// forwarded is set where the login works only through the agent of an SSH session.
	forwarded bool
}

func (a access) failed(kind remote.Kind) bool { return a.failure != nil && a.failure.Kind == kind }

func (h *host) visit(ctx context.Context) {
	defer func() { h.visited = true }()
	script := h.probe()
	h.access.failure = h.gather(ctx, h.connection, script)
	if h.access.failure == nil {
		h.access.forwarded = h == h.first && h.needsForwardedAgent(ctx)
		return
	}
	switch h.access.failure.Kind {
	case remote.UnknownHostKey:
		key, err := h.connection.HostKey(ctx, h.options.Timeout)
		if err == nil {
			h.access.newKey = &key
		} else if failure, ok := errors.AsType[*remote.Error](err); ok {
			h.access.failure = failure
		}
	case remote.ChangedHostKey:
		h.access.forgetKey = h.connection.ForgetKey(ctx)
	case remote.Denied:
		h.access.identities = h.connection.Identities(ctx)
	case remote.SudoPassword, remote.SudoWrong, remote.SudoTerminal, remote.SudoDenied:
		// Nearly every fact can be had without root, so the rest need not wait for another run.
		unprivileged := h.connection
		unprivileged.Become = false
		_ = h.gather(ctx, unprivileged, script)
	}
}

func (h *host) gather(ctx context.Context, connection remote.Connection, script string) *remote.Error {
	const attempts = 4
	for attempt := 1; ; attempt++ {
		h.asked = time.Now()
		out, err := connection.Run(ctx, script, h.options.Timeout)
		h.answered = time.Now()
		if err == nil {
			h.facts = newFacts()
			h.facts.read(out)
			return nil
		}
		failure, ok := errors.AsType[*remote.Error](err)
		if !ok {
			return &remote.Error{Kind: remote.TimedOut}
		}
		if attempt == attempts || !failure.Passing() {
			return failure
		}
		time.Sleep(rand.N(time.Duration(attempt) * time.Second))
	}
}

func (h *host) needsForwardedAgent(ctx context.Context) bool {
	if h.connection.Local || os.Getenv("SSH_CONNECTION") == "" || os.Getenv("SSH_AUTH_SOCK") == "" {
		return false
	}
	_, err := h.connection.WithoutAgent().Run(ctx, "", h.options.Timeout)
	return remote.KindOf(err) == remote.Denied || remote.KindOf(err) == remote.JumpFailed
}

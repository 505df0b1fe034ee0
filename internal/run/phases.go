package run

import (
	"path/filepath"
	"slices"
	"strings"

	"originate/internal/event"
	"originate/pinning/phase"
)

// tracker turns one playbook's checkpoints and plays into phase events.
// Checkpoints repeat for each host on some releases, and some phases have none.
type tracker struct {
	expected []phase.Phase
	emit     func(event.Event)
	// accept judges a phase that the playbook calls finished.
	accept func(phase.Phase) bool

	open *phase.Phase
	seen []string
}

// begin opens the first phase, so that the seconds Ansible takes to load count towards it.
func (t *tracker) begin() {
	if len(t.expected) > 0 {
		t.start(t.expected[0])
	}
}

// The methods below report whether the run may go on.

func (t *tracker) play(name, file string) bool {
	i := slices.IndexFunc(t.expected, func(p phase.Phase) bool {
		return p.StartsAt != "" && (p.StartsAt == name || strings.HasSuffix(filepath.Clean(file), "/"+p.StartsAt))
	})
	return i < 0 || t.start(t.expected[i])
}

func (t *tracker) checkpoint(key, title string, complete bool) bool {
	key = phase.TrimCheckpoint(key)
	p := phase.Phase{Key: key, Title: title, Checkpoint: key}
	if i := slices.IndexFunc(t.expected, func(p phase.Phase) bool { return p.Checkpoint == key }); i >= 0 {
		p = t.expected[i]
	}
	switch {
	case p.Title == "":
		// 3.6 passes a stray checkpoint of GlusterFS on every run.
	case !complete:
		return t.start(p)
	case t.open != nil && t.open.Key == p.Key:
		return t.finish()
	}
	return true
}

func (t *tracker) start(p phase.Phase) bool {
	if slices.Contains(t.seen, p.Key) {
		return true
	}
	if !t.finish() {
		return false
	}
	t.open, t.seen = &p, append(t.seen, p.Key)
	t.emit(event.Event{Kind: event.PhaseStart, Phase: p.Key, Name: p.Title})
	return true
}

func (t *tracker) finish() bool {
	if t.open == nil {
		return true
	}
	if !t.accept(*t.open) {
		return false
	}
	t.emit(event.Event{Kind: event.PhaseEnd, Phase: t.open.Key})
	t.open = nil
	return true
}

// Package wizard is the full-screen wizard. Its pages are generic over the questions of
// package cluster, and leave every decision to that and to package editor.
package wizard

import (
	"context"

	tea "charm.land/bubbletea/v2"

	"originate/internal/editor"
	"originate/inventory/cluster"
	"originate/tui"
	"originate/tui/theme"
)

// page is one screen. Esc, Ctrl+C and the frame around it are the wizard's.
type page interface {
	press(w *wizard, key tea.KeyPressMsg) tea.Cmd
	view(w *wizard, width, height int) []string
	hints(w *wizard) []theme.Hint
}

// paster is a page that takes pasted text.
type paster interface {
	paste(w *wizard, text string) tea.Cmd
}

var _ = []paster{&textPage{}, &hostsStep{}, &secretPage{}, &listPage{}, &hostTable{}, &pathPage{}}

type wizard struct {
	editor      *editor.Editor
	answers     *editor.Answers
	known       []cluster.Option
	outcome     editor.Outcome
	interrupted bool

	// pages is a stack: a step of the short path or the review page, then whatever was opened from it.
	pages []page
	// furthest is the last step that has been reached.
	furthest      int
	width, height int

	preview preview
	// waiting is set while work is under way, and backlog holds what is typed meanwhile.
	waiting bool
	backlog []tea.Msg
}

// Run shows the wizard until the user saves or leaves. The answers are current however it ends.
func Run(ctx context.Context, e *editor.Editor, answers *editor.Answers) (editor.Outcome, error) {
	w := newWizard(e, answers, editor.KnownHosts())
	// At the usual 60 frames a second, waiting for the next one would be most of a key's delay.
	_, err := tui.Run(ctx, w, tea.WithFPS(120))
	if err == nil && w.interrupted {
		err = context.Canceled
	}
	return w.outcome, err
}

func newWizard(e *editor.Editor, answers *editor.Answers, known []cluster.Option) *wizard {
	w := &wizard{editor: e, answers: answers, known: known}
	w.goTo(answers.Step)
	if draft := e.Unfinished(); draft != nil {
		w.open(resumeOffer(e, draft))
	} else if e.Copying != "" {
		w.open(copyOffer(e))
	}
	return w
}

func (w *wizard) Init() tea.Cmd { return w.refresh() }

func (w *wizard) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	cmd := w.handle(msg)
	for !w.waiting && len(w.backlog) > 0 {
		next := w.backlog[0]
		w.backlog = w.backlog[1:]
		cmd = tea.Batch(cmd, w.handle(next))
	}
	return w, tea.Batch(cmd, w.refresh())
}

func (w *wizard) handle(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		w.width, w.height = msg.Width, msg.Height
	case finished:
		return msg()
	case tea.KeyPressMsg, tea.PasteMsg:
		return w.input(msg)
	}
	return nil
}

func (w *wizard) input(msg tea.Msg) tea.Cmd {
	key, isKey := msg.(tea.KeyPressMsg)
	switch {
	case isKey && key.String() == "ctrl+c":
		w.interrupted = true
		return tea.Quit
	case w.waiting:
		w.backlog = append(w.backlog, msg)
	case isKey && key.String() == "esc":
		return w.back()
	case isKey:
		return w.top().press(w, key)
	default:
		if p, ok := w.top().(paster); ok {
			return p.paste(w, msg.(tea.PasteMsg).Content)
		}
	}
	return nil
}

// finished carries the rest of an action back to the UI's thread.
type finished func() tea.Cmd

// await runs work off the UI's thread, then hands its result to then. Keys wait their turn.
func await[T any](w *wizard, work func() (T, error), then func(T, error) tea.Cmd) tea.Cmd {
	w.waiting = true
	return func() tea.Msg {
		result, err := work()
		return finished(func() tea.Cmd {
			w.waiting = false
			return then(result, err)
		})
	}
}

// quit ends the wizard, and keeps keys that were typed ahead from acting first.
func (w *wizard) quit() tea.Cmd {
	w.waiting = true
	return tea.Quit
}

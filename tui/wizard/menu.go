package wizard

import (
	tea "charm.land/bubbletea/v2"

	"originate/internal/editor"
	"originate/inventory/cluster"
	"originate/tui/theme"
)

// menuPage offers a few things to do.
type menuPage struct {
	title, about string
	facts        []cluster.Note
	options      []cluster.Option
	actions      []func(*wizard) tea.Cmd
	cursor       int
	// opening marks an offer made before the wizard starts, so there is no page to go back to.
	opening bool
}

func (p *menuPage) add(option cluster.Option, action func(*wizard) tea.Cmd) {
	p.options, p.actions = append(p.options, option), append(p.actions, action)
}

func (p *menuPage) press(w *wizard, key tea.KeyPressMsg) tea.Cmd {
	if !jump(&p.cursor, key.String(), len(p.options)) && key.String() == "enter" {
		return p.actions[p.cursor](w)
	}
	return nil
}

func (p *menuPage) view(_ *wizard, width, _ int) []string {
	width = min(width, widestPage)
	return stack(heading(p.title, p.about, width), optionLines(p.options, p.cursor, width), noteLines(p.facts, width))
}

func (p *menuPage) hints(w *wizard) []theme.Hint {
	back := w.backHint()
	if p.opening {
		back.Does = "quit"
	}
	return []theme.Hint{chooseHint, w.enterHint(), back}
}

func dismiss(w *wizard) tea.Cmd {
	w.close()
	return nil
}

func resumeOffer(e *editor.Editor, draft *editor.Draft) *menuPage {
	p := &menuPage{title: "Go on where you left off?", about: e.Describe(draft), opening: true}
	for _, step := range editor.Steps()[:draft.Step] {
		p.facts = append(p.facts, cluster.Note{Label: step.Title, Value: step.Summary(draft.Spec)})
	}
	p.add(cluster.Option{Label: "Resume", Hint: "with the answers of the draft"}, func(w *wizard) tea.Cmd {
		*w.answers = draft.Answers
		w.goTo(draft.Step)
		return nil
	})
	p.add(cluster.Option{Label: "Start afresh", Hint: "and forget the draft"}, discard(dismiss))
	return p
}

func discard(then func(*wizard) tea.Cmd) func(*wizard) tea.Cmd {
	return func(w *wizard) tea.Cmd {
		e := w.editor
		return await(w, func() (bool, error) { e.Discard(); return true, nil }, func(bool, error) tea.Cmd { return then(w) })
	}
}

func copyOffer(e *editor.Editor) *menuPage {
	p := &menuPage{title: "Work on an INI copy?", about: e.Copying, opening: true}
	p.add(cluster.Option{Label: "Make a copy", Hint: "nothing is written until you save"}, dismiss)
	p.add(cluster.Option{Label: "Quit"}, (*wizard).quit)
	return p
}

func leaveOffer() *menuPage {
	p := &menuPage{title: "Leave without saving?"}
	p.add(cluster.Option{Label: "Leave", Hint: "the next start offers your answers again"}, (*wizard).quit)
	p.add(cluster.Option{Label: "Stay"}, dismiss)
	return p
}

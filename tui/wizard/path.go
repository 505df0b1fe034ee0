package wizard

import (
	tea "charm.land/bubbletea/v2"

	"originate/internal/editor"
	"originate/tui/theme"
)

// pathPage asks for the name of a file or folder.
type pathPage struct {
	title, about string
	suggested    string
	field        field
	refused      error
	take         func(path string) tea.Cmd
}

func newPathPage(w *wizard, title, about, path string, take func(string) tea.Cmd) *pathPage {
	return &pathPage{title: title, about: about, suggested: path, field: newField(w.recall(title+path, path), ""), take: take}
}

// folderPage changes where the cluster is saved, and goes on with then if that is given.
func folderPage(w *wizard, folder string, then func() tea.Cmd) *pathPage {
	return newPathPage(w, "Which folder?", editor.AboutFolder, folder, func(path string) tea.Cmd {
		w.answers.Place = path
		w.close()
		if then == nil {
			return nil
		}
		return then()
	})
}

func (p *pathPage) press(w *wizard, key tea.KeyPressMsg) tea.Cmd {
	if key.String() != "enter" {
		p.field.update(key)
		p.typed(w)
		return nil
	}
	path, err := editor.Path(p.field.Value())
	if p.refused = err; err != nil {
		return nil
	}
	delete(w.answers.Typed, p.title+p.suggested)
	return p.take(path)
}

func (p *pathPage) paste(w *wizard, text string) tea.Cmd {
	p.field.paste(text)
	p.typed(w)
	return nil
}

func (p *pathPage) typed(w *wizard) {
	p.refused = nil
	w.remember(p.title+p.suggested, p.field.Value(), p.suggested)
}

func (p *pathPage) view(_ *wizard, width, _ int) []string {
	return stack(heading(p.title, p.about, width), p.field.view(true, "", 0, width), refusal(p.refused, width))
}

func (p *pathPage) hints(w *wizard) []theme.Hint { return []theme.Hint{w.enterHint(), w.backHint()} }

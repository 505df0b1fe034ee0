package wizard

import (
	tea "charm.land/bubbletea/v2"

	"originate/internal/editor"
	"originate/tui/theme"
)

// pathPage asks for the name of a file or folder.
type pathPage struct {
	title, about string
	field        field
	refused      error
	take         func(path string) tea.Cmd
}

func newPathPage(title, about, path string, take func(string) tea.Cmd) *pathPage {
	return &pathPage{title: title, about: about, field: newField(path, ""), take: take}
}

// folderPage changes where the cluster is saved, and goes on with then if that is given.
func folderPage(w *wizard, folder string, then func() tea.Cmd) *pathPage {
	return newPathPage("Which folder?", editor.AboutFolder, folder, func(path string) tea.Cmd {
		w.answers.Place = path
		w.close()
		if then == nil {
			return nil
		}
		return then()
	})
}

func (p *pathPage) press(_ *wizard, key tea.KeyPressMsg) tea.Cmd {
	if key.String() != "enter" {
		p.refused = nil
		p.field.update(key)
		return nil
	}
	path, err := editor.Path(p.field.Value())
	if p.refused = err; err != nil {
		return nil
	}
	return p.take(path)
}

func (p *pathPage) paste(_ *wizard, text string) tea.Cmd {
	p.field.paste(text)
	return nil
}

func (p *pathPage) view(_ *wizard, width, _ int) []string {
	return stack(heading(p.title, p.about, width), []string{p.field.view(true, "", 0, width)}, refusal(p.refused, width))
}

func (p *pathPage) hints(w *wizard) []theme.Hint { return []theme.Hint{w.enterHint(), w.backHint()} }

package wizard

import (
	tea "charm.land/bubbletea/v2"

	"originate/internal/editor"
	"originate/inventory/cluster"
)

// reviewed goes on with a fresh review of the answers, unless one is missing: that question opens instead.
func (p *reviewPage) reviewed(w *wizard, then func(*editor.Review) tea.Cmd) tea.Cmd {
	e, spec := w.editor, w.spec()
	return await(w, func() (*editor.Review, error) { return e.Review(spec), nil }, func(r *editor.Review, _ error) tea.Cmd {
		if len(r.Gaps) == 0 {
			return then(r)
		}
		p.refused = r.Gaps[0].Err
		w.openQuestion(r.Gaps[0].Question)
		return nil
	})
}

func (p *reviewPage) install(w *wizard) tea.Cmd {
	return p.reviewed(w, func(r *editor.Review) tea.Cmd {
		switch {
		case r.Blocked():
			p.refused = editor.ErrBlocked
			w.open(checksPage(w))
		case w.editor.InPlace(w.answers.Place):
			w.open(folderPage(w, w.editor.Folder(), func() tea.Cmd { return p.install(w) }))
		default:
			return p.write(w, r, true)
		}
		return nil
	})
}

func (p *reviewPage) save(w *wizard) tea.Cmd {
	return p.reviewed(w, func(r *editor.Review) tea.Cmd { return p.write(w, r, false) })
}

func (p *reviewPage) write(w *wizard, r *editor.Review, install bool) tea.Cmd {
	e, place := w.editor, w.answers.Place
	return p.carryOut(w, func() (*editor.Write, error) { return e.Save(r, place) }, func(path string) tea.Cmd {
		w.outcome = editor.Outcome{Saved: path, Install: install, Findings: r.Findings}
		return w.quit()
	})
}

func (p *reviewPage) export(w *wizard) tea.Cmd {
	return p.reviewed(w, func(r *editor.Review) tea.Cmd {
		menu := &menuPage{title: "Export as what?"}
		for _, format := range editor.Formats() {
			menu.add(cluster.Option{Label: format.Label, Hint: format.Hint}, func(w *wizard) tea.Cmd {
				w.open(newPathPage(w, "Export to which file?", "", format.Suggest(w.answers.Place), func(path string) tea.Cmd {
					return p.exportTo(w, r, format, path)
				}))
				return nil
			})
		}
		w.open(menu)
		return nil
	})
}

func (p *reviewPage) exportTo(w *wizard, r *editor.Review, format editor.Format, path string) tea.Cmd {
	e := w.editor
	return p.carryOut(w, func() (*editor.Write, error) { return e.Export(r, format, path) }, func(path string) tea.Cmd {
		p.status = r.Exported(path)
		return nil
	})
}

// carryOut prepares a write, asks if it would replace something, and makes it. It ends on the review page.
func (p *reviewPage) carryOut(w *wizard, prepare func() (*editor.Write, error), then func(path string) tea.Cmd) tea.Cmd {
	commit := func(write *editor.Write) tea.Cmd {
		return await(w, func() (string, error) { return write.Path, write.Commit() }, func(path string, err error) tea.Cmd {
			w.closeAll()
			if p.refused = err; err != nil {
				return nil
			}
			return then(path)
		})
	}
	return await(w, prepare, func(write *editor.Write, err error) tea.Cmd {
		switch p.refused = err; {
		case err != nil:
			w.closeAll()
		case write.Replaces == "":
			return commit(write)
		default:
			w.open(&readerPage{
				title: write.Question(), about: write.Replaces,
				lines:   func(width int) []string { return diffLines(write.Diff, width) },
				confirm: func() tea.Cmd { return commit(write) }, agreed: write.Expected,
			})
		}
		return nil
	})
}

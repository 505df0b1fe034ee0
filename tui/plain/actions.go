package plain

import (
	"cmp"
	"strings"

	"originate/internal/editor"
)

func (w *wizard) install(r *editor.Review) error {
	if len(r.Gaps) == 0 && r.Blocked() {
		w.refuse(editor.ErrBlocked)
		return w.sayChecks(r)
	}
	if w.editor.InPlace(w.answers.Place) {
		if err := w.askFolder(w.editor.Folder()); err != nil || w.editor.InPlace(w.answers.Place) {
			return err
		}
	}
	return w.save(r, true)
}

func (w *wizard) save(r *editor.Review, install bool) error {
	if len(r.Gaps) > 0 {
		return w.closeGap(r)
	}
	path, err := w.carryOut(w.editor.Save(r, w.answers.Place))
	if path != "" {
		w.outcome = editor.Outcome{Saved: path, Install: install, Findings: r.Findings}
	}
	return err
}

func (w *wizard) closeGap(r *editor.Review) error {
	w.refuse(r.Gaps[0].Err)
	return w.open(r.Gaps[0].Question)
}

func (w *wizard) export(r *editor.Review) error {
	if len(r.Gaps) > 0 {
		return w.closeGap(r)
	}
	var menu []item
	for _, format := range editor.Formats() {
		menu = append(menu, item{format.Label, format.Hint, func() error {
			path, err := w.askPath("File", format.Suggest(w.answers.Place))
			if err != nil {
				return err
			}
			if path, err = w.carryOut(w.editor.Export(r, format, path)); path != "" {
				w.say("%s", r.Exported(path))
			}
			return err
		}})
	}
	w.say("\nExport as what?")
	return w.pick(menu, 0, w.explainKeys)
}

// carryOut asks if a write would replace something, and makes it. The path is empty if nothing was written.
func (w *wizard) carryOut(write *editor.Write, refused error) (path string, err error) {
	if refused == nil && write.Replaces != "" {
		if err := w.print(write.Diff); err != nil {
			return "", err
		}
		w.say("%s", write.Replaces)
		if yes, err := w.agrees(write.Question()); err != nil || !yes {
			return "", err
		}
	}
	if refused == nil {
		refused = write.Commit()
	}
	if refused != nil {
		w.refuse(refused)
		return "", nil
	}
	return write.Path, nil
}

func (w *wizard) askFolder(usual string) error {
	w.say("\n%s", editor.AboutFolder)
	path, err := w.askPath("Folder", usual)
	if err == nil {
		w.answers.Place = path
	}
	return err
}

func (w *wizard) askPath(label, usual string) (string, error) {
	for {
		line, err := w.prompt(label+" ["+usual+"]", false, w.explainKeys)
		if err != nil {
			return "", err
		}
		path, err := editor.Path(cmp.Or(strings.TrimSpace(line), usual))
		if err == nil {
			return path, nil
		}
		w.refuse(err)
	}
}

package wizard

import (
	tea "charm.land/bubbletea/v2"

	"originate/internal/editor"
	"originate/inventory/cluster"
)

func (w *wizard) top() page           { return w.pages[len(w.pages)-1] }
func (w *wizard) open(p page)         { w.pages = append(w.pages, p) }
func (w *wizard) closeAll()           { w.pages = w.pages[:1] }
func (w *wizard) spec() *cluster.Spec { return w.answers.Spec }

func (w *wizard) onReview() bool { return w.answers.Step == len(editor.Steps()) }

func (w *wizard) close() {
	_, changedHosts := w.top().(*hostTable)
	_, refined := w.top().(*sectionPage)
	w.pages = w.pages[:len(w.pages)-1]
	if below, ok := w.top().(*choicePage); ok && refined {
		*below = *newChoicePage(w, below.q) // an exact version may have switched the release
	}
	if changedHosts && !w.onReview() {
		w.goTo(w.answers.Step) // the list of hosts below is out of date
	}
}

// goTo shows a step of the short path, or the review page after them.
func (w *wizard) goTo(step int) {
	w.answers.Step, w.furthest = step, max(w.furthest, step)
	w.preview.rebase(w)
	if w.onReview() {
		w.pages = []page{newReviewPage(w)}
		return
	}
	w.pages = []page{w.pageFor(editor.Steps()[step].Questions[0])}
}

// done leaves a question that has been answered.
func (w *wizard) done() {
	if len(w.pages) > 1 {
		w.close()
	} else {
		w.goTo(w.answers.Step + 1)
	}
}

func (w *wizard) back() tea.Cmd {
	menu, _ := w.top().(*menuPage)
	switch {
	case menu != nil && menu.opening:
		return w.quit()
	case len(w.pages) > 1:
		w.close()
	case w.answers.Step > 0 && w.editor.IsNew():
		w.goTo(w.answers.Step - 1)
	case w.editor.Untouched(*w.answers):
		return w.quit()
	default:
		w.open(leaveOffer())
	}
	return nil
}

// openSection goes straight to the question of a section that has only one.
func (w *wizard) openSection(section *cluster.Section) {
	w.preview.rebase(w)
	if len(section.Questions) > 1 {
		w.open(&sectionPage{section: section, opened: w.spec()})
	} else {
		w.openQuestion(section.Questions[0])
	}
}

func (w *wizard) openQuestion(q *cluster.Question) {
	if q.Kind == cluster.HostTable && len(w.spec().Hosts) > 0 {
		w.open(newHostTable(w, q))
	} else {
		w.open(w.pageFor(q))
	}
}

func (w *wizard) pageFor(q *cluster.Question) page {
	if reason := q.ReadOnly(w.spec()); reason != "" {
		return helpPage(w, q)
	}
	switch q.Kind {
	case cluster.Choice, cluster.YesNo:
		return newChoicePage(w, q)
	case cluster.Secret:
		return newSecretPage(w, q)
	case cluster.List:
		return newListPage(w, q)
	case cluster.HostTable:
		// As one line of text, more would slow every key down.
		const longestList = 3000
		if len(w.spec().Hosts) > longestList {
			return newHostTable(w, q)
		}
		return &hostsStep{textPage: newTextPage(w, q, "e.g. "+q.Placeholder(w.spec()))}
	default:
		return newTextPage(w, q, q.Placeholder(w.spec()))
	}
}

package wizard

import (
	"maps"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"
	"github.com/aymanbagabas/go-udiff/lcs"

	"originate/internal/editor"
	"originate/internal/text"
	"originate/inventory/cluster"
)

// trial is the answers so far, with one more that is being typed or pointed at.
type trial struct {
	spec     *cluster.Spec
	question *cluster.Question
	answer   string
	// pending is unset when there is no further answer, and question only says where to look.
	pending bool
}

// trier is a page whose question the preview follows.
type trier interface {
	trying(w *wizard) trial
}

// result is what a trial amounts to.
type result struct {
	trial
	// tried is the trial's spec with its answer taken, if that is valid.
	tried  *cluster.Spec
	review *editor.Review
	// changes says what else the answer would alter.
	changes []string
	lines   []string
	changed []bool
	// focus is the line that the inventory pane should show.
	focus int
}

// preview keeps the result of the latest trial coming, one at a time and off the UI's thread.
type preview struct {
	*result
	running bool
	// basis is the spec that changed lines are marked against, and basisLines its inventory once known.
	basis      *cluster.Spec
	basisLines []string
}

// rebase starts marking afresh. An opened inventory stays marked against the file.
func (p *preview) rebase(w *wizard) {
	basis := w.spec()
	if !w.editor.IsNew() {
		basis = w.editor.Start().Spec
	}
	if basis != p.basis {
		p.basis, p.basisLines = basis, nil
	}
}

func (w *wizard) trial() trial {
	if t, ok := w.top().(trier); ok {
		return t.trying(w)
	}
	return trial{spec: w.spec()}
}

func (w *wizard) refresh() tea.Cmd {
	p, want := &w.preview, w.trial()
	if p.running || p.result != nil && p.trial == want && p.basisLines != nil {
		return nil
	}
	p.running = true
	e, last, basis, basisLines := w.editor, p.result, p.basis, p.basisLines
	answers := *w.answers
	answers.Typed = maps.Clone(answers.Typed)
	return func() tea.Msg {
		if last != nil && last.spec != want.spec {
			// A failure is reported when the wizard ends and keeps the draft again.
			_, _ = e.Keep(answers, false)
		}
		r := try(e, want, last)
		if basisLines == nil && basis == r.tried {
			basisLines = r.lines
		} else if basisLines == nil {
			basisLines = linesOf(e.Review(basis))
		}
		r.mark(basisLines)
		return finished(func() tea.Cmd {
			p.result, p.running = r, false
			if p.basis == basis {
				p.basisLines = basisLines
			}
			return nil
		})
	}
}

func try(e *editor.Editor, t trial, last *result) *result {
	r := &result{trial: t, tried: t.spec}
	if t.pending {
		if tried, err := editor.Answer(t.spec, t.question, t.answer); err == nil {
			r.tried, r.changes = tried, t.spec.ReleaseChanges(tried)
		}
	}
	if last != nil && last.tried == r.tried {
		r.review, r.lines = last.review, last.lines
	} else {
		r.review = e.Review(r.tried)
		r.lines = linesOf(r.review)
	}
	return r
}

func linesOf(r *editor.Review) []string {
	if r.Err != nil {
		return []string{"# " + editor.Sentences(r.Err)}
	}
	return strings.Split(strings.TrimSuffix(strings.ReplaceAll(text.Block(r.Text), "\t", "  "), "\n"), "\n")
}

// mark notes the lines that differ from basis, and focuses on the question's variable or else the first of them.
func (r *result) mark(basis []string) {
	r.changed = make([]bool, len(r.lines))
	for _, d := range lcs.DiffLines(basis, r.lines) {
		for i := d.ReplStart; i < d.ReplEnd; i++ {
			r.changed[i] = true
		}
	}
	r.focus = slices.Index(r.changed, true)
	if r.question == nil || len(r.question.Variables) == 0 {
		return
	}
	prefix := r.question.Variables[0] + "="
	if r.question.Kind == cluster.HostTable {
		prefix = "[masters]"
	}
	if at := slices.IndexFunc(r.lines, func(line string) bool { return strings.HasPrefix(line, prefix) }); at >= 0 {
		r.focus = at
	}
}

// shown returns the answers as they would be with what is being entered for q.
func (w *wizard) shown(q *cluster.Question) *cluster.Spec {
	if r := w.preview.result; r != nil && r.question == q && r.spec == w.spec() {
		return r.tried
	}
	return w.spec()
}

// review returns the latest review of the accepted answers, or nil while that is being made.
func (w *wizard) review() *editor.Review {
	if r := w.preview.result; r != nil && r.tried == w.spec() {
		return r.review
	}
	return nil
}

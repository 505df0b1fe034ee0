package plain

import (
	"slices"
	"strconv"
	"strings"

	"originate/internal/editor"
	"originate/internal/fault"
	"originate/inventory/cluster"
)

// editList shows a list and makes one change to it. Enter alone goes back.
func (w *wizard) editList(q *cluster.Question) error {
	items := editor.Items(w.spec(), q)
	for i, item := range items {
		w.say("%3d. %s", i+1, editor.ItemLabel(q, item))
	}
	label := "Item to add, -NUMBER to remove one, or Enter when done"
	if q.Slow() {
		label += " (not shown)"
	}
	line, err := w.prompt(label, q.Slow(), w.help(q))
	word := strings.TrimSpace(line)
	switch number, numberErr := strconv.Atoi(word); {
	case err != nil:
		return err
	case word == "":
		w.sayNotes(q)
		return errBack
	case numberErr == nil && number < 0 && -number <= len(items):
		items = slices.Delete(items, -number-1, -number)
	case numberErr == nil && number < 0:
		w.refuse(fault.Usage("there is no item %d", -number).Hint("Type a number from the list."))
		return nil
	case strings.HasSuffix(word, helpWord) && w.complete(q, strings.TrimSuffix(word, helpWord)):
		return nil
	default:
		items = append(items, line)
	}
	if w.take(editor.Answer(w.spec(), q, strings.Join(items, "\n"))) {
		w.sayProblems(q)
	}
	return nil
}

// complete lists the ways to finish an item, and reports whether there are any.
func (w *wizard) complete(q *cluster.Question, start string) bool {
	const mostListed = 20
	found := q.Complete(w.spec(), start)
	for _, item := range found[:min(len(found), mostListed)] {
		w.say("  %s", item)
	}
	if len(found) > mostListed {
		w.say("  and %d more", len(found)-mostListed)
	}
	return len(found) > 0
}

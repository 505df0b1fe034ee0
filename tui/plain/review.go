package plain

import (
	"cmp"
	"fmt"

	"originate/internal/editor"
	"originate/internal/text"
	"originate/inventory/cluster"
	"originate/tui/theme"
)

// item is a line of a menu.
type item struct {
	label, hint string
	run         func() error
}

func (w *wizard) pick(menu []item, usual int, help func()) error {
	options := make([]cluster.Option, len(menu))
	for i, it := range menu {
		options[i] = cluster.Option{Label: it.label, Hint: it.hint}
	}
	choice, err := w.choose(options, usual, help)
	if err != nil {
		return err
	}
	return menu[choice].run()
}

// review sums the answers up, and does one thing with them.
func (w *wizard) review() error {
	r := w.editor.Review(w.spec())
	w.say("\nReview")
	for _, section := range editor.Essentials() {
		w.say("  %s: %s", section.Title, editor.Safe(section.Summary(w.spec())))
	}
	return w.pick([]item{
		{"Install", "save, check the hosts, and install", func() error { return stay(w.install(r)) }},
		{"Save", "and leave, to install later", func() error { return stay(w.save(r, false)) }},
		{"Export", "as INI, YAML, a bundle or a Vagrant lab", func() error { return stay(w.export(r)) }},
		{"Change", "see and change any answer", func() error { return untilBack(w.chooseSection) }},
		{w.editor.PlaceKind(w.answers.Place), editor.Safe(w.answers.Place), func() error { return stay(w.askFolder(w.answers.Place)) }},
		{"Checks", r.Verdict(), func() error { return w.sayChecks(r) }},
		{"Inventory", "print it", func() error { return w.print(r.Text) }},
	}, -1, w.explainKeys)
}

func (w *wizard) chooseSection() error {
	menu := []item{{"Done", "", func() error { return errBack }}}
	for _, section := range cluster.Sections() {
		if section.Applies(w.spec()) {
			menu = append(menu, item{section.Title, editor.Safe(section.Summary(w.spec())), func() error { return w.openSection(section) }})
		}
	}
	w.say("\nWhat to change")
	return w.pick(menu, 0, w.explainKeys)
}

func (w *wizard) openSection(section *cluster.Section) error {
	if len(section.Questions) == 1 {
		return w.open(section.Questions[0])
	}
	return untilBack(func() error {
		menu := []item{{"Done", "", func() error { return errBack }}}
		for _, q := range editor.Asked(w.spec(), section) {
			answer := cmp.Or(editor.Shown(w.spec(), q), editor.Safe(q.Unanswered(w.spec())))
			menu = append(menu, item{q.Title, answer, func() error { return w.open(q) }})
		}
		w.say("\n%s", section.Title)
		return w.pick(menu, 0, w.explainKeys)
	})
}

func (w *wizard) open(q *cluster.Question) error {
	if q.Kind == cluster.HostTable && len(w.spec().Hosts) > 0 {
		return untilBack(func() error { return w.editHosts(q) })
	}
	w.say("")
	return stay(w.ask(q))
}

func (w *wizard) sayChecks(r *editor.Review) error {
	for _, err := range r.Obstacles() {
		w.say("error: %s", editor.Sentences(err))
	}
	return w.print(r.Findings.Render(0) + cmp.Or(r.Findings.Summary(), r.Verdict()) + "\n")
}

// print shows text as it is, without wrapping or styles.
func (w *wizard) print(content string) error {
	_, err := fmt.Fprint(w.out, "\n"+theme.Printable(text.Block(content)))
	return err
}

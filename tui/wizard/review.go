package wizard

import (
	"strings"

	tea "charm.land/bubbletea/v2"

	"originate/internal/editor"
	"originate/internal/finding"
	"originate/inventory/cluster"
	"originate/tui/theme"
)

// reviewPage has the actions on top, and below them a row for everything that can be seen or changed.
type reviewPage struct {
	// cursor is 0 on the actions, and counts the entries from 1.
	cursor, action int
	// status is the outcome of the last action, until the next key.
	status  string
	refused error
}

// newReviewPage points at Save for an opened cluster, which may be installed already.
func newReviewPage(w *wizard) *reviewPage {
	if w.editor.IsNew() {
		return &reviewPage{}
	}
	return &reviewPage{action: 1}
}

type action struct {
	label, about string
	run          func(*reviewPage, *wizard) tea.Cmd
}

func actions() []action {
	return []action{
		{"Install", "Save, check the hosts, and install. It asks before it changes a host.", (*reviewPage).install},
		{"Save", "Save and leave, to install later.", (*reviewPage).save},
		{"Export", "Write the inventory as INI, YAML, a bundle or a Vagrant lab.", (*reviewPage).export},
	}
}

type entry struct {
	label string
	value func() string
	open  func()
	// lead is the question whose lines the inventory pane shows.
	lead *cluster.Question
}

// The first entries stay in view while the sections scroll below them.
const fixedEntries = 3

func (p *reviewPage) entries(w *wizard) []entry {
	entries := []entry{
		{w.editor.PlaceKind(w.answers.Place), func() string { return editor.Safe(w.answers.Place) }, func() { w.open(folderPage(w, w.answers.Place, nil)) }, nil},
		{"Checks", func() string { return verdict(w.review()) }, func() { w.open(checksPage(w)) }, nil},
		{"Inventory", func() string { return theme.Muted.Render("read it") }, func() { w.open(inventoryPage(w)) }, nil},
	}
	for _, section := range cluster.Sections() {
		if section.Applies(w.spec()) {
			summary := func() string { return w.flag(section.Questions...) + editor.Safe(section.Summary(w.spec())) }
			entries = append(entries, entry{section.Title, summary, func() { w.openSection(section) }, section.Questions[0]})
		}
	}
	return entries
}

func (p *reviewPage) trying(w *wizard) trial {
	entries := p.entries(w)
	// A change of release can take a section away.
	if p.cursor = min(p.cursor, len(entries)); p.cursor == 0 {
		return trial{spec: w.spec()}
	}
	return trial{spec: w.spec(), question: entries[p.cursor-1].lead}
}

func verdict(r *editor.Review) string {
	switch {
	case r == nil:
		return theme.Muted.Render("checking" + theme.Ellipsis)
	case r.Blocked():
		return mark(finding.Error) + theme.Bad.Render(r.Verdict())
	case len(r.Findings.With(finding.Warning)) > 0:
		return mark(finding.Warning) + r.Verdict()
	default:
		return theme.Good.Render(theme.Done) + " " + r.Verdict()
	}
}

func (p *reviewPage) press(w *wizard, key tea.KeyPressMsg) tea.Cmd {
	p.status, p.refused = "", nil
	entries := p.entries(w)
	switch name := key.String(); {
	case jump(&p.cursor, name, len(entries)+1):
	case name == "left" && p.cursor > 0:
		p.cursor = 0
	case name == "left":
		p.action = max(p.action-1, 0)
	case name == "right" && p.cursor == 0:
		p.action = min(p.action+1, len(actions())-1)
	case name == "enter" && p.cursor == 0:
		return actions()[p.action].run(p, w)
	case name == "enter", name == "right":
		entries[p.cursor-1].open()
	case isHelp(key):
		w.open(keysPage())
	}
	return nil
}

func (p *reviewPage) view(w *wizard, width, height int) []string {
	var labels []string
	for _, a := range actions() {
		labels = append(labels, a.label)
	}
	focused, about := p.action, actions()[p.action].about
	if p.cursor > 0 {
		focused, about = -1, "Enter opens the row; the left arrow goes up to Install, Save and Export."
	}
	note := paragraph("  ", about, theme.Muted, width)
	if p.refused != nil {
		note = refusal(p.refused, width)
	} else if p.status != "" {
		note = paragraph(theme.Good.Render(theme.Done)+" ", p.status, plain, width)
	}
	top := append([]string{buttons(labels, focused)}, fill(note, 2)...)
	rows := p.rows(w, width)
	top = append(top, rows[:fixedEntries]...)
	return stack(top, tallWindow(rows[fixedEntries:], p.cursor-1-fixedEntries, height-len(top)-1))
}

// rows lays the entries out. That of a section may take a second line.
func (p *reviewPage) rows(w *wizard, width int) []string {
	entries := p.entries(w)
	titles := widest(entries, func(e entry) string { return e.label })
	rows := make([]string, len(entries))
	for i, e := range entries {
		first, rest, wraps := e.value(), "", false
		if i >= fixedEntries {
			first, rest, wraps = strings.Cut(strings.Join(theme.Wrap(first, width-titles-4), "\n"), "\n")
		}
		if rows[i] = row(i == p.cursor-1, e.label, titles, first); wraps {
			rows[i] += "\n" + row(false, "", titles, strings.ReplaceAll(rest, "\n", " "))
		}
	}
	return rows
}

// buttons lays out a row of actions. The focused one has brackets too, for terminals that show no styles.
func buttons(labels []string, focused int) string {
	var row []string
	for i, label := range labels {
		if i == focused {
			row = append(row, theme.Button.Render("[ "+label+" ]"))
		} else {
			row = append(row, "  "+label+"  ")
		}
	}
	return strings.Join(row, " ")
}

func (p *reviewPage) hints(w *wizard) []theme.Hint {
	if p.cursor > 0 {
		return []theme.Hint{chooseHint, {Key: "enter", Does: "open"}, w.backHint(), helpHint}
	}
	enter := theme.Hint{Key: "enter", Does: strings.ToLower(actions()[p.action].label)}
	return []theme.Hint{enter, {Key: "←→", Does: "choose"}, {Key: "↓", Does: "change something"}, w.backHint(), helpHint}
}

package wizard

import (
	"strings"
	"unicode"

	"charm.land/bubbles/v2/textinput"
	tea "charm.land/bubbletea/v2"

	"originate/internal/editor"
	"originate/internal/fault"
	"originate/inventory/cluster"
	"originate/tui/theme"
)

// secretPage asks for a password. One that is hashed, and so can never be read back, is asked twice.
type secretPage struct {
	asking
	fields []field
	cursor int
}

func newSecretPage(w *wizard, q *cluster.Question) *secretPage {
	p := &secretPage{asking: asking{q: q}, fields: []field{newField(w.answers.Typed[q.Flag], q.Placeholder(w.spec()))}}
	if q.Slow() {
		p.fields = append(p.fields, newField("", ""))
	}
	for i := range p.fields {
		p.fields[i].EchoMode = textinput.EchoPassword
	}
	return p
}

func (p *secretPage) trying(w *wizard) trial { return trial{spec: w.spec(), question: p.q} }

func (p *secretPage) press(w *wizard, key tea.KeyPressMsg) tea.Cmd {
	switch {
	case key.String() == "enter":
		return p.enter(w)
	case move(&p.cursor, key.String(), len(p.fields)):
	case p.fields[p.cursor].wantsHelp(key):
		w.open(helpPage(w, p.q))
	default:
		p.fields[p.cursor].update(key)
		p.typed(w)
	}
	return nil
}

func (p *secretPage) paste(w *wizard, text string) tea.Cmd {
	// The field would turn them into spaces unseen, and so make another password.
	if strings.ContainsFunc(strings.Trim(text, "\r\n"), unicode.IsControl) {
		p.refused = fault.Usage("what was pasted has a tab or a line break in it").Hint("Paste or type the password alone.")
		return nil
	}
	p.fields[p.cursor].paste(text)
	p.typed(w)
	return nil
}

func (p *secretPage) typed(w *wizard) {
	p.refused = nil
	w.remember(p.q.Flag, p.fields[0].Value(), "")
}

func (p *secretPage) enter(w *wizard) tea.Cmd {
	password, last := p.fields[0].Value(), len(p.fields)-1
	switch {
	case password != "" && p.cursor < last:
		p.cursor++
		return nil
	case password != p.fields[last].Value():
		for i := range p.fields {
			p.fields[i].Reset()
		}
		p.typed(w)
		p.cursor, p.refused = 0, editor.ErrMistyped
		return nil
	default:
		return p.submit(w, password)
	}
}

func (p *secretPage) view(w *wizard, width, _ int) []string {
	labels := []string{"Password", "Again"}
	if len(p.fields) == 1 {
		labels = []string{""}
	}
	var input []string
	for i, label := range labels {
		input = append(input, p.fields[i].view(i == p.cursor, label, len(labels[0]), width)...)
	}
	return stack(p.heading(width), input, refusal(p.refused, width), p.notes(w, width))
}

func (p *secretPage) hints(w *wizard) []theme.Hint {
	return []theme.Hint{w.enterHint(), w.backHint(), p.fields[0].helpHint()}
}

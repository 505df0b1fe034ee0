package wizard

import (
	"strings"

	"charm.land/bubbles/v2/textinput"
	tea "charm.land/bubbletea/v2"

	"originate/internal/text"
	"originate/tui/theme"
)

// field is a line of text input.
type field struct {
	textinput.Model
	// edited is set once the user has typed; from then on a ? is text.
	edited bool
}

func newField(value, placeholder string) field {
	input := textinput.New()
	input.Prompt, input.Placeholder, input.EchoCharacter = "", text.Line(placeholder), '•'
	input.KeyMap.Paste.SetEnabled(false) // it would run a clipboard program; the terminal pastes instead
	style := textinput.StyleState{Placeholder: theme.Muted}
	input.SetStyles(textinput.Styles{Focused: style, Blurred: style})
	input.SetValue(value)
	input.Focus()
	return field{Model: input}
}

func (f *field) update(msg tea.Msg) {
	before := f.Value()
	f.Model, _ = f.Update(msg)
	f.edited = f.Value() != "" && (f.edited || f.Value() != before)
}

// paste inserts text without the line break that was copied with it.
func (f *field) paste(pasted string) {
	f.update(tea.PasteMsg{Content: strings.Trim(strings.ReplaceAll(pasted, "\r\n", "\n"), "\r\n")})
}

func (f *field) set(value string) {
	f.SetValue(value)
	f.CursorEnd()
	f.edited = value != ""
}

// takesAsText reports whether a ? would go into the field instead of opening the help.
func (f *field) takesAsText() bool { return f.edited || f.EchoMode == textinput.EchoPassword }

func (f *field) wantsHelp(key tea.KeyPressMsg) bool {
	return isHelp(key) && (key.Text == "" || !f.takesAsText())
}

func (f *field) helpHint() theme.Hint {
	if f.takesAsText() {
		return theme.Hint{Key: "f1", Does: "help"}
	}
	return helpHint
}

// view draws the field after its label, on a line to write on.
func (f *field) view(focused bool, label string, labelWidth, width int) []string {
	lead := "  "
	if focused {
		lead = theme.Selected.Render(theme.Pointer) + " "
	}
	if label != "" {
		lead = row(focused, label, labelWidth, "")
		labelWidth += 2
	}
	if room := max(width-labelWidth-3, 1); room != f.Width() {
		f.SetWidth(room)
		f.SetCursor(f.Position())
	}
	input := f.Model
	if !focused {
		input.Blur()
	}
	line := theme.Muted
	if focused {
		line = theme.Accent
	}
	return []string{lead + input.View(), strings.Repeat(" ", labelWidth+2) + line.Render(strings.Repeat(theme.Rule, f.Width()+1))}
}

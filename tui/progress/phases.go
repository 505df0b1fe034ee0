package progress

import (
	"fmt"
	"slices"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"

	"originate/internal/progress"
	"originate/internal/text"
	"originate/tui/theme"
)

const widestTitle = 32

// look is how a state is marked. The note says it in words, where the glyph does not.
type look struct {
	glyph string
	style lipgloss.Style
	note  string
}

var phaseLooks = map[progress.PhaseState]look{
	progress.Pending:     {theme.Pending, theme.Muted, ""},
	progress.Running:     {theme.Current, theme.Accent, ""},
	progress.Done:        {theme.Done, theme.Good, ""},
	progress.DoneEarlier: {theme.Done, theme.Muted, "done in an earlier run"},
	progress.Skipped:     {"-", theme.Muted, "skipped"},
	progress.NotReached:  {theme.Pending, theme.Muted, "not reached"},
	progress.Unfinished:  {theme.Warning, theme.Warn, "not completed"},
	progress.Failed:      {theme.Failed, theme.Bad, "failed"},
}

// phaseRows has a row for each phase. Spinner marks the one that is running.
func phaseRows(s *progress.State, spinner string) []string {
	width := 0
	for _, p := range s.Phases {
		width = min(max(width, ansi.StringWidth(p.Title)), widestTitle)
	}
	rows := make([]string, len(s.Phases))
	for i, p := range s.Phases {
		look, name, took := phaseLooks[p.State], theme.Pad(p.Title, width), ""
		if p.Began() {
			took = text.Clock(s.Took(p))
		}
		switch {
		case p.State == progress.Running:
			look.glyph, name = spinner, theme.Strong.Render(name)
		case !p.Began():
			name = theme.Muted.Render(name)
		}
		rows[i] = fmt.Sprintf("%s %s %6s", look.style.Render(look.glyph), name, took)
		if look.note != "" {
			rows[i] += "  " + look.style.Render(look.note)
		}
	}
	return rows
}

// fitPhases puts details under the row at focus, and folds away the rows far from it that do not fit.
func fitPhases(rows, details []string, focus, height int) []string {
	before, after := rows[:focus+1], rows[focus+1:]
	room := height - len(details)
	if len(rows) > room {
		// What is still to come matters more than what is over.
		const leastBefore = 3
		keepAfter := min(len(after), max(room-min(len(before), leastBefore), 1))
		if keepBefore := max(room-keepAfter, 2); len(before) > keepBefore {
			hidden := len(before) - keepBefore + 1
			before = slices.Concat([]string{folded(hidden, "earlier phase")}, before[hidden:])
		}
		if len(after) > keepAfter {
			after = slices.Concat(after[:keepAfter-1], []string{folded(len(after)-keepAfter+1, "more phase")})
		}
	}
	return slices.Concat(before, details, after)
}

func folded(n int, noun string) string {
	return theme.Muted.Render(theme.Ellipsis + " " + text.Count(n, noun))
}

package progress

import (
	"fmt"
	"slices"

	"al.essio.dev/pkg/shellescape"
	"charm.land/lipgloss/v2"

	"originate/internal/event"
	"originate/internal/text"
	"originate/tui/theme"
)

const mostFailures = 5

var unstyled = lipgloss.NewStyle()

var verdicts = map[event.Outcome]look{
	event.Succeeded:   {theme.Done, theme.Good, "succeeded in"},
	event.RunFailed:   {theme.Failed, theme.Bad, "failed after"},
	event.Stopped:     {theme.Warning, theme.Warn, "was stopped after"},
	event.Interrupted: {theme.Warning, theme.Warn, "was interrupted after"},
}

// result explains a run that is over. Addresses and commands are not wrapped, so that they can be copied.
func (s subject) result(width int) []string {
	end, verdict := s.state.End, verdicts[s.state.End.Outcome]
	headline := fmt.Sprintf("%s %s %s %s", verdict.glyph, wordingOf(s.state.Run).noun, verdict.note, text.Clock(s.state.Elapsed()))
	phase, inPhase := s.state.Standing()
	if inPhase {
		headline += ", in " + phase.Title
	}
	lines := append([]string{verdict.style.Bold(true).Render(headline)}, paragraph("  ", end.Reason, unstyled, width)...)
	section := func(rows ...string) {
		if len(rows) > 0 {
			lines = append(append(lines, ""), rows...)
		}
	}

	failures := s.state.Failures()
	for _, f := range failures[:min(len(failures), mostFailures)] {
		if f.Phase == phase.Title {
			f.Phase = "" // the headline has it
		}
		section(failureRows(f, width)...)
	}
	if more := len(failures) - mostFailures; more > 0 {
		section(theme.Muted.Render("  and " + text.Count(more, "more failure")))
	}
	if len(end.Findings) > 0 {
		rows := splitLines(withoutRepeats(end.Findings, lines).Render(width))
		if len(failures) > 0 && len(end.Findings) > 1 {
			rows = slices.Insert(rows, 0, theme.Strong.Render("Causes, the likeliest first"))
		}
		section(rows...)
	}
	section(s.nextSteps()...)
	return lines
}

func (s subject) nextSteps() []string {
	var rows []string
	add := func(label, value string) {
		if value != "" {
			rows = append(rows, theme.Muted.Render(fmt.Sprintf("  %-9s", label))+theme.Strong.Render(text.Line(value)))
		}
	}
	if access := s.state.End.Access; access != nil {
		add("console", access.Console)
		add("log in", access.Login)
	}
	if s.record == nil || s.state.Succeeded() {
		return rows
	}
	add("log", s.record.LogPath())
	if s.resumable() {
		add("resume", "originate install --resume "+s.cluster())
	}
	return rows
}

func (s subject) cluster() string { return shellescape.Quote(text.Line(s.record.Cluster())) }

// summary stays on the normal screen after the full-screen view has closed.
func (s subject) summary(width int) []string {
	var lines []string
	if s.playback != nil {
		lines = append(lines, theme.Warn.Render(text.Line(s.label)))
	}
	switch {
	case s.state.End != nil:
		for i, row := range phaseRows(s.state, "") {
			if s.state.Phases[i].Began() {
				lines = append(lines, row)
			}
		}
		return slices.Concat(lines, []string{""}, s.result(width))
	case s.playback != nil:
		return nil
	case s.stopping:
		return []string{wordingOf(s.state.Run).noun + " is still stopping. See it end with: originate attach " + s.cluster()}
	}
	return []string{
		fmt.Sprintf("%s goes on without this terminal, %d%% done after %s.", wordingOf(s.state.Run).noun, percent(s.state), text.Clock(s.state.Elapsed())),
		"Rejoin it with: originate attach " + s.cluster(),
	}
}

// Package theme is the look that every full-screen view shares.
//
// Colour never carries meaning alone, so the views also read under NO_COLOR, which Bubble Tea honours.
package theme

import "charm.land/lipgloss/v2"

// The colours are mid-tones that read on both white and black, so no view waits to learn the background.
var (
	Strong = lipgloss.NewStyle().Bold(true)
	Muted  = lipgloss.NewStyle().Foreground(lipgloss.ANSIColor(244))
	Accent = lipgloss.NewStyle().Foreground(lipgloss.ANSIColor(32))
	Good   = lipgloss.NewStyle().Foreground(lipgloss.ANSIColor(29))
	Warn   = lipgloss.NewStyle().Foreground(lipgloss.ANSIColor(166))
	Bad    = lipgloss.NewStyle().Foreground(lipgloss.ANSIColor(167))
	// Selected marks the row under the cursor, together with Pointer.
	Selected = Accent.Bold(true)
	// Button is the action that Enter takes.
	Button = Selected.Reverse(true)
)

package progress

import (
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"originate/internal/finding"
	"originate/internal/progress"
	"originate/tui/theme"
)

// A longer message is cut, so that the causes below it stay within reach.
const longestMessage = 24

func failureRows(f progress.Failure, width int) []string {
	task, hosts := f.Task.Name, someOf(f.Hosts)
	if f.Task.Role != "" {
		task = f.Task.Role + " : " + task
	}
	if f.Unreachable {
		hosts += " (unreachable)"
	}
	message := slices.DeleteFunc(paragraph("  message  ", f.Message, unstyled, width), func(row string) bool { return strings.TrimSpace(row) == "" })
	if cut := len(message) - longestMessage; cut > 1 {
		note := theme.Muted.Render(fmt.Sprintf("           %s %d more lines in ansible.log", theme.Ellipsis, cut))
		message = slices.Replace(message, longestMessage/2, longestMessage/2+cut, note)
	}
	return slices.Concat(
		paragraph("  phase    ", f.Phase, unstyled, width),
		paragraph("  task     ", task, unstyled, width),
		paragraph("  item     ", f.Item, unstyled, width),
		paragraph("  host     ", hosts, unstyled, width),
		message,
	)
}

// withoutRepeats leaves out the evidence that the rows above already show, however they are wrapped.
func withoutRepeats(findings finding.List, above []string) finding.List {
	squeeze := func(s string) string { return strings.Join(strings.Fields(ansi.Strip(s)), "") }
	shown := squeeze(strings.Join(above, ""))
	findings = slices.Clone(findings)
	for i, f := range findings {
		findings[i].Evidence = slices.DeleteFunc(slices.Clone(f.Evidence), func(line string) bool {
			return strings.Contains(shown, squeeze(strings.TrimPrefix(strings.TrimPrefix(line, "phase:"), "task:")))
		})
	}
	return findings
}

package progress

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"originate/internal/progress"
	"originate/internal/text"
	"originate/tui/theme"
)

const mostRetries = 3

// troubles says why the run is not moving.
func troubles(s *progress.State, width int) []string {
	lines := casualties(s)
	retries := s.Retries()
	shown, nameWidth := retries[:min(len(retries), mostRetries)], 0
	for _, r := range shown {
		nameWidth = min(max(nameWidth, ansi.StringWidth(r.Host)), width/3)
	}
	for _, r := range shown {
		lines = append(lines, detailIndent+theme.Pad(r.Host, nameWidth)+"  "+theme.Warn.Render(r.String())+theme.Muted.Render(forItem(r.Item)))
	}
	if more := len(retries) - mostRetries; more > 0 {
		lines = append(lines, detailIndent+theme.Muted.Render("and "+text.Count(more, "more host")))
	}
	if len(retries) > 0 && retries[0].Message != "" {
		lines = append(lines, detailIndent+theme.Muted.Render("last attempt: "+retries[0].Message))
	}
	if silence, ok := s.Silence(); ok {
		lines = append(lines, paragraph(detailIndent, describeSilence(silence), theme.Warn, width)...)
	}
	for _, hint := range s.Hints {
		lines = append(lines, paragraph(detailIndent, hintLabel(s)+prefixed(" on ", text.Line(hint.Host))+": "+text.Block(hint.Message), theme.Strong, width)...)
		lines = append(lines, paragraph(detailIndent+"fix: ", text.Block(hint.Fix), unstyled, width)...)
	}
	return lines
}

// casualties tells of hosts that the playbook is going on without, which dooms the run long before it ends.
func casualties(s *progress.State) []string {
	var names []string
	complaint := ""
	for _, host := range s.Hosts {
		if activity := s.Activity(host); activity == progress.Broken || activity == progress.Unreachable {
			names, complaint = append(names, host.Name), cmp.Or(complaint, host.Complaint())
		}
	}
	if names == nil {
		return nil
	}
	return []string{detailIndent + theme.Bad.Render(someOf(names)+" failed: "+text.Line(complaint))}
}

// A hint outside a wait, such as a full disk, is not the cause of anything yet.
func hintLabel(s *progress.State) string {
	if _, silent := s.Silence(); silent || len(s.Retries()) > 0 {
		return "Likely cause"
	}
	return "Noticed"
}

func forItem(item string) string {
	if item == "" {
		return ""
	}
	return " (" + item + ")"
}

func describeSilence(s progress.Silence) string {
	return fmt.Sprintf("no word for %s%s: waiting for %s", text.Clock(s.For), prefixed(" from ", someOf(s.Hosts)), s.WaitingFor)
}

func someOf(hosts []string) string {
	const named = 3
	if len(hosts) <= named {
		return strings.Join(hosts, ", ")
	}
	return strings.Join(hosts[:named-1], ", ") + " and " + text.Count(len(hosts)-named+1, "more host")
}

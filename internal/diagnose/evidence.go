package diagnose

import (
	"fmt"
	"slices"
	"strings"

	"originate/internal/text"
)

const (
	maxEvidenceWidth = 400
	maxMessageLines  = 12
	maxHostsNamed    = 8
)

// evidence says where the run failed and what it said, then quotes the clues found elsewhere.
func (p presenter) evidence(v verdict) []string {
	var lines []string
	label := func(name, value string) {
		if value != "" {
			lines = append(lines, name+": "+p.line(value))
		}
	}
	if f := v.failure; f != nil {
		label("phase", f.phase)
		if f.phase == "" {
			label("play", f.play)
		}
		label("task", f.task)
		label("hosts", severalHosts(v.results))
		lines = append(lines, p.message(v.results[0])...)
	}
	for _, h := range v.hits {
		if h.pattern == nil || !(patterns{h.pattern}).match(strings.Join(lines, "\n")) {
			lines = append(lines, p.elsewhere(v, h)+p.quote(h))
		}
	}
	return lines
}

// elsewhere names the host of a clue, if that is not the one that failed.
func (p presenter) elsewhere(v verdict, h hit) string {
	if h.host == "" || v.results == nil || h.host == v.results[0].host {
		return ""
	}
	return "on " + p.line(h.host) + ": "
}

func severalHosts(results []passage) string {
	var hosts []string
	for _, result := range results {
		if result.host != "" && !slices.Contains(hosts, result.host) {
			hosts = append(hosts, result.host)
		}
	}
	switch {
	case len(hosts) < 2:
		return ""
	case len(hosts) > maxHostsNamed:
		return strings.Join(hosts[:maxHostsNamed], ", ") + " and more"
	default:
		return strings.Join(hosts, ", ")
	}
}

func (p presenter) message(result passage) []string {
	message := result.message
	if message == "" {
		message = Message(result.text)
	}
	var lines []string
	for line := range strings.Lines(withoutBoilerplate(p.redact(message))) {
		if line = strings.TrimSpace(text.Line(line)); line != "" && !isStreamHeading(line) {
			lines = append(lines, shorten(line))
		}
	}
	if extra := len(lines) - maxMessageLines; extra > 1 {
		lines = slices.Replace(lines, maxMessageLines-3, len(lines)-3, fmt.Sprintf("(%d more lines)", extra))
	}
	return lines
}

// quote returns the line around a match. It redacts first, as a cut could hide what marks a secret.
func (p presenter) quote(h hit) string {
	const lead = 120
	source := unescape.Replace(p.redact(h.whole()))
	if h.pattern != nil {
		start, end, _ := h.pattern.find(squash(source))
		start, end = unsquashed(source, start), unsquashed(source, max(end-1, 0))
		if rest := strings.IndexByte(source[end:], '\n'); rest >= 0 {
			source = source[:end+rest]
		}
		if lineStart := strings.LastIndexByte(source[:start], '\n') + 1; start-lineStart > lead {
			source = "..." + strings.ToValidUTF8(source[start-lead:], "")
		} else {
			source = source[lineStart:]
		}
	}
	return shorten(strings.Trim(strings.Join(strings.Fields(text.Line(source)), " "), `", `))
}

func shorten(line string) string {
	if len(line) <= maxEvidenceWidth {
		return line
	}
	return strings.ToValidUTF8(line[:maxEvidenceWidth], "") + "..."
}

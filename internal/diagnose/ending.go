package diagnose

import (
	"bytes"
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"sync"

	"originate/internal/event"
)

var (
	recapLine = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(\S+)\s+: ok=\d+\s+changed=\d+\s+unreachable=(\d+)\s+failed=(\d+)(.*(?:rescued|ignored)=[1-9])?`)
	})
	statusLine = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`([\w-]+(?: [\w-]+)*)\s+: (Complete|In Progress)\b`)
	})
	summaryField = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?m)^[\s>]*(?:\d+\. +)?(Hosts|Play|Task|Message):[ \t]*(.*)`)
	})
)

// other takes a line that begins with no marker.
func (p *parser) other(line []byte) {
	if bytes.Contains(line, []byte(": ok=")) {
		if counts := recapLine().FindStringSubmatch(keepEnds(line)); counts != nil {
			p.recap(counts[1], counts[2] == "0" && counts[3] == "0", counts[4] != "")
			return
		}
	}
	p.endRecap()
	if len(line) < 200 && (bytes.Contains(line, []byte(": Complete")) || bytes.Contains(line, []byte(": In Progress"))) {
		if status := statusLine().FindStringSubmatch(string(line)); status != nil {
			p.status(status[1], status[2] == "In Progress", string(line))
			return
		}
	}
	var e event.Event
	switch {
	case startsWith(line, `{"at":`) && json.Unmarshal(line, &e) == nil:
		p.sawAnsible = true
		p.Add(e)
	case bytes.Contains(line, []byte(`\nTASK [`)):
		// A whole log as one JSON string, as cloud deployments report it.
		for inner := range strings.SplitSeq(unescape.Replace(strings.ReplaceAll(string(line), `\\nTASK [`, " ")), "\n") {
			p.take([]byte(inner))
		}
	case bytes.Contains(line, []byte("runner exited successfully")):
		p.loose = excerpts{} // an operator tries until its playbook passes
	default:
		for _, f := range p.failures {
			f.unbroken = false
		}
		p.loose.add(passage{line: p.line, text: keepEnds(line)})
	}
}

// recap takes a host's totals. They overrule a failure that was rescued, and reveal one that was cut off.
func (p *parser) recap(host string, clean, recovered bool) {
	p.inRecap, p.sawAnsible = true, true
	if clean {
		p.forgive(func(f *failure, result passage) bool {
			return f.run == p.run.number && (f.unbroken || recovered) && (result.host == host || f.stalled)
		})
		return
	}
	for _, f := range p.failures {
		if slices.ContainsFunc(f.results.passages, func(result passage) bool { return result.host == host }) && f.run == p.run.number {
			return
		}
	}
	if p.failedInThisRun() && p.current == nil {
		return
	}
	if p.current == nil && !p.retried {
		p.startTask("")
	}
	if p.current == nil || p.current.results.passages[0].text == "" {
		p.fail(passage{host: host, line: p.line})
	}
}

func (p *parser) endRecap() {
	if p.inRecap {
		p.inRecap, p.staleNotes = false, true
		p.endRun()
	}
}

// status takes a line of the INSTALLER STATUS block, which names the phase that did not finish.
func (p *parser) status(phase string, unfinished bool, line string) {
	p.notes.add(passage{line: p.line, text: line})
	for _, f := range p.failures {
		if unfinished && f.run >= p.run.number-1 {
			f.phase = phase
		}
	}
	if unfinished {
		p.phase = phase
	}
}

// summarised takes an entry of upstream's "Failure summary", which is often all that people paste.
func (p *parser) summarised(line int, entry string) {
	said := failure{phase: p.phase, run: p.run.number - 1, unbroken: true}
	result := passage{line: line}
	for _, field := range summaryField().FindAllStringSubmatchIndex(entry, 4) {
		switch value := strings.TrimSpace(entry[field[4]:field[5]]); entry[field[2]:field[3]] {
		case "Hosts":
			result.host, _, _ = strings.Cut(value, ",")
		case "Play":
			said.play = value
		case "Task":
			said.task = value
		default:
			result.message = entry[field[4]:]
		}
	}
	if said.task == "" {
		p.loose.add(passage{line: line, text: entry})
		return
	}
	p.sawAnsible = true
	for _, f := range p.failures {
		for i, known := range f.results.passages {
			if known.host == result.host && (f.task == "" && f.run >= said.run || strings.HasSuffix(f.task, said.task)) {
				f.complete(said, i, result.message)
				return
			}
		}
	}
	said.results.add(result)
	p.record(&said)
}

// complete adds what the summary knows to a failure whose own lines were cut off.
func (f *failure) complete(said failure, result int, message string) {
	if f.task == "" {
		f.task, f.play = said.task, said.play
	}
	known := &f.results.passages[result]
	if _, whole := decodeResult(known.text); !whole && known.message == "" {
		known.message = message
		f.results.size += len(message)
	}
}

package diagnose

import (
	"bytes"
	"encoding/json"
	"regexp"
	"strings"
	"sync"

	"originate/internal/event"
)

var (
	recapLine = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(\S+)\s+: ok=\d+\s+changed=\d+\s+unreachable=(\d+)\s+failed=(\d+)(.*)`)
	})
	statusLine = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`([\w-]+(?: [\w-]+)*)\s+: (Complete|In Progress)\b`)
	})
	summaryField = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?m)^[\s>]*(?:\d+\. +)?(Hosts?|Play|Task|Message):[ \t]*(.*)`)
	})
)

// other takes a line that begins with no marker.
func (p *parser) other(line []byte) {
	if bytes.Contains(line, []byte(": ok=")) {
		if counts := recapLine().FindStringSubmatch(keepEnds(line)); counts != nil {
			p.recap(counts[1], counts[2] == "0" && counts[3] == "0", counts[4])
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
// Before 2.8, Ansible has no further columns, and counts a rescued task as failed.
func (p *parser) recap(host string, clean bool, further string) {
	p.inRecap, p.sawAnsible = true, true
	exact := strings.Contains(further, "rescued=")
	if clean {
		recovered := exact && (!strings.Contains(further, "rescued=0") || !strings.Contains(further, "ignored=0"))
		p.forgive(func(f *failure, result passage) bool {
			return f.run == p.run.number && (f.unbroken || recovered) && (result.host == host || f.stalled)
		})
		return
	}
	doubtful := !exact && !p.run.gaveUp
	for _, f := range p.failures {
		f.perhapsRescued = f.perhapsRescued || f.run == p.run.number && f.wentOn && doubtful
	}
	if p.failedInThisRun() || p.run.rescued && doubtful {
		return
	}
	if len(p.retrying) == 0 {
		p.startTask("")
	}
	p.fail(passage{host: host, line: p.line})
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
			f.phase, f.perhapsRescued = phase, false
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
		case "Hosts", "Host":
			result.host, _, _ = strings.Cut(value, ",")
		case "Play":
			said.play = value
		case "Task":
			said.task = value
		default:
			result.message = withoutBoilerplate(entry[field[4]:])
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

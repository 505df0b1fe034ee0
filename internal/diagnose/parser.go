package diagnose

import (
	"bytes"
	"strings"

	"originate/internal/event"
)

// parser turns lines of text into calls on the Diagnoser.
type parser struct {
	*Diagnoser
	prefix     prefix
	block      block
	traceback  string   // printed before the failure that it belongs to
	unanswered excerpts // ssh's output, until Ansible says what came of the call
	inRecap    bool
	staleNotes bool // they are of a run that has ended
	sawAnsible bool
	unescaping bool
}

func (p *parser) take(whole []byte) {
	line := p.prefix.strip(whole)
	indent := indentOf(line)
	if indent == len(line) {
		p.block.blank()
		return
	}
	body := line[indent:]
	if p.block.isBody(indent, body) {
		p.block.add(line)
		return
	}
	kind, at := classify(body)
	if p.block.continues(kind, indent) {
		p.block.add(line)
		return
	}
	p.closeBlock()
	if (kind == foreign || at > 0 && !isResult(kind)) && p.takeEscaped(body) {
		return
	}
	if kind == foreign {
		p.other(body)
		return
	}
	if at > 0 {
		p.prefix = bytes.Clone(whole[:len(whole)-len(body)+at])
		indent = 0
	}
	if kind != filler {
		p.endRecap()
	}
	p.begin(kind, indent, body[at:])
}

// takeEscaped reads a line that holds a whole log as a JSON string, as cloud deployments report it.
func (p *parser) takeEscaped(line []byte) bool {
	if p.unescaping || !bytes.Contains(line, []byte(`\n`)) {
		return false
	}
	for _, heading := range []string{`\nTASK [`, `\nPLAY RECAP`, `\nFailure summary`} {
		at := bytes.Index(line, []byte(heading))
		if at < 0 {
			continue
		}
		// Each further layer of quoting doubles the backslashes.
		log := string(line)
		for slashes := min(8, at+1-len(bytes.TrimRight(line[:at], `\`))); slashes > 0; slashes /= 2 {
			log = unescape.Replace(log)
		}
		p.unescaping = true
		for inner := range strings.SplitSeq(log, "\n") {
			p.take(undress([]byte(inner)))
		}
		p.unescaping = false
		return true
	}
	return false
}

func (p *parser) begin(kind lineKind, indent int, line []byte) {
	p.sawAnsible = p.sawAnsible || kind <= ignoring
	if kind <= ignoring {
		p.unanswered = excerpts{}
	}
	if p.staleNotes && (kind == playBanner || kind == warning) {
		p.notes, p.staleNotes = excerpts{}, false
	}
	switch kind {
	case playBanner, taskBanner:
		p.banner(kind, line)
	case recapBanner:
		p.inRecap = true
	case skipped:
		p.addResult(event.Skipped, passage{})
		p.block.open(skipped, p.line, indent, line)
	case retrying:
		p.retryLine(string(line[:min(len(line), 500)]))
		p.block.open(retrying, p.line, indent, line)
	case ignoring:
		p.ignore()
	case givingUp:
		p.run.gaveUp = true
	case filler, stream:
	default:
		p.block.open(kind, p.line, indent, line)
	}
}

func (p *parser) banner(kind lineKind, line []byte) {
	_, name, _ := bytes.Cut(line, []byte("["))
	name, rest, starred := bytes.Cut(name, []byte("] *"))
	if !starred {
		// A sentence that quotes the banner may go on to quote the error.
		if name, rest, _ = bytes.Cut(name, []byte("]")); len(bytes.Trim(rest, " *>`/\\")) > 0 {
			p.loose.add(passage{line: p.line, text: keepEnds(rest)})
		}
	}
	// Retries that no result follows were cut off by whoever pasted them.
	if f := p.stall(); f != nil {
		p.record(f)
	}
	p.traceback = ""
	title := string(name[:min(len(name), 300)])
	if kind == taskBanner {
		p.startTask(title)
	} else {
		p.startPlay(title)
		if phase, isStart := strings.CutSuffix(title, " Checkpoint Start"); isStart {
			p.phase = phase
		} else if strings.HasSuffix(title, " Checkpoint End") {
			p.phase = ""
		}
	}
	// A paste may have lost its line breaks.
	if rest = bytes.TrimLeft(rest, "* "); len(rest) > 0 {
		if kind, at := classify(rest); kind == failed || kind == retrying {
			p.begin(kind, 0, rest[at:])
		}
	}
}

// retryLine reads "FAILED - RETRYING: [host]: TASK: name (3 retries left).", of which only the name is always there.
func (p *parser) retryLine(line string) {
	_, name, _ := strings.Cut(line, "RETRYING: ")
	host := ""
	if bracketed, rest, found := strings.Cut(name, "]: "); found && strings.HasPrefix(name, "[") {
		host, name = hostIn(bracketed), rest
	}
	name = strings.TrimPrefix(strings.TrimPrefix(name, "TASK: "), "HANDLER: ")
	if count := strings.Index(name, " retries left"); count > 0 {
		name = strings.TrimRight(name[:count], "0123456789( ")
		if p.task == "" || p.current != nil && !p.current.unbroken {
			p.startTask(name)
		}
	}
	p.retry(host)
}

// hostIn returns the host of "fatal: [host -> delegate]: ...".
func hostIn(line string) string {
	_, host, _ := strings.Cut(line, "[")
	if end := strings.IndexAny(host, "] "); end >= 0 {
		host = host[:end]
	}
	return strings.Clone(host[:min(len(host), 255)])
}

func delegateIn(line string) string {
	hosts, _, _ := strings.Cut(line, "]")
	_, delegate, _ := strings.Cut(hosts, " -> ")
	return delegate
}

func (p *parser) finish() {
	p.closeBlock()
	for _, said := range p.unanswered.passages {
		p.loose.add(said)
	}
	p.endRecap()
	p.supersede(false)
}

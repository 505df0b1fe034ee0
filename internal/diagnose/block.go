package diagnose

import (
	"bytes"
	"cmp"
	"strings"

	"originate/internal/event"
)

// block is a line of Ansible's with the lines that continue it: indented JSON or YAML, or wrapped text.
type block struct {
	kind         lineKind // foreign when none is open
	line, indent int
	text         []byte
	braces       int
	complete     bool // a result without a body, or with all of its JSON
	paused       bool // by a blank line: only indented lines continue it now
	streams      bool // the debug callback's STDERR: and the like follow, which blank lines do not end
}

func (b *block) open(kind lineKind, number, indent int, line []byte) {
	*b = block{kind: kind, line: number, indent: indent, text: b.text[:0]}
	b.add(line)
	if isResult(b.kind) && !bytes.Contains(line, []byte("=>")) && !bytes.Contains(line, []byte("Result was")) {
		b.complete = kind != failed
	}
}

func (b *block) add(line []byte) {
	b.paused = false
	if isResult(b.kind) {
		b.braces += bytes.Count(line, []byte("{")) - bytes.Count(line, []byte("}"))
		b.complete = b.braces <= 0 && indentOf(line) <= b.indent && bytes.HasSuffix(bytes.TrimRight(line, " "), []byte("}"))
	}
	if b.kind == chatter || b.kind == skipped {
		return
	}
	if len(line) > maxPassage {
		line = []byte(keepEnds(line))
	}
	if len(b.text) > 2*maxPassage {
		b.text = append(b.text[:0], keepEnds(b.text)...)
	}
	b.text = append(append(b.text, line...), '\n')
}

// blank takes an empty line. A paste may be spaced out, so a summary lasts at least to its message.
func (b *block) blank() {
	b.paused = b.kind != summaryEntry || bytes.Contains(b.text[:min(len(b.text), 4096)], []byte("Message:"))
}

// isBody reports whether a line is part of a result, whatever it says: a result can quote another run.
func (b *block) isBody(indent int, line []byte) bool {
	return isResult(b.kind) && !b.complete && indent > b.indent+1 && !startsWith(line, "to retry, use")
}

// continues reports whether a line that begins nothing else belongs to the block.
func (b *block) continues(kind lineKind, indent int) bool {
	if kind == stream && isResult(b.kind) {
		b.streams = true
		return true
	}
	return kind == foreign && b.kind != foreign && (b.streams || !b.complete && (!b.paused || indent > b.indent))
}

func (p *parser) closeBlock() {
	b := &p.block
	kind := b.kind
	if b.kind = foreign; kind == foreign || kind == chatter || kind == skipped {
		return
	}
	text := keepEnds(b.text)
	switch kind {
	case passed:
		p.addResult(event.OK, passage{host: hostIn(text), line: b.line, text: text})
	case failed:
		p.failedResult(passage{host: hostIn(text), delegate: delegateIn(text), line: b.line, text: resultIn(text)})
	case retrying:
		if _, last, found := strings.Cut(text, "Result was:"); found {
			p.recent.add(passage{line: b.line, text: last})
		}
	case sshOutput:
		p.unanswered.add(passage{line: b.line, text: text})
	case traceback:
		p.traceback = text
	case warning:
		p.notes.add(passage{line: b.line, text: text})
	case fatalError:
		p.startTask("")
		p.fail(passage{line: b.line, message: withoutBoilerplate(text), text: text})
		p.endRun()
	case summaryEntry:
		p.summarised(b.line, text)
	}
}

func (p *parser) failedResult(result passage) {
	if p.current != nil && !p.current.unbroken {
		p.startTask("") // another paste, of a task that it does not name
	}
	if p.block.streams {
		_, streams, _ := strings.Cut(result.text, "}\n")
		if end := strings.LastIndex(result.text, "\n}\n"); end >= 0 {
			streams = result.text[end+len("\n}\n"):]
		}
		result.message = strings.TrimSpace(withoutBoilerplate(streams) + "\n" + Message(result.text))
	} else if p.traceback != "" {
		lines := strings.Split(strings.TrimSpace(p.traceback), "\n")
		_, cause, _ := strings.Cut(p.traceback, "The error was: ")
		result.message = Message(result.text) + "\n" + cmp.Or(cause, lines[len(lines)-1])
	}
	result.text += p.traceback
	p.traceback = ""
	p.addResult(event.Failed, result)
}

// resultIn returns what follows the arrow in "fatal: [host]: FAILED! => {...}".
func resultIn(text string) string {
	for _, arrow := range []string{"! =>", ") =>", "=>"} {
		if _, result, found := strings.Cut(text, arrow); found {
			return result
		}
	}
	return text
}

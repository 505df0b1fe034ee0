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
	paused       bool // by a blank line or a closing brace: now only indented lines continue it
	streams      bool // the debug callback's STDERR: and the like follow, which blank lines do not end
}

func (b *block) open(kind lineKind, number, indent int, line []byte) {
	*b = block{kind: kind, line: number, indent: indent, text: b.text[:0]}
	b.add(line)
	if kind == passed || kind == retrying || kind == chatter && startsWith(line, "skipping") {
		b.paused = b.paused || !bytes.Contains(line, []byte("=>")) && !bytes.Contains(line, []byte("Result was"))
	}
}

func (b *block) add(line []byte) {
	trimmed := bytes.TrimRight(line, " ")
	b.paused = bytes.HasSuffix(trimmed, []byte("}")) && b.kind != warning && b.kind != summaryEntry
	if b.kind == chatter {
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

func (b *block) blank() {
	// Ansible's own errors are paragraphs, and a paste may be spaced out.
	b.paused = b.paused || b.kind != summaryEntry || bytes.Contains(b.text, []byte("Message:"))
}

func (b *block) holdsIndented(indent int, body []byte) bool {
	// Ansible indents these two by a space or so, whatever stands before them.
	return b.kind != foreign && indent > b.indent && !startsWith(body, "[WARNING]: ") && !startsWith(body, "to retry, use")
}

func (b *block) takesStreams() bool {
	b.streams = b.kind == failed || b.kind == passed
	return b.streams
}

func (b *block) runsOn() bool { return b.kind != foreign && (!b.paused || b.streams) }

func (p *parser) closeBlock() {
	b := &p.block
	kind := b.kind
	if b.kind = foreign; kind == foreign || kind == chatter {
		return
	}
	text := keepEnds(b.text)
	switch kind {
	case passed:
		p.addResult(event.OK, passage{host: hostIn(text), line: b.line, text: text})
	case failed:
		p.failedResult(passage{host: hostIn(text), line: b.line, text: resultIn(text)})
	case retrying:
		if _, last, found := strings.Cut(text, "Result was:"); found {
			p.recent.add(passage{line: b.line, text: last})
		}
	case traceback:
		p.traceback = text
	case warning:
		p.notes.add(passage{line: b.line, text: text})
	case fatalError:
		p.startTask("")
		p.fail(passage{line: b.line, message: text})
		p.endRun()
	case summaryEntry:
		p.summarised(b.line, text)
	}
}

func (p *parser) failedResult(result passage) {
	if p.current != nil && !p.current.unbroken {
		p.startTask("") // another paste, of a task that it does not name
	}
	if p.traceback != "" {
		lines := strings.Split(strings.TrimSpace(p.traceback), "\n")
		_, cause, _ := strings.Cut(p.traceback, "The error was: ")
		result.message = Message(result.text) + "\n" + cmp.Or(cause, lines[len(lines)-1])
		result.text += p.traceback
		p.traceback = ""
	}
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

package run

import (
	"bytes"
	"slices"
	"strings"
)

const linesKept = 30

// lineWriter hands on whole lines, since a secret split between two writes would escape redaction.
type lineWriter struct {
	emit    func(line string)
	partial []byte
	last    []string
}

func (w *lineWriter) Write(p []byte) (int, error) {
	for line := range bytes.Lines(p) {
		if w.partial = append(w.partial, line...); bytes.HasSuffix(line, []byte{'\n'}) {
			w.flush()
		}
	}
	return len(p), nil
}

func (w *lineWriter) flush() {
	if len(w.partial) == 0 {
		return
	}
	line := string(w.partial)
	w.partial = w.partial[:0]
	w.last = append(w.last[max(0, len(w.last)-linesKept):], line)
	w.emit(line)
}

// complaint is the end of what was written, from Ansible's error line on if there is one.
func (w *lineWriter) complaint() string {
	start := slices.IndexFunc(w.last, isError)
	return strings.TrimSpace(strings.Join(w.last[max(start, 0):], ""))
}

func (w *lineWriter) hasError() bool { return slices.ContainsFunc(w.last, isError) }

func isError(line string) bool { return strings.HasPrefix(line, "ERROR!") }

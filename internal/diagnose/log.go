package diagnose

import (
	"bufio"
	"bytes"
	"errors"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"originate/internal/fault"
)

// MaxLine is the longest line of a log that is read, in bytes.
const MaxLine = 16 << 20

// ReadLog reads what Ansible or another program printed, or a thread that quotes it.
// The name stands in findings and errors. It reports whether it saw any of Ansible's output.
func (d *Diagnoser) ReadLog(name string, log io.Reader) (sawAnsible bool, err error) {
	d.file = name
	// PowerShell's > writes UTF-16, with a byte order mark.
	lines := bufio.NewScanner(transform.NewReader(bufio.NewReaderSize(log, 256<<10), unicode.BOMOverride(transform.Nop)))
	lines.Buffer(make([]byte, 256<<10), MaxLine+len("\r\n"))
	lines.Split(scanLinesOnce())
	p := parser{Diagnoser: d}
	for lines.Scan() {
		if d.line++; d.line == 1 && bytes.IndexByte(lines.Bytes(), 0) >= 0 {
			return false, fault.Usage("%s is not text", name).Hint("Unpack it if it is compressed, or save it as UTF-8.")
		}
		for line := range bytes.SplitSeq(bytes.TrimRight(undress(lines.Bytes()), "\r"), []byte("\r")) {
			p.take(line)
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return false, fault.Usage("%s: line %d is longer than %d MiB", name, d.line+1, MaxLine>>20).
			Hint("Check that this is a log. To shorten its lines: cut -b 1-1000000 FILE | originate diagnose -")
	}
	if err := lines.Err(); err != nil {
		return false, fault.Usage("cannot read %s: %w", name, err)
	}
	p.finish()
	return p.sawAnsible, nil
}

// scanLinesOnce is bufio.ScanLines, which would search a long line from its start after every read.
func scanLinesOnce() bufio.SplitFunc {
	searched := 0
	return func(data []byte, atEOF bool) (int, []byte, error) {
		if !atEOF && bytes.IndexByte(data[searched:], '\n') < 0 {
			searched = len(data)
			return 0, nil, nil
		}
		searched = 0
		return bufio.ScanLines(data, atEOF)
	}
}

package event

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"slices"

	"github.com/go-json-experiment/json" // three times as fast as encoding/json
	"github.com/go-json-experiment/json/jsontext"

	"originate/internal/fault"
)

// MaxLine is the longest line, in bytes, that a Reader takes for an event.
const MaxLine = 16 << 20

const readSize = 64 << 10

// Reader decodes a stream of events that may still be growing.
type Reader struct {
	in       *bufio.Reader
	pending  []byte // a line whose end has not been read yet
	overlong bool   // the pending line is past MaxLine and is being discarded
	decoded  Event  // kept here so that decoding does not allocate one a line
	wanted   [][]byte
}

// NewReader reads events from in.
func NewReader(in io.Reader) *Reader {
	return &Reader{in: bufio.NewReaderSize(in, readSize)}
}

// Next returns the next event, passing over damaged lines and unknown kinds.
// After io.EOF it may be called again, to see what has been appended since.
func (r *Reader) Next() (Event, error) {
	for {
		line, err := r.line()
		if err != nil {
			return Event{}, err
		}
		if !r.mayBeWanted(line) {
			continue
		}
		if !r.decode(line) {
			if err := refuseNewer(line); err != nil {
				return Event{}, err
			}
			continue
		}
		return r.decoded, nil
	}
}

// Each calls visit for every event up to the present end of the stream.
func (r *Reader) Each(visit func(Event)) error {
	for {
		e, err := r.Next()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		visit(e)
	}
}

// Only saves decoding the lines that cannot be of these kinds. A few others may still be returned.
func (r *Reader) Only(kinds ...Kind) {
	for _, kind := range kinds {
		r.wanted = append(r.wanted, []byte(kind+`"`))
	}
}

func (r *Reader) mayBeWanted(line []byte) bool {
	return r.wanted == nil || slices.ContainsFunc(r.wanted, func(kind []byte) bool { return bytes.Contains(line, kind) })
}

// line returns the next whole line, which is valid until the following call.
func (r *Reader) line() ([]byte, error) {
	for {
		chunk, err := r.in.ReadSlice('\n')
		if err == nil && len(r.pending) == 0 && !r.overlong {
			return chunk, nil
		}
		if r.overlong = r.overlong || len(r.pending)+len(chunk) > MaxLine; r.overlong {
			r.pending = nil
		} else {
			r.pending = append(r.pending, chunk...)
		}
		switch {
		case err == nil:
			line := r.pending
			r.pending, r.overlong = nil, false
			return line, nil
		case !errors.Is(err, bufio.ErrBufferFull):
			return nil, err
		}
	}
}

// opening starts every event that originate writes. No JSON string can hold it, for its bare quotes.
var opening = []byte(`{"at":`)

// A stray byte in a host's output must not cost the event that carries it.
var lenient = jsontext.AllowInvalidUTF8(true)

// decode fills r.decoded. A write cut short by a full disk leaves the next event on the same line.
func (r *Reader) decode(line []byte) bool {
	if r.decodeExactly(line) {
		return true
	}
	last := bytes.LastIndex(line, opening)
	return last > 0 && r.decodeExactly(line[last:])
}

func (r *Reader) decodeExactly(line []byte) bool {
	r.decoded = Event{}
	return json.Unmarshal(line, &r.decoded, lenient) == nil && r.decoded.usable()
}

// usable means that the kind is known and that what it promises is there.
func (e *Event) usable() bool {
	switch e.Kind {
	case RunStart:
		return e.Run != nil && e.Run.Format <= Format
	case RunEnd:
		return e.End != nil
	case PlaybookStart, PlaybookEnd, PhaseStart, PhaseEnd, Play, Task, Result, Retry, Hint:
		return true
	}
	return false
}

// refuseNewer looks at the format alone, since a later one may have changed every other field.
func refuseNewer(line []byte) error {
	var header struct {
		Run struct {
			Format int `json:"format"`
		} `json:"run"`
	}
	if json.Unmarshal(line, &header) != nil || header.Run.Format <= Format {
		return nil
	}
	return fault.Failed("the run was recorded in format %d, and this originate reads up to format %d", header.Run.Format, Format).
		Hint("Open it with the newer originate that recorded it.")
}

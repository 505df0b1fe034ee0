package inventory

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"
)

var errTooManyHosts = fmt.Errorf("it expands to more than the limit of %d hosts", MaxHosts)

// Expand turns a host pattern such as node[01:03].example.com:2222 into its hosts and its port,
// which is 0 when it has none.
func Expand(text string) (hosts []string, port int, err error) {
	p, err := parsePattern(text)
	return p.names(), p.port, err
}

// pattern knows how many hosts it stands for before any name is made. The zero pattern has none.
type pattern struct {
	ranges []hostRange
	tail   string
	port   int
	count  int
	length int // as written
}

// hostRange is one pair of brackets and the text before it.
type hostRange struct {
	head       string
	from, step int64
	count      int
	width      int
	alphabetic bool
}

func parsePattern(text string) (pattern, error) {
	if len(text) > maxPatternLength {
		return pattern{}, fmt.Errorf("a host name is limited to %d characters", maxPatternLength)
	}
	p := pattern{count: 1, length: len(text)}
	if p.tail, p.port = cutPort(text); p.tail == "" {
		return pattern{}, errors.New("the host name is empty")
	}
	for p.count > 0 {
		head, rest, isRange := strings.Cut(p.tail, "[")
		if !isRange {
			break
		}
		bounds, tail, closed := strings.Cut(rest, "]")
		if !closed || strings.Contains(head, "]") || strings.Contains(text, "|") {
			return pattern{}, errors.New("a range needs one [ and one ], as in node[1:3]")
		}
		r, err := parseRange(bounds)
		if err != nil {
			return pattern{}, err
		}
		r.head, p.tail, p.count = head, tail, p.count*r.count
		if p.ranges = append(p.ranges, r); p.count > MaxHosts || p.count*len(text) > MaxFileSize {
			return pattern{}, errTooManyHosts
		}
	}
	return p, nil
}

func (p pattern) names() []string {
	if p.count == 0 {
		return nil
	}
	names := make([]string, 0, p.count)
	if p.ranges == nil {
		return append(names, p.tail)
	}
	var name []byte
	for i := range p.count {
		name = name[:0]
		period := p.count
		for _, r := range p.ranges {
			period /= r.count
			name = r.appendName(name, i/period%r.count)
		}
		names = append(names, string(append(name, p.tail...)))
	}
	return names
}

const letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

func (r hostRange) appendName(name []byte, i int) []byte {
	name = append(name, r.head...)
	n := r.from + int64(i)*r.step
	switch {
	case r.alphabetic:
		return append(name, letters[n])
	case r.width > 0:
		return fmt.Appendf(name, "%0*d", r.width, n)
	}
	return strconv.AppendInt(name, n, 10)
}

func parseRange(bounds string) (r hostRange, err error) {
	parts := strings.Split(bounds, ":")
	if len(parts) < 2 || len(parts) > 3 || parts[1] == "" {
		return r, errors.New("a range is [first:last] or [first:last:step], as in node[1:3]")
	}
	first, last := cmp.Or(parts[0], "0"), parts[1]
	if first[0] == '0' && len(first) > 1 {
		if r.width = len(first); len(last) != r.width {
			return r, errors.New("a range with leading zeros needs ends of equal length, as in node[01:12]")
		}
	}
	if r.step, err = strconv.ParseInt(append(parts, "1")[2], 10, 32); err != nil || r.step == 0 {
		return r, errors.New("a range's step must be a whole number other than 0")
	}
	to := int64(strings.Index(letters, last))
	r.from = int64(strings.Index(letters, first))
	if r.alphabetic = r.from >= 0 && to >= 0; r.alphabetic && r.from > to {
		return r, errors.New("a range of letters must run forwards, as in node[a:c]")
	}
	if !r.alphabetic {
		if r.from, to, err = numericEnds(first, last); err != nil {
			return r, err
		}
	}
	// The length of Python's range(from, to+1, step).
	distance, stride := to+1-r.from, r.step
	if stride < 0 {
		distance, stride = -distance, -stride
	}
	r.count = int(min(max(distance+stride-1, 0)/stride, MaxHosts+1))
	return r, nil
}

func numericEnds(first, last string) (from, to int64, err error) {
	from, fromErr := strconv.ParseInt(first, 10, 62)
	to, toErr := strconv.ParseInt(last, 10, 62)
	switch err := errors.Join(fromErr, toErr); {
	case errors.Is(err, strconv.ErrRange):
		return 0, 0, errTooManyHosts
	case err != nil:
		return 0, 0, errors.New("a range runs between two numbers or two letters, as in node[1:3] or node[a:c]")
	}
	return from, to, nil
}

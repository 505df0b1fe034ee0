package inventory

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

var errTooManyHosts = fmt.Errorf("it expands to more than the limit of %d hosts", MaxHosts)

// Expand turns a host pattern such as node[01:03].example.com:2222 into its hosts and its port,
// which is 0 when it has none.
func Expand(pattern string) (hosts []string, port int, err error) {
	if len(pattern) > maxPatternLength {
		return nil, 0, fmt.Errorf("a host name is limited to %d characters", maxPatternLength)
	}
	pattern, port = cutPort(pattern)
	if pattern == "" {
		return nil, 0, errors.New("the host name is empty")
	}
	hosts = []string{""}
	for {
		head, rest, isRange := strings.Cut(pattern, "[")
		steps := []string{""}
		if isRange {
			bounds, tail, closed := strings.Cut(rest, "]")
			if !closed || strings.Contains(head, "]") || strings.Contains(pattern, "|") {
				return nil, 0, errors.New("a range needs one [ and one ], as in node[1:3]")
			}
			if steps, err = expandRange(bounds); err != nil {
				return nil, 0, err
			}
			pattern = tail
		}
		if len(hosts)*len(steps) > MaxHosts || len(hosts)*len(steps)*(len(head)+prefixLength(hosts)) > MaxFileSize {
			return nil, 0, errTooManyHosts
		}
		if hosts = combine(hosts, head, steps); !isRange || len(hosts) == 0 {
			return hosts, port, nil
		}
	}
}

func prefixLength(hosts []string) int { return len(hosts[len(hosts)-1]) }

func combine(prefixes []string, middle string, suffixes []string) []string {
	names := make([]string, 0, len(prefixes)*len(suffixes))
	for _, prefix := range prefixes {
		for _, suffix := range suffixes {
			names = append(names, prefix+middle+suffix)
		}
	}
	return names
}

const letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

func expandRange(bounds string) ([]string, error) {
	parts := strings.Split(bounds, ":")
	if len(parts) < 2 || len(parts) > 3 || parts[1] == "" {
		return nil, errors.New("a range is [first:last] or [first:last:step], as in node[1:3]")
	}
	first, last, width := parts[0], parts[1], 0
	if first == "" {
		first = "0"
	}
	if first[0] == '0' && len(first) > 1 {
		if width = len(first); len(last) != width {
			return nil, errors.New("a range with leading zeros needs ends of equal length, as in node[01:12]")
		}
	}
	step, err := strconv.ParseInt(append(parts, "1")[2], 10, 32)
	if err != nil || step == 0 {
		return nil, errors.New("a range's step must be a whole number other than 0")
	}
	name := func(n int64) string { return fmt.Sprintf("%0*d", width, n) }
	from, to := int64(strings.Index(letters, first)), int64(strings.Index(letters, last))
	if from >= 0 && to >= 0 {
		if from > to {
			return nil, errors.New("a range of letters must run forwards, as in node[a:c]")
		}
		name = func(n int64) string { return letters[n : n+1] }
	} else if from, to, err = numericEnds(first, last); err != nil {
		return nil, err
	}
	if (to-from)/step >= MaxHosts {
		return nil, errTooManyHosts
	}
	var names []string
	for n := from; step > 0 && n <= to || step < 0 && n > to+1; n += step {
		names = append(names, name(n))
	}
	return names, nil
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

const (
	labelPart = `(?:[\pL\pN_]|\[(?:[a-z]:[a-z]|\d+:\d+)(?::\d+)?\])`
	label     = labelPart + `(?:` + labelPart + `|-)*`
	hexPart   = `(?:[0-9a-f]{1,4}|\[[0-9a-f]+:[0-9a-f]+(?::\d+)?\])`
)

var (
	hostAndPort = lazyRegexp(`^(?:\[(.+)\]|((?:[^:\[\]]|\[[^\]]*\])*)):(\d+)$`)
	hostName    = lazyRegexp(`(?i)^` + label + `(?:\.` + label + `)*$`)
	badLabelEnd = lazyRegexp(`[_-](\.|$)`)
	// Ansible's own expression for IPv6 is anchored at the start only.
	ipv6Start = lazyRegexp(`(?i)^(?:(?:` + hexPart + `:){7}` + hexPart + `|(?:` + hexPart + `:){1,6}:|::)`)
)

// cutPort splits off a port only where the rest is a valid address, as Ansible does.
func cutPort(pattern string) (address string, port int) {
	colon := strings.LastIndexByte(pattern, ':')
	port, err := strconv.Atoi(pattern[colon+1:])
	if colon < 0 || err != nil {
		return pattern, 0
	}
	if address = pattern[:colon]; isPlainName(address) && isDigit(pattern[colon+1]) {
		return address, port
	}
	m := hostAndPort().FindStringSubmatch(pattern)
	if m == nil {
		return pattern, 0
	}
	address = m[1] + m[2]
	if hostName().MatchString(address) && !badLabelEnd().MatchString(address) || ipv6Start().MatchString(address) {
		return address, port
	}
	return pattern, 0
}

// isPlainName spares the usual host name the regular expressions.
func isPlainName(s string) bool {
	for part := range strings.SplitSeq(s, ".") {
		if part == "" || part[0] == '-' || strings.TrimRight(part, "-_") != part ||
			strings.ContainsFunc(part, func(r rune) bool { return r > 'z' || r != '-' && !isWord(byte(r)) }) {
			return false
		}
	}
	return true
}

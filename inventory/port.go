package inventory

import (
	"strconv"
	"strings"
)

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

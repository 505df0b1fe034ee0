package cluster

import (
	"cmp"
	"net/netip"
	"strconv"
	"strings"
	"unicode"

	"originate/internal/fault"
	"originate/inventory"
)

const hostHint = "Type a name or an IPv4 address, as in master1.example.com, 192.168.1.10, node[1:3].example.com or node1=192.168.1.11."

// The playbooks refuse longer names, since a node's name becomes the value of a label.
const longestHostName = 63

// parseHosts reads a typed or pasted list. A host that is named twice counts once.
func (s *Spec) parseHosts(list string) ([]Host, error) {
	// An opened inventory may have names that would be refused or respelt if they were new.
	present := make(map[string]Host, len(s.Hosts))
	for _, h := range s.Hosts {
		h.Roles = 0
		present[strings.ToLower(h.spelling())] = h
	}
	var hosts []Host
	seen := map[string]bool{}
	for _, word := range hostWords(list) {
		found, err := s.machine.hostsOf(word, present)
		if err != nil {
			return nil, err
		}
		for _, h := range found {
			if !seen[h.Name] {
				seen[h.Name] = true
				hosts = append(hosts, h)
			}
		}
		if len(hosts) > inventory.MaxHosts {
			return nil, fault.Usage("the list has more than %d hosts", inventory.MaxHosts).Hint("Narrow the ranges.")
		}
	}
	return hosts, nil
}

func (m Machine) hostsOf(word string, present map[string]Host) ([]Host, error) {
	if h, ok := present[word]; ok {
		return []Host{h}, nil
	}
	hosts, err := expandHost(word)
	for i := 0; i < len(hosts) && err == nil; i++ {
		if h, ok := present[hosts[i].spelling()]; ok {
			hosts[i] = h
		} else {
			hosts[i], err = m.identify(hosts[i])
		}
	}
	return hosts, err
}

// hostWords splits a list, leaving out comments and reading "NAME ansible_host=ADDRESS" as NAME=ADDRESS.
func hostWords(list string) []string {
	var all []string
	for line := range strings.Lines(strings.ToLower(list)) {
		line, _, _ = strings.Cut(line, "#")
		for _, word := range words(line) {
			if address, ok := strings.CutPrefix(word, "ansible_host="); ok && len(all) > 0 {
				all[len(all)-1] += "=" + address
			} else {
				all = append(all, word)
			}
		}
	}
	return all
}

// words splits at commas and at spaces, the invisible ones of pasted text included.
func words(s string) []string {
	return strings.FieldsFunc(s, func(r rune) bool { return r == ',' || unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) })
}

func expandHost(word string) ([]Host, error) {
	if user, host, ok := strings.Cut(word, "@"); ok {
		return nil, fault.Usage("%q names a user as well as a host", word).Hint("Type %s here, and %s as the SSH user (--ssh-user).", host, user)
	}
	pattern, where, hasAddress := strings.Cut(word, "=")
	names, port, err := expandNames(pattern)
	if err != nil {
		return nil, err
	}
	addresses := make([]string, len(names))
	if hasAddress {
		var forwarded int
		if addresses, forwarded, err = expandNames(where); err != nil {
			return nil, err
		}
		if port = cmp.Or(forwarded, port); len(addresses) != len(names) {
			return nil, fault.Usage("%q does not have one address for each name", word).Hint("Use ranges of equal length, as in node[1:3]=192.168.1.[11:13].")
		}
	}
	hosts := make([]Host, len(names))
	for i, name := range names {
		hosts[i] = Host{Name: name, Address: addresses[i], Port: port}
	}
	return hosts, nil
}

func expandNames(pattern string) (names []string, port int, err error) {
	if names, port, err = inventory.Expand(pattern); err != nil {
		return nil, 0, fault.Usage("%q is not a host: %w", pattern, err).Hint(hostHint)
	}
	if len(names) == 0 || port > highestPort {
		return nil, 0, fault.Usage("%q has an empty range or an impossible port", pattern).Hint(hostHint)
	}
	for i, name := range names {
		names[i] = strings.TrimSuffix(name, ".")
		if err := checkHostName(names[i]); err != nil {
			return nil, 0, err
		}
	}
	return names, port, nil
}

func checkHostName(name string) error {
	if len(name) > longestHostName {
		return fault.Usage("%q is longer than the %d characters that a node's name can have", name, longestHostName).Hint("Use a shorter name.")
	}
	if isDNSName(name) {
		return nil
	}
	switch ip, err := netip.ParseAddr(name); {
	case err != nil:
		return fault.Usage("%q is neither a DNS name (letters, digits, dashes and dots) nor an address", name).Hint(hostHint)
	case !ip.Is4():
		return fault.Usage("%s is an IPv6 address, and OpenShift 3 needs IPv4", name).Hint(hostHint)
	case !ip.IsGlobalUnicast() && !ip.IsLoopback():
		return fault.Usage("%s cannot be the address of a host", name).Hint(hostHint)
	}
	return nil
}

// spelling is what parseHosts reads back as h.
func (h Host) spelling() string {
	word := h.Name
	if h.Address != "" {
		word += "=" + h.Address
	}
	if h.Port != 0 {
		word += ":" + strconv.Itoa(h.Port)
	}
	return word
}

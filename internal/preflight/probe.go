package preflight

import (
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"

	"al.essio.dev/pkg/shellescape"

	"originate/assets"
)

var probeFunctions = sync.OnceValue(func() string {
	var all strings.Builder
	files, _ := fs.Glob(assets.Probe, "probe/*.sh")
	for _, name := range files {
		source, _ := assets.Probe.ReadFile(name)
		all.Write(source)
	}
	return all.String()
})

// script is a list of calls to the probe's functions, which run side by side.
type script struct{ calls strings.Builder }

func (s *script) call(function string, args ...string) {
	fmt.Fprintf(&s.calls, "%s %s &\n", function, strings.Join(quoted(args), " "))
}

func (s *script) set(variable, value string) {
	fmt.Fprintf(&s.calls, "%s=%s\n", variable, shellescape.Quote(value))
}

func quoted(words []string) []string {
	all := make([]string, len(words))
	for i, word := range words {
		all[i] = shellescape.Quote(word)
	}
	return all
}

func (s *script) String() string {
	return "exec 2>/dev/null\n" + probeFunctions() + s.calls.String() + "wait\n"
}

// probe asks for what the rules need to know of this host.
func (h *host) probe() string {
	var s script
	s.call("python_of", h.interpreters()...)
	s.call("system", slices.Sorted(maps.Keys(toolPackages))...)
	if h.options.Purpose == LogIn {
		return s.String()
	}
	s.call("network")
	s.call("own_name")
	s.call("look_up", h.namesToLookUp()...)
	for peer, ports := range h.portsToReach() {
		for _, port := range ports {
			s.call("reach", peer.callName(), strconv.Itoa(port))
		}
	}
	s.call("leftovers", h.connection.User)
	if h.staysAsItIs() {
		return s.String()
	}
	s.call("resolver")
	s.call("size", "/var", "/usr/local/bin", "/tmp")
	s.call("installed", slices.Concat(openShiftPackages(), []string{"docker", "docker-ce", "docker-ee"})...)
	if h.isNode() {
		s.call("docker_storage")
	}
	for _, device := range h.glusterDevices() {
		s.call("device", device)
	}
	h.askForPackages(&s)
	h.askForImages(&s)
	return s.String()
}

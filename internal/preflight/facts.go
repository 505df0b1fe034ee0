package preflight

import (
	"net/netip"
	"strconv"
	"strings"
	"time"
)

// facts is the probe's answer. Its text comes from the host, and is not to be trusted.
type facts struct {
	clock         time.Time
	uid           string
	os            distribution
	kernel, arch  string
	selinux       string
	atomic        bool
	services      map[string]bool
	missingTools  []string
	pythons       map[string]string // version by interpreter
	memory        float64           // bytes
	processors    int
	free          map[string]float64 // bytes by folder
	dockerDisk    string
	docker        map[string]string // lines of `docker info`
	pulled        []string
	devices       []device
	rpms          map[string]string // version-release by name
	leftovers     []string
	factVersions  []string
	kubeconfigs   []string
	addresses     []string
	routes        []route
	defaultDevice string
	defaultSource string
	unmanaged     bool
	ifcfg         map[string]string
	listeners     []listener
	hostname      string
	fullName      string
	machineID     string
	lookups       map[string]string // first address by name; empty where there is none
	nameServers   []string
	wildcards     []wildcard
	blocked       map[string][]blockedPort
	repositories  []repository
	listed        map[string]bool
	zstd          []string // repositories whose package lists come in no other form
	offers        []offer
	answers       map[string]string // trouble by key; empty where there is none
	images        map[string]imageAnswer
}

type (
	distribution struct{ id, version, like, name string }
	device       struct{ path, state, holds string }
	listener     struct{ protocol, address, program string }
	wildcard     struct{ domain, address string }
	blockedPort  struct{ port, how string }
	offer        struct{ name, version, release, repository string }
	imageAnswer  struct{ status, detail string }
	route        struct {
		to     netip.Prefix
		device string
	}
	repository struct {
		id, file, address, trouble string
		optional                   bool
	}
)

func newFacts() *facts {
	return &facts{
		services: map[string]bool{}, pythons: map[string]string{}, free: map[string]float64{}, docker: map[string]string{},
		rpms: map[string]string{}, ifcfg: map[string]string{}, lookups: map[string]string{}, blocked: map[string][]blockedPort{},
		listed: map[string]bool{}, answers: map[string]string{}, images: map[string]imageAnswer{},
	}
}

func (f *facts) read(output string) {
	for line := range strings.Lines(output) {
		const longestLine = 2000
		var fields [6]string
		copy(fields[:], strings.Split(strings.TrimRight(line[:min(len(line), longestLine)], "\r\n"), "\t"))
		f.add(fields[0], fields[1], fields[2], fields[3], fields[4], fields[5])
	}
}

func number(text string) float64 {
	n, _ := strconv.ParseFloat(text, 64)
	return n
}

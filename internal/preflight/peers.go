package preflight

import (
	"context"
	"iter"
	"maps"
	"net"
	"slices"
	"strings"
	"sync"
	"time"

	"originate/inventory/openshift"
)

const etcdClientPort, etcdPeerPort, kubeletPort = 2379, 2380, 10250

// Beyond these sizes not every pair of hosts is tried, lest the work grow with the square.
const (
	mostForAllPairs = 100
	mostPortsToTry  = 200
)

// callName is what other hosts would call this one, as far as the inventory tells.
func (h *host) callName() string {
	if address, given := openshift.Address(h.Host); given && !address.IsLoopback() {
		return address.String()
	}
	return strings.ToLower(h.Name)
}

// peers yields the other hosts whose names this one must be able to resolve.
func (h *host) peers() iter.Seq[*host] {
	return func(yield func(*host) bool) {
		all := len(h.hosts) <= mostForAllPairs || h.isMaster()
		for _, peer := range h.hosts {
			needed := all && peer.isMember() || peer.is(openshift.Master, openshift.Etcd, openshift.NFS)
			if peer != h && h.isMember() && needed && !yield(peer) {
				return
			}
		}
	}
}

// portsToReach yields the connections that this host will make to others.
func (h *host) portsToReach() iter.Seq2[*host, []int] {
	return func(yield func(*host, []int) bool) {
		count := 0
		for peer := range h.peers() {
			var ports []int
			for port, needed := range map[int]bool{
				h.cluster.API().Port: peer.isMaster() && (h.isNode() || h.isMaster()),
				kubeletPort:          peer.isNode() && h.isMaster(),
				etcdClientPort:       peer.isEtcd() && h.isMaster(),
				etcdPeerPort:         peer.isEtcd() && h.isEtcd(),
			} {
				if needed {
					ports = append(ports, port)
				}
			}
			if count += len(ports); count > mostPortsToTry || len(ports) > 0 && !yield(peer, ports) {
				return
			}
		}
	}
}

// namesToLookUp guesses that hosts are called as the inventory calls them, which saves a second visit.
func (h *host) namesToLookUp() []string {
	names := []string{strings.ToLower(h.Name), h.apiName(), h.nameOverride()}
	for peer := range h.peers() {
		names = append(names, strings.ToLower(peer.Name), peer.callName())
	}
	return lookable(names)
}

func lookable(names []string) []string {
	slices.Sort(names)
	return slices.DeleteFunc(slices.Compact(names), func(name string) bool { return name == "0.0.0.0" || !isDNSName(name) })
}

func (s *survey) apiName() string { return strings.ToLower(s.cluster.Text(openshift.APINameVariable)) }

// compareNames gathers what could not be asked before every host had given its name.
func (s *survey) compareNames(ctx context.Context) {
	s.byOwnName, s.byMachineID = map[string][]*host{}, map[string][]*host{}
	for _, h := range s.hosts {
		if h.facts != nil && h.isMember() {
			s.byOwnName[h.ownName()] = append(s.byOwnName[h.ownName()], h)
			s.byMachineID[h.facts.machineID] = append(s.byMachineID[h.facts.machineID], h)
		}
	}
	var here sync.WaitGroup
	here.Go(func() { s.resolvePublicNames(ctx) })
	s.each(func(h *host) { h.lookUpOwnNamesOfPeers(ctx) })
	here.Wait()
}

func (h *host) lookUpOwnNamesOfPeers(ctx context.Context) {
	if h.facts == nil {
		return
	}
	var names []string
	for peer := range h.peers() {
		if name := peer.lastingName(); !h.hasLookedUp(name) {
			names = append(names, name)
		}
	}
	if names = lookable(names); len(names) == 0 {
		return
	}
	var s script
	s.call("look_up", names...)
	connection := h.connection
	connection.Become = false
	out, _ := connection.Run(ctx, s.String(), h.options.Timeout)
	more := newFacts()
	more.read(out)
	maps.Copy(h.facts.lookups, more.lookups)
}

func (h *host) hasLookedUp(name string) bool {
	_, asked := h.facts.lookups[name]
	return asked
}

// publicNames are those that a browser must resolve: the console's, and any application's.
func (s *survey) publicNames() []string {
	names := []string{s.cluster.Text(openshift.PublicNameVariable)}
	if names[0] == "" && s.first != nil && s.first.facts != nil {
		names[0] = s.first.wantedName()
	}
	if domain := s.cluster.Subdomain(); domain != "" {
		names = append(names, "any-application."+domain)
	}
	return lookable(names)
}

func (s *survey) resolvePublicNames(ctx context.Context) {
	const patience = 3 * time.Second
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	for _, name := range s.publicNames() {
		// A slow answer is not a missing one.
		if _, err := net.DefaultResolver.LookupHost(ctx, name); err != nil && ctx.Err() == nil {
			s.unknownHere = append(s.unknownHere, name)
		}
	}
}

package preflight

import (
	"net/netip"
	"strings"
	"time"
)

const kibibyte = 1024

// add files one line of the probe's answer. The probe's functions say what each field is.
func (f *facts) add(key, a, b, c, d, e string) {
	switch key {
	case "clock":
		f.clock = time.Unix(int64(number(a)), 0)
	case "user":
		f.uid = a
	case "os":
		f.os = distribution{a, b, c, d}
	case "kernel":
		f.kernel, f.arch = a, b
	case "selinux":
		f.selinux = a
	case "atomic":
		f.atomic = true
	case "service":
		f.services[a] = true
	case "missing":
		f.missingTools = append(f.missingTools, a)
	case "python":
		f.pythons[a] = b
	case "memory":
		f.memory = number(a) * kibibyte
	case "processors":
		f.processors = int(number(a))
	case "disk":
		f.free[a] = number(b) * kibibyte
	case "docker-disk":
		f.dockerDisk = a
	case "docker":
		f.docker[a] = b
	case "pulled":
		f.pulled = append(f.pulled, a)
	case "device":
		f.devices = append(f.devices, device{a, b, c})
	case "rpm":
		f.rpms[a] = b
	case "leftover":
		f.leftovers = append(f.leftovers, a)
	case "fact-version":
		f.factVersions = append(f.factVersions, a)
	case "stale-kubeconfig":
		f.kubeconfigs = append(f.kubeconfigs, a)
	case "repository":
		f.repositories = append(f.repositories, repository{a, b, c, d, e != ""})
	case "listed":
		f.listed[a] = true
	case "zstd":
		f.zstd = append(f.zstd, a)
	case "offer":
		f.offers = append(f.offers, offer{a, b, c, d})
	case "answer":
		f.answers[a] = b
	case "image":
		f.images[a] = imageAnswer{b, c}
	default:
		f.addNetwork(key, a, b, c)
	}
}

func (f *facts) addNetwork(key, a, b, c string) {
	switch key {
	case "address":
		f.addresses = append(f.addresses, a)
	case "route":
		if !strings.Contains(a, "/") {
			a += "/32"
		}
		if to, err := netip.ParsePrefix(a); err == nil {
			f.routes = append(f.routes, route{to, b})
		}
	case "default":
		f.defaultDevice, f.defaultSource = a, b
	case "unmanaged":
		f.unmanaged = true
	case "ifcfg":
		f.ifcfg[a] = strings.ToLower(b)
	case "listener":
		f.listeners = append(f.listeners, listener{a, b, c})
	case "hostname":
		f.hostname = a
	case "full-name":
		f.fullName = a
	case "machine-id":
		f.machineID = a
	case "lookup":
		f.lookups[strings.ToLower(a)] = b
	case "nameserver":
		f.nameServers = append(f.nameServers, a)
	case "search":
		if b != "" {
			f.wildcards = append(f.wildcards, wildcard{a, b})
		}
	case "blocked":
		f.blocked[a] = append(f.blocked[a], blockedPort{b, c})
	}
}

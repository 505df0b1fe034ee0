package preflight

import (
	"math"

	"originate/internal/finding"
	"originate/inventory"
)

const gibibyte, gigabyte = 1 << 30, 1e9

// threshold is a size that one of upstream's health checks asks for.
type threshold struct {
	noun, unit      string
	check, variable string
	// Upstream's sizes by role, and how far below them its check still passes.
	master, etcd, node, tolerance float64
	// Below these even a lab does not run.
	leastMaster, leastOther float64
	has                     func(*host) float64
	// settleFor is a threshold that a host of some size will still meet later in the install.
	settleFor func(float64) float64
}

var (
	memoryThreshold = threshold{
		noun: "memory", unit: "GiB", check: "memory_availability", variable: "openshift_check_min_host_memory_gb",
		master: 16, etcd: 8, node: 8, tolerance: 1, leastMaster: 3.5, leastOther: 1.5,
		has:       func(h *host) float64 { return h.facts.memory / gibibyte },
		settleFor: math.Ceil,
	}
	diskThreshold = threshold{
		noun: "free space in /var", unit: "GB", check: "disk_availability", variable: "openshift_check_min_host_disk_gb",
		master: 40, etcd: 20, node: 15, leastMaster: 10, leastOther: 6,
		has:       func(h *host) float64 { return h.facts.free["/var"] / gigabyte },
		settleFor: func(free float64) float64 { return free / 2 },
	}
)

func sizeRules() []rule {
	return []rule{{
		id: "memory-low", area: Size, summary: "A host has less memory than upstream asks for",
		why:   "Upstream's memory_availability check stops the install, some minutes in.",
		judge: memoryThreshold.judge,
	}, {
		id: "disk-low", area: Size, firstTime: true, summary: "A host has less free disk space than upstream asks for",
		why: "Upstream's disk_availability check stops the install, some minutes in.",
		judge: func(h *host, found report) {
			diskThreshold.judge(h, found)
			for _, folder := range []string{"/usr/local/bin", "/tmp"} {
				if free, known := h.facts.free[folder]; known && free < gigabyte && h.isMember() && !h.skips(diskThreshold.check) {
					found("%s has %.1f GB free, and 1 GB is needed.", folder, free/gigabyte).fix("Free some space there.")
				}
			}
		},
	}}
}

func (t *threshold) judge(h *host, found report) {
	has, least := t.has(h), t.leastOther
	if h.isMaster() {
		least = t.leastMaster
	}
	wanted, known := t.wanted(h)
	stopped := known && !h.skips(t.check) && has+t.tolerance < wanted
	switch {
	case has == 0 || !h.isMember():
	case has < least:
		v := found("The host has %.1f %s of %s, too little even for a lab.", has, t.unit, t.noun).
			fix("Give it at least %.0f %s; upstream asks for %.0f.", math.Ceil(least), t.unit, t.recommended(h))
		if !stopped {
			v.Severity, v.Why = finding.Warning, "Upstream's check is overridden, but the cluster is likely to run out."
		}
	case stopped:
		found("The host has %.1f %s of %s, and %g %s is asked for.", has, t.unit, t.noun, wanted, t.unit).
			fix("Enlarge the host. For a lab, lower just this threshold with %s=%d; originate offers to write that.", t.variable, int(t.settleFor(has))).
			lowers = t
	}
}

func (t *threshold) recommended(h *host) float64 {
	switch {
	case h.isMaster():
		return t.master
	case h.isEtcd():
		return t.etcd
	}
	return t.node
}

// wanted is not known where the inventory sets it by a table or an expression.
func (t *threshold) wanted(h *host) (size float64, known bool) {
	if value := h.value(t.variable); value.IsSet() && (value.Kind() == inventory.KindDict || !value.Known()) {
		return 0, false
	}
	if own := number(h.text(t.variable)); own > 0 {
		return own, true
	}
	return t.recommended(h), true
}

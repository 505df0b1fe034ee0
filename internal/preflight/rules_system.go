package preflight

import (
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"originate/internal/finding"
)

// toolPackages gives the package of each tool that the playbooks assume. prepare.yml has the same list.
var toolPackages = map[string]string{"curl": "curl", "ip": "iproute", "openssl": "openssl", "skopeo": "skopeo", "tar": "tar"}

// rhelKernels are the oldest kernels that 3.11 takes on each RHEL, from playbooks/init/base_packages.yml.
var rhelKernels = map[string]string{"7.5": "3.10.0-862.31.1", "7.6": "3.10.0-957.27.2", "7.7": "3.10.0-1062"}

func (d distribution) isEL7() bool {
	major, _, _ := strings.Cut(d.version, ".")
	return major == "7" && (d.id == "rhel" || d.id == "centos" || strings.Contains(d.like, "rhel") || strings.Contains(d.like, "fedora"))
}

func systemRules() []rule {
	return []rule{{
		id: "distribution-unsupported", area: System, summary: "A host runs neither CentOS 7 nor RHEL 7",
		why: "The playbooks and the OpenShift 3 packages were made for version 7 of those two.",
		judge: func(h *host, found report) {
			if os := h.facts.os; !os.isEL7() || os.id != "centos" && os.id != "rhel" {
				found("The host runs %s.", os.name).fix("Install CentOS 7.9 or RHEL 7 on it.").onlyWarnIf(os.isEL7() || os.id == "fedora")
			}
		},
	}, {
		id: "architecture-unsupported", area: System, summary: "A host is not x86_64", why: "Origin's packages and images exist only for x86_64.",
		judge: func(h *host, found report) {
			if h.facts.arch != "x86_64" && h.isMember() {
				found("The host's architecture is %s.", h.facts.arch).fix("Use an x86_64 machine.").onlyWarnIf(h.isEnterprise() && h.facts.arch == "ppc64le")
			}
		},
	}, {
		id: "kernel-too-old", area: System, summary: "A host's kernel is older than the playbooks allow",
		why: "The playbooks stop at a kernel with known faults in container storage or networking.",
		judge: func(h *host, found report) {
			least := "3.10.0-514" // the first with overlay2
			if newer := rhelKernels[h.facts.os.version]; newer != "" && h.facts.os.id == "rhel" && h.cluster.Release.In(">= 3.11") {
				least = newer
			}
			if h.isMember() && h.facts.os.isEL7() && compareVersions(h.facts.kernel, least) < 0 {
				found("The kernel is %s, and %s or later is needed.", h.facts.kernel, least).fix("Run 'yum update' on the host, and reboot it.")
			}
		},
	}, {
		id: "selinux-not-enforcing", area: System, summary: "SELinux is disabled or permissive on a host",
		why:   "The enterprise playbooks refuse such a host. Origin installs, but untested, and containers are not kept apart.",
		judge: judgeSELinux,
	}, {
		id: "clock-skew", area: System, across: true, summary: "A host's clock differs from the first master's",
		why:   "A certificate made a moment ago is not valid yet on a host that runs behind, and etcd loses its leader.",
		judge: judgeClock,
	}, {
		id: "tool-missing", area: System, summary: "A host lacks a program that the playbooks assume",
		why:   "Tasks that call it fail. Without skopeo the health check calls every image unavailable, unless prerequisites.yml has installed it first.",
		judge: judgeTools,
	}, {
		id: "few-processors", area: Size, severity: finding.Warning, summary: "A master has a single processor",
		why: "Upstream asks for four. With one, the control plane often starts too slowly for the playbooks' waits.",
		judge: func(h *host, found report) {
			if h.isMaster() && h.facts.processors == 1 {
				found("This master has one processor.").fix("Give it at least two, and four for real use.")
			}
		},
	}}
}

func judgeSELinux(h *host, found report) {
	switch {
	case !h.isMember():
	case h.facts.selinux == "Permissive":
		found("SELinux is permissive.").fix("Run 'setenforce 1', and set SELINUX=enforcing in /etc/selinux/config.").
			onlyWarnIf(!h.isEnterprise() || h.cluster.Release.In("< 3.11"))
	case h.facts.selinux == "Disabled":
		v := found("SELinux is disabled.").fix("Set SELINUX=enforcing in /etc/selinux/config, create /.autorelabel, and reboot.").onlyWarnIf(!h.isEnterprise())
		if !h.connection.Local {
			v.mendedBy(h.step("reboot", "switch SELinux on, then reboot the host to relabel its files").destructive())
		}
	}
}

// clockOffsets bounds how far the host's clock is ahead of this machine's.
func (h *host) clockOffsets() (least, most time.Duration) {
	return h.facts.clock.Sub(h.answered), h.facts.clock.Add(time.Second).Sub(h.asked)
}

func judgeClock(h *host, found report) {
	const noticeable, harmful = 5 * time.Second, time.Minute
	var baseLeast, baseMost time.Duration
	base := "this machine's"
	if h != h.first && h.first.facts != nil {
		baseLeast, baseMost = h.first.clockOffsets()
		base = "the first master's"
	}
	least, most := h.clockOffsets()
	skew, way := least-baseMost, "ahead of"
	if behind := baseLeast - most; behind > skew {
		skew, way = behind, "behind"
	}
	// This machine may be the one that is wrong, and it signs nothing.
	onlyOurs := h == h.first || h.first.facts == nil
	if skew > harmful || skew > noticeable && !onlyOurs {
		found("The clock is %v %s %s.", skew.Round(time.Second), way, base).
			fix("Run 'timedatectl set-ntp true' and 'chronyc makestep' on the host.").onlyWarnIf(skew <= harmful || onlyOurs)
	}
}

func judgeTools(h *host, found report) {
	var packages []string
	for _, tool := range h.facts.missingTools {
		// RHEL may get its repositories only from the playbooks.
		if name := toolPackages[tool]; name != "" && (tool != "skopeo" || h.isNode() && h.facts.os.id != "rhel") {
			packages = append(packages, name)
		}
	}
	for _, name := range packages {
		v := found("%s is not installed.", name).fix("Install %s with yum.", name).onlyWarnIf(name == "skopeo")
		if !h.facts.atomic {
			v.mendedBy(h.step("packages", "install %s", strings.Join(packages, ", ")))
		}
	}
}

// compareVersions orders RPM and kernel versions by their leading numbers, as in 3.10.0-957.27.2.el7.
func compareVersions(a, b string) int {
	numbers := func(version string) (all []int) {
		for field := range strings.FieldsFuncSeq(version, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
			n, err := strconv.Atoi(field)
			if err != nil {
				break
			}
			all = append(all, n)
		}
		return all
	}
	return slices.Compare(numbers(a), numbers(b))
}

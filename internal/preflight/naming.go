package preflight

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"originate/inventory/openshift"
)

// This file foretells the names and addresses that prepare.yml chooses, and must agree with it.

var dnsName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[a-z0-9]([a-z0-9.-]*[a-z0-9])?$`) })

func isDNSName(name string) bool { return dnsName().MatchString(name) }

// isUsable reports whether a node can register under the name.
func isUsable(name string) bool {
	const longest = 63
	return isDNSName(name) && len(name) <= longest && strings.Trim(name, "0123456789.") != "" &&
		!strings.HasPrefix(name, "localhost") && !strings.HasSuffix(name, "localdomain")
}

func isBorrowed(name string) bool {
	return slices.ContainsFunc([]string{".nip.io", ".xip.io", ".sslip.io"}, func(zone string) bool { return strings.HasSuffix(name, zone) })
}

func (h *host) ownName() string { return strings.ToLower(h.facts.hostname) }

// nameOverride is the name that the inventory has a node register under instead of its own.
func (h *host) nameOverride() string {
	for _, variable := range []string{"openshift_kubelet_name_override", "openshift_hostname"} {
		if name := h.text(variable); name != "" && h.reads(variable) {
			return strings.ToLower(name)
		}
	}
	return ""
}

func (h *host) keepsName() bool { return !h.isMember() || h.isInstalled() || h.staysAsItIs() }

// wantedName is the host's name once it is prepared.
func (h *host) wantedName() string {
	own, full, listed := h.ownName(), strings.ToLower(h.facts.fullName), strings.ToLower(h.Name)
	sound := isUsable(own) && len(h.byOwnName[own]) == 1
	switch {
	case h.keepsName():
		return own
	case sound && strings.HasPrefix(full, own+".") && isUsable(full):
		return full
	case sound:
		return own
	case strings.Contains(listed, ".") && isUsable(listed) && !isBorrowed(listed):
		return listed
	}
	return "node-" + strings.ReplaceAll(h.address(), ".", "-") + ".originate.internal"
}

// lastingName is the name by which others will know the host. It is empty where that is not
// known, or where the host has to be renamed first.
func (h *host) lastingName() string {
	switch {
	case !h.isMember():
		return strings.ToLower(h.Name)
	case h.facts == nil:
		return ""
	case h.nameOverride() != "":
		return h.nameOverride()
	case !isUsable(h.ownName()) || len(h.byOwnName[h.ownName()]) > 1:
		return ""
	}
	return h.wantedName()
}

// address is the one to which prepare.yml would make the host's name resolve.
func (h *host) address() string {
	for _, address := range []string{h.text("openshift_ip"), h.connection.Address, h.Name} {
		if h.owns(address) {
			return address
		}
	}
	return h.facts.defaultSource
}

func (h *host) owns(address string) bool {
	return !isLoopback(address) && slices.Contains(h.facts.addresses, address)
}

func isLoopback(address string) bool { return strings.HasPrefix(address, "127.") }

// getsEntry reports whether the step "names" would put the name in /etc/hosts.
func (s *survey) getsEntry(name string) bool {
	return isUsable(name) && slices.ContainsFunc(s.hosts, func(h *host) bool {
		return h.facts != nil && h.isMember() && h.wantedName() == name || h.Name == name && (h.is(openshift.NFS) || name == s.apiName())
	})
}

func (h *host) namesStep() Step {
	return h.step("names", "add the hosts' names to /etc/hosts, where DNS does not know them")
}

// rename adds the step to a verdict, where prepare.yml would take it.
func (h *host) rename(v *verdict) {
	if h.keepsName() {
		v.fix("Uninstall OpenShift from the host, then give it a full name of its own with hostnamectl.")
		return
	}
	v.fix("Run: hostnamectl set-hostname %s", h.wantedName()).mendedBy(h.step("rename", "rename the host from %s to %s", h.facts.hostname, h.wantedName()))
}

package preflight

import (
	"slices"

	"originate/internal/finding"
)

func ownNameRules() []rule {
	return []rule{{
		id: "host-name-unusable", area: Names, across: true, summary: "A host calls itself localhost, or by a name that no node can have",
		why: "A node registers under its own host name, whatever the inventory calls it, and its certificates are made for that name.",
		judge: func(h *host, found report) {
			if h.isMember() && h.nameOverride() == "" && !isUsable(h.ownName()) {
				h.rename(found("The host calls itself %s.", h.facts.hostname))
			}
		},
	}, {
		id: "host-name-mismatch", area: Names, across: true, severity: finding.Warning, summary: "A host's name is not its full name in lower case",
		why: "Some tasks use hostname and others hostname -f. Where they differ, a wait for a node or its pods can look for the wrong name.",
		judge: func(h *host, found report) {
			if name := h.lastingName(); name != "" && !h.keepsName() && h.nameOverride() == "" && name != h.facts.hostname {
				h.rename(found("The host calls itself %s, but its full name is %s.", h.facts.hostname, name))
			}
		},
	}, {
		id: "host-name-duplicate", area: Names, across: true, summary: "Several hosts call themselves by one name",
		why: "They would register as one node, and take it from each other. This is common among cloned machines.",
		judge: func(h *host, found report) {
			if h.isMember() && h.nameOverride() == "" && isUsable(h.ownName()) && len(h.byOwnName[h.ownName()]) > 1 && h.double() == nil {
				h.rename(found("%d hosts call themselves %s.", len(h.byOwnName[h.ownName()]), h.ownName()))
			}
		},
	}, {
		id: "host-listed-twice", area: Names, across: true, summary: "Two hosts of the inventory are one machine",
		why: "The playbooks would configure it twice at once, and count it as two.",
		judge: func(h *host, found report) {
			if other := h.double(); other != nil {
				found("This host has the same name, machine id and addresses as %s.", other.Name).
					fix("List the machine under one name in all its groups. If they are clones, give each an address of its own.")
			}
		},
	}, {
		id: "machine-id-duplicate", area: Names, across: true, severity: finding.Warning, summary: "Cloned hosts share a machine id",
		why: "DHCP can give them one address, and the journal and metrics mix them up.",
		judge: func(h *host, found report) {
			if h.isMember() && h.facts.machineID != "" && len(h.byMachineID[h.facts.machineID]) > 1 && h.double() == nil {
				found("%d hosts have the same /etc/machine-id.", len(h.byMachineID[h.facts.machineID])).
					fix("On all but one, remove that file and run systemd-machine-id-setup.")
			}
		},
	}}
}

// double is another entry of the inventory for the same machine, or nil.
func (h *host) double() *host {
	if !h.isMember() {
		return nil
	}
	for _, other := range h.byOwnName[h.ownName()] {
		if other != h && other.facts.machineID == h.facts.machineID && slices.Equal(other.facts.addresses, h.facts.addresses) {
			return other
		}
	}
	return nil
}

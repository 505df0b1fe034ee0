package preflight

import (
	"slices"
	"strings"

	"originate/internal/finding"
	"originate/pinning"
)

// openShiftPackages are those whose version shows what was installed before.
func openShiftPackages() []string {
	var names []string
	for _, d := range []pinning.Deployment{pinning.Origin, pinning.Enterprise} {
		for _, suffix := range []string{"", "-clients", "-master", "-node", "-excluder"} {
			names = append(names, d.Package()+suffix)
		}
	}
	return names
}

// isInstalled holds once an install has come as far as configuring the host's node or master.
func (h *host) isInstalled() bool {
	return slices.ContainsFunc(h.facts.leftovers, func(path string) bool { return strings.HasPrefix(path, "/etc/origin/") })
}

func leftoverRules() []rule {
	return []rule{{
		id: "leftover-packages", area: Leftovers, summary: "A host has OpenShift packages of another release",
		why: "The playbooks keep the version that is installed, whatever the inventory says, and then mix the two.",
		judge: func(h *host, found report) {
			var others []string
			for _, name := range openShiftPackages() {
				version := h.facts.rpms[name]
				if version != "" && (seriesOf(version) != h.cluster.Release.Name || !strings.HasPrefix(name, h.cluster.Deployment.Package())) {
					others = append(others, name+"-"+version)
				}
			}
			if len(others) > 0 && h.isMember() {
				found("An earlier install left %s.", some(others)).fix("Run 'originate uninstall' with the earlier cluster's folder, or remove them with yum.")
			}
		},
	}, {
		id: "leftover-facts", area: Leftovers, summary: "A host remembers another release in openshift.fact",
		why: "The playbooks read their saved facts before the inventory, and would install that version.",
		judge: func(h *host, found report) {
			if i := slices.IndexFunc(h.facts.factVersions, func(version string) bool { return version != h.cluster.Release.Name }); i >= 0 {
				found("/etc/ansible/facts.d/openshift.fact is from an earlier install of %s.", h.facts.factVersions[i]).fix("Remove that file from the host.")
			}
		},
	}, {
		id: "leftover-install", area: Leftovers, firstTime: true, severity: finding.Warning, summary: "A host has been installed on before",
		why: "The playbooks keep certificates, configuration and etcd data that they find. That is right for the same cluster, and breaks a new one.",
		judge: func(h *host, found report) {
			if len(h.facts.leftovers) > 0 {
				found("An earlier install left its files on this host.").quoting(h.facts.leftovers...).
					fix("Nothing, if you are carrying on with the same cluster. Otherwise run 'originate uninstall' first, or start from a fresh machine.")
			}
		},
	}, {
		id: "leftover-kubeconfig", area: Leftovers, summary: "A master has the kubeconfig of another cluster",
		why: "The playbooks do not replace it, and late tasks then call the API with the wrong certificate authority.",
		judge: func(h *host, found report) {
			for _, path := range h.facts.kubeconfigs {
				if h.isMaster() {
					v := found("%s is from an earlier install, or for another cluster.", path).fix("Move the file aside.").onlyWarnIf(h.isInstalled())
					// The path comes from the host, and Ansible would evaluate a brace in it.
					if !strings.Contains(path, "{") && !h.isInstalled() {
						v.mendedBy(h.step("kubeconfig:"+path, "rename %s to config.originate-saved", path))
					}
				}
			}
		},
	}}
}

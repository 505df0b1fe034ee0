package preflight

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"originate/inventory/openshift"
	"originate/pinning"
)

// neededRPMs lists the OpenShift packages that the playbooks will install on the host.
func (h *host) neededRPMs() []string {
	var names []string
	if h.isMaster() {
		names = h.cluster.Install().RPMs(pinning.Master)
	}
	if h.isNode() {
		names = append(names, h.cluster.Install().RPMs(pinning.Node)...)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// packagePattern is what the playbooks append to a package's name, without the dash.
func (h *host) packagePattern() string {
	if pinned := openshift.VersionText(h.cluster.HostVar(h.Host, pinning.PackageVariable)); pinned != "" {
		return strings.TrimPrefix(pinned, "-")
	}
	if h.cluster.Release.In("< 3.9") {
		return "*" // these take the newest, whatever openshift_release says
	}
	return h.cluster.Release.Name + ".*"
}

func (o offer) String() string { return o.version + "-" + o.release }

// matches follows yum, which tries a pattern on the version with and without its release.
func (o offer) matches(pattern string) bool {
	return slices.ContainsFunc([]string{o.version, o.String(), o.String() + ".x86_64"}, func(spelling string) bool {
		ok, _ := path.Match(pattern, spelling)
		return ok
	})
}

// onOffer lists a package's builds, the newest first.
func (h *host) onOffer(name string) []offer {
	offers := slices.DeleteFunc(slices.Clone(h.facts.offers), func(o offer) bool { return o.name != name })
	slices.SortFunc(offers, func(a, b offer) int {
		return cmp.Or(compareVersions(b.String(), a.String()), cmp.Compare(a.repository, b.repository))
	})
	return offers
}

// chosen is the build that yum would install.
func (h *host) chosen(name string) (offer, bool) {
	for _, o := range h.onOffer(name) {
		if o.matches(h.packagePattern()) {
			return o, true
		}
	}
	return offer{}, false
}

// knowsAllOffers is false where a package could come from a source that was not read.
func (h *host) knowsAllOffers() bool {
	subscribes := h.value("rhsub_user").IsSet() || h.value("rhsub_ak").IsSet()
	added := h.cluster.Value("openshift_additional_repos")
	return h.facts.os.isEL7() && !h.facts.atomic && !subscribes && added.Known() == added.IsSet() &&
		!slices.ContainsFunc(h.facts.repositories, func(r repository) bool {
			return !h.facts.listed[r.id] && (r.trouble == "" || r.file == fromInventory || !h.hasMoved(r))
		})
}

func packageRules() []rule {
	return []rule{{
		id: "package-unavailable", area: Packages, summary: "No repository offers a host the pinned OpenShift packages",
		why: "The install stops at 'No package matching', after the host has been half configured.",
		judge: func(h *host, found report) {
			var missing, instead []string
			for _, name := range h.neededRPMs() {
				if _, ok := h.chosen(name); !ok && h.facts.rpms[name] == "" {
					missing = append(missing, name+"-"+h.packagePattern())
					for _, o := range h.onOffer(name) {
						instead = append(instead, o.String())
					}
				}
			}
			if len(missing) == 0 || !h.knowsAllOffers() {
				return
			}
			v := found("No repository offers %s.", some(missing)).fix("Add a repository that has them to openshift_additional_repos, or enable it on the host.")
			if slices.Sort(instead); len(instead) > 0 {
				v.fix("Set %s to a version on offer (%s), or add a repository that has yours.", pinning.PackageVariable, some(slices.Compact(instead)))
			}
		},
	}, {
		id: "package-known-bad", area: Packages, summary: "yum would install a build that is known to be bad",
		why: "The install fails late, with a message that does not name the package.",
		judge: func(h *host, found report) {
			o, ok := h.chosen(h.cluster.Deployment.Package())
			if version, err := pinning.Parse(o.String()); ok && err == nil && !h.isEnterprise() && version.KnownBad() != "" {
				found("yum would install %s-%s from %s: %s.", o.name, o, o.repository, strings.TrimSuffix(version.KnownBad(), ".")).
					fix("Set %s=%s, and use a repository that has it.", pinning.PackageVariable, h.cluster.Release.Versions(pinning.Origin).Package.Value)
			}
		},
	}, {
		id: "package-of-later-release", area: Packages, summary: "A repository offers a host a later OpenShift release",
		why: "Upstream's package_version check stops at this, and yum pulls the later packages in to satisfy dependencies.",
		judge: func(h *host, found report) {
			for _, name := range h.neededRPMs() {
				if offers := h.onOffer(name); len(offers) > 0 && compareVersions(seriesOf(offers[0].version), h.cluster.Release.Name) > 0 {
					found("The repository %s offers %s-%s, which is later than %s.", offers[0].repository, name, offers[0], h.cluster.Release.Name).
						fix("Disable that repository, and use only the one for this release.").
						onlyWarnIf(h.skips("package_version") && h.cluster.Release.In(">= 3.9"))
					return
				}
			}
		},
	}}
}

// seriesOf cuts 3.11.0-1.el7 to 3.11.
func seriesOf(version string) string {
	parts := strings.SplitN(version, ".", 3)
	return strings.Join(parts[:min(2, len(parts))], ".")
}

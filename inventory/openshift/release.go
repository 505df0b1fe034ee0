package openshift

import (
	"cmp"
	"slices"

	"originate/inventory"
	"originate/pinning"
)

// Basis says where a cluster's release comes from.
type Basis int

// Given is by the caller, Stated by a version variable, and Inferred from the other variables in use.
const (
	Given Basis = iota
	Stated
	Inferred
)

// VersionVariables name the release, the most telling first.
var VersionVariables = []string{pinning.ReleaseVariable, pinning.PackageVariable, pinning.TagVariable, "openshift_version"}

func (c *Cluster) findRelease() (*pinning.Release, Basis) {
	for _, name := range VersionVariables {
		if release, err := pinning.Lookup(VersionText(c.Var(name))); err == nil {
			return release, Stated
		}
	}
	return c.PlausibleReleases()[0], Inferred
}

// VersionText is a version as its author meant it: 3.10 stays 3.10, though Ansible reads it as 3.1.
// It is empty for an unset or unknown value.
func VersionText(v *inventory.Var) string {
	text := textOf(v)
	if text != "" && v.Value.Kind() == inventory.KindFloat {
		if version, err := pinning.Parse(v.Raw); err == nil && text[0] == '-' {
			return "-" + version.Series
		} else if err == nil {
			return version.Series
		}
	}
	return text
}

// PlausibleReleases lists the releases that the inventory could be for if it stated none, the best fit first.
func (c *Cluster) PlausibleReleases() []*pinning.Release {
	uses := func(name string) bool { return len(c.Inventory.Definitions(name)) > 0 }
	groups, labels := uses(NodeGroupVariable), uses(NodeLabelsVariable)
	releases := slices.DeleteFunc(slices.Clone(pinning.Releases()), func(r *pinning.Release) bool {
		return (groups || labels) && r.Dialect.NodeGroups != groups
	})
	misfits := map[*pinning.Release]int{}
	seen := map[string]bool{}
	for _, v := range c.Inventory.Vars {
		if seen[v.Name] {
			continue
		}
		seen[v.Name] = true
		// A name that a release no longer reads is often left over; one that it does not read yet is not.
		if known, ok := LookupVariable(v.Name); ok {
			for _, r := range releases {
				if known.RefusedBy(r) || known.isNewerThan(r) {
					misfits[r]++
				}
			}
		}
	}
	slices.SortStableFunc(releases, func(a, b *pinning.Release) int { return cmp.Compare(misfits[a], misfits[b]) })
	return releases
}

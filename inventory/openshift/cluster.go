// Package openshift reads what an inventory means to the openshift-ansible playbooks: the release,
// each host's roles, and the settings in force once the playbooks' defaults are filled in.
//
// It judges nothing. Where a value is wrong or unknown it goes on with the default, and package check reports it.
package openshift

import (
	"cmp"
	"slices"
	"sync"

	"originate/inventory"
	"originate/pinning"
)

// Cluster is an inventory as one release's playbooks see it. It is read-only and safe for concurrent use.
type Cluster struct {
	Inventory *inventory.Inventory
	// Release is never nil; Basis says how sure it is.
	Release    *pinning.Release
	Basis      Basis
	Deployment pinning.Deployment

	features []pinning.Feature
	hosts    func() []*inventory.Host
	nodes    func() nodeTable
}

// Read interprets an inventory. With a nil release it takes the one that the inventory states or fits best.
func Read(inv *inventory.Inventory, release *pinning.Release) *Cluster {
	c := &Cluster{Inventory: inv, Release: release, Basis: Given, Deployment: pinning.Origin}
	if release == nil {
		c.Release, c.Basis = c.findRelease()
	}
	if slices.Contains([]string{string(pinning.Enterprise), "enterprise", "atomic-enterprise"}, c.DeploymentText()) {
		c.Deployment = pinning.Enterprise
	}
	c.features = c.Release.Enabled(c.IsOn)
	c.hosts, c.nodes = sync.OnceValue(c.findHosts), sync.OnceValue(c.findNodes)
	return c
}

// DeploymentText is the deployment type as written, under either of its names; empty if unset or unknown.
func (c *Cluster) DeploymentText() string {
	return cmp.Or(c.Text("openshift_deployment_type"), c.Text("deployment_type"))
}

// Var returns the definition that counts for the cluster as a whole, or nil.
// It is the first master's, since that is where the playbooks read such settings.
func (c *Cluster) Var(name string) *inventory.Var {
	if master := c.FirstMaster(); master != nil {
		return c.HostVar(master, name)
	}
	return cmp.Or(c.Inventory.Group(ClusterGroup).Var(name), c.Inventory.Group("all").Var(name))
}

// HostVar is host.Var, except that a host left out of [OSEv3:children] still gets the values evidently meant for it.
func (c *Cluster) HostVar(host *inventory.Host, name string) *inventory.Var {
	if v := host.Var(name); v != nil || host.In(ClusterGroup) {
		return v
	}
	return c.Inventory.Group(ClusterGroup).Var(name)
}

// Value is the value of Var as a task receives it, and unset when there is none.
func (c *Cluster) Value(name string) inventory.Value { return decoded(c.Var(name)) }

// Text is the text of Value, and empty when that is unset, None or unknown.
func (c *Cluster) Text(name string) string { return textOf(c.Var(name)) }

// IsOn reads a switch as the bool filter does. An unset or unknown one has its default.
func (c *Cluster) IsOn(name string, byDefault bool) bool {
	if value := c.Value(name); value.Known() {
		return value.Bool()
	}
	return byDefault
}

// Has reports whether a component or feature is on, by the inventory or by the release's default.
func (c *Cluster) Has(feature pinning.Feature) bool { return slices.Contains(c.features, feature) }

// Install describes the cluster to package pinning, which knows its images and RPMs.
func (c *Cluster) Install() pinning.Install {
	return pinning.Install{Release: c.Release, Deployment: c.Deployment, Features: c.features, Var: c.Text}
}

func decoded(v *inventory.Var) inventory.Value {
	if v == nil {
		return inventory.Value{}
	}
	return v.Value.Decoded()
}

func textOf(v *inventory.Var) string {
	if v == nil || !v.Value.Known() || v.Value.Kind() == inventory.KindNone {
		return ""
	}
	return v.Value.Text()
}

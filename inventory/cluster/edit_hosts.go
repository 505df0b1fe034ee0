package cluster

import (
	"cmp"
	"slices"

	"originate/internal/fault"
	"originate/inventory"
	"originate/inventory/openshift"
)

func (e editor) editHosts(before, after *Spec) error {
	old, hosts := before.hosts(), after.hosts()
	index, kept := hostIndex(old), make([]bool, len(old))
	was, now := before.hostWriter(), after.hostWriter()
	sameOwn := before.local() == after.local() && before.release() == after.release() &&
		before.SSH.Jump == after.SSH.Jump && before.pinsAddresses() == after.pinsAddresses()
	for _, h := range hosts {
		var previous Host
		if at, known := index[h.Name]; known {
			previous, kept[at] = old[at], true
		}
		if previous == h && sameOwn && slices.EqualFunc(was.roleSettings(h), now.roleSettings(h), setting.equal) {
			continue
		}
		if err := e.regroup(h, previous.Roles); err != nil {
			return err
		}
		if err := e.editHostVars(h, was.settings(previous), now.settings(h)); err != nil {
			return err
		}
	}
	for at, h := range old {
		if !kept[at] {
			for _, listing := range e.in.cluster.Inventory.Host(h.Name).Listings {
				e.RemoveHost(listing.Group.Name, h.Name)
			}
		}
	}
	return nil
}

func (v setting) equal(other setting) bool { return v.name == other.name && v.value.Equal(other.value) }

// regroup adds a host to the groups of its roles, then takes it out of those of the roles that it lost.
func (e editor) regroup(h Host, had Role) error {
	inv := e.in.cluster.Inventory
	host := inv.Host(h.Name)
	for _, g := range groups {
		if !h.Roles.Has(g.roles) || host != nil && slices.ContainsFunc(g.names(), host.In) {
			continue
		}
		if err := cmp.Or(e.AddHost(g.name, h.Name), e.adopt(g.name)); err != nil {
			return err
		}
	}
	for _, g := range groups {
		if host != nil && had.Has(g.roles) && !h.Roles.Has(g.roles) {
			if err := e.leave(host, g, h.Roles); err != nil {
				return err
			}
		}
	}
	return nil
}

// adopt makes a group part of the cluster.
func (e editor) adopt(name string) error {
	if within(e.in.cluster.Inventory.Group(name), openshift.ClusterGroup) {
		return nil
	}
	return e.AddChild(openshift.ClusterGroup, name)
}

func (e editor) leave(host *inventory.Host, left group, roles Role) error {
	for _, listing := range host.Listings {
		if !within(listing.Group, left.names()...) {
			continue
		}
		for _, g := range groups {
			if roles.Has(g.roles) && within(listing.Group, g.name) {
				return fault.Usage("[%s] puts %s in both [%s] and [%s]", listing.Group.Name, host.Name, left.name, g.name).
					Hint("Give it both roles or neither, or part the groups in the file.")
			}
		}
		e.RemoveHost(listing.Group.Name, host.Name)
	}
	return nil
}

// within reports whether a group is, or descends from, one of those named.
func within(g *inventory.Group, names ...string) bool {
	if g == nil {
		return false
	}
	seen := []*inventory.Group{g}
	for i := 0; i < len(seen); i++ {
		if slices.Contains(names, seen[i].Name) {
			return true
		}
		for _, parent := range seen[i].Parents {
			if !slices.Contains(seen, parent) {
				seen = append(seen, parent)
			}
		}
	}
	return false
}

func (e editor) editHostVars(h Host, before, after []setting) error {
	host := e.in.cluster.Inventory.Host(h.Name)
	for _, v := range slices.Concat(before, after) {
		was, now := find(before, v.name).value, find(after, v.name).value
		if was.Equal(now) {
			continue
		}
		name := v.name
		if host != nil {
			if has := underEitherName(host.Var, name); has != nil {
				// A node may have had a role without its label, and lose it as it gains another.
				name, now = has.Name, withEntries(merge(has.Value.Decoded(), was, now, ""), now)
			}
		}
		if !now.IsSet() {
			e.RemoveHostVar(h.Name, name)
		} else if err := e.SetHostVar(h.home(), h.Name, name, now); err != nil {
			return err
		}
	}
	return nil
}

func withEntries(value, more inventory.Value) inventory.Value {
	for key, item := range more.Entries() {
		value = value.With(key, item)
	}
	return value
}

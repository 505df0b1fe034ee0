package install

import (
	"errors"
	"fmt"
	"strings"

	"originate/internal/fault"
	"originate/internal/workspace"
	"originate/inventory"
	"originate/inventory/openshift"
)

// Additions names the hosts to add, by role. Each may be a range.
type Additions struct{ Masters, Infra, Nodes []string }

// listNewHosts writes the additions into [new_nodes] and [new_masters].
func (s *Session) listNewHosts(a Additions) error {
	if len(a.Masters)+len(a.Infra)+len(a.Nodes) == 0 {
		return nil
	}
	err := editInventory(s.folder, func(doc *inventory.Document) error {
		return errors.Join(s.list(doc, openshift.Master, a.Masters), s.list(doc, openshift.Infra, a.Infra), s.list(doc, openshift.Compute, a.Nodes))
	})
	if err != nil {
		return err
	}
	return s.reload()
}

func (s *Session) list(doc *inventory.Document, role openshift.Role, patterns []string) error {
	groups := []openshift.Role{openshift.NewNode}
	if role == openshift.Master {
		groups = append(groups, openshift.NewMaster)
	}
	for _, pattern := range patterns {
		hosts, _, err := inventory.Expand(pattern)
		for _, group := range groups {
			err = errors.Join(err, doc.AddChild(openshift.ClusterGroup, string(group)), doc.AddHost(string(group), pattern))
		}
		for _, host := range hosts {
			err = errors.Join(err, s.place(doc, host, role))
		}
		if err != nil {
			return fault.Usage("cannot add %s: %w", pattern, err)
		}
	}
	return nil
}

// place gives a new host its role: as the cluster's hosts of that role have it, or else as the release does.
func (s *Session) place(doc *inventory.Document, name string, role openshift.Role) error {
	if host := s.cluster.Inventory.Host(name); host != nil && host.In(string(openshift.Node)) {
		return fmt.Errorf("%s is already a node of the cluster", name)
	}
	dialect := s.cluster.Release.Dialect
	variable, value := openshift.NodeGroupVariable, inventory.String("node-config-"+strings.TrimSuffix(string(role), "s"))
	if !dialect.NodeGroups {
		variable, value = openshift.NodeLabelsVariable, inventory.Value{}
		if key, label, _ := strings.Cut(dialect.InfraLabel, "="); role == openshift.Infra {
			value = inventory.Dict(inventory.Entry{Key: key, Value: inventory.String(label)})
		}
	} else if strings.HasSuffix(s.cluster.Text(variable), "-crio") {
		value = inventory.String(value.Text() + "-crio")
	}
	if peer := s.peer(role); peer != nil {
		value = peer.Value(variable)
	}
	if !value.IsSet() {
		return nil
	}
	return doc.SetHostVar(string(openshift.NewNode), name, variable, value)
}

// peer finds a node that has the role and no other.
func (s *Session) peer(role openshift.Role) *inventory.Host {
	for _, host := range s.cluster.With(role) {
		roles := 0
		for _, other := range []openshift.Role{openshift.Master, openshift.Infra, openshift.Compute} {
			if s.cluster.Is(host, other) {
				roles++
			}
		}
		if roles == 1 {
			return host
		}
	}
	return nil
}

// settleNewHosts moves the hosts that have joined to the groups of the installed cluster.
func settleNewHosts(folder *workspace.Folder, joined *openshift.Cluster) error {
	err := editInventory(folder, func(doc *inventory.Document) error {
		for _, move := range [][2]openshift.Role{{openshift.NewMaster, openshift.Master}, {openshift.NewNode, openshift.Node}} {
			for _, host := range joined.With(move[0]) {
				if err := moveHost(doc, host, string(move[0]), string(move[1])); err != nil {
					return err
				}
			}
		}
		return nil
	})
	if err != nil {
		return fmt.Errorf("the hosts have joined, but you must move them out of [new_nodes] and [new_masters] yourself: %w", err)
	}
	return nil
}

func moveHost(doc *inventory.Document, host *inventory.Host, from, to string) error {
	err := doc.AddHost(to, host.Name)
	doc.RemoveHost(from, host.Name)
	// What the host had from the group that it leaves goes with it.
	for _, v := range host.Vars() {
		if v.Group != nil && v.Group.Name == from {
			err = errors.Join(err, doc.SetHostVar(to, host.Name, v.Name, v.Value))
		}
	}
	return err
}

func editInventory(folder *workspace.Folder, edit func(*inventory.Document) error) error {
	inv, err := folder.Load()
	if err != nil {
		return err
	}
	if inv.Refused() || inv.Files[0].Syntax != inventory.INI {
		return fault.Failed("%s cannot be edited as it is", folder.Inventory).Hint("See 'originate check %s'.", folder.Dir)
	}
	doc := inventory.NewDocument([]byte(inv.Files[0].Text))
	if err := edit(doc); err != nil {
		return err
	}
	return workspace.Replace(folder.Inventory, doc.Bytes(), 0o600)
}

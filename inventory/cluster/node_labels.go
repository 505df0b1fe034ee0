package cluster

import (
	"fmt"
	"hash/crc32"
	"maps"
	"slices"
	"strings"

	"originate/internal/fault"
	"originate/inventory"
	"originate/inventory/openshift"
)

const crioLabel = "runtime=cri-o"

// nodeKind is what the nodes of one node group have in common.
type nodeKind struct {
	roles Role
	// labels are the user's own, as key=value,key=value.
	labels string
}

// noteLabels keeps those labels of a node that do not follow from its roles.
func (in *source) noteLabels(h Host, node *openshift.NodeState) {
	if node == nil {
		return
	}
	implied := []string{openshift.MasterLabel + "=true", openshift.InfraLabel + "=true", openshift.ComputeLabel + "=true",
		either(h.Roles.Has(Infra), in.release.Dialect.InfraLabel, ""), either(in.release.Dialect.NodeGroups, crioLabel, "")}
	own := maps.Clone(node.Labels)
	maps.DeleteFunc(own, func(key, value string) bool { return slices.Contains(implied, key+"="+value) })
	in.nodes[h.Name] = nodeKind{h.Roles & nodeRoles, own.String()}
}

// selects reports whether one of the inventory's selectors asks for a label.
func (in *source) selects(label string) bool {
	wanted, _ := openshift.ParseLabels(label)
	return slices.ContainsFunc(in.cluster.Inventory.Vars, func(v *inventory.Var) bool {
		if !strings.HasSuffix(v.Name, "selector") {
			return false
		}
		selector, _ := openshift.LabelsOf(v.Value.Decoded())
		return selector.Match(wanted)
	})
}

// changesDialect reports whether labels become node groups, or node groups labels.
func (s *Spec) changesDialect() bool {
	return s.source != nil && s.source.release.Dialect.NodeGroups != s.release().Dialect.NodeGroups
}

// nodeKinds returns a function that gives a host's kind. It has labels only where they must move to be kept.
func (s *Spec) nodeKinds() func(Host) nodeKind {
	if s.source == nil {
		return func(h Host) nodeKind { return nodeKind{roles: h.Roles & nodeRoles} }
	}
	moving, grouped := s.changesDialect(), s.release().Dialect.NodeGroups
	oldInfra := s.source.release.Dialect.InfraLabel
	keepOldInfra := moving && s.source.selects(oldInfra)
	return func(h Host) nodeKind {
		kind, was := nodeKind{roles: h.Roles & nodeRoles}, s.source.nodes[h.Name]
		if kind.roles != 0 && (moving || grouped && was.roles != kind.roles) {
			kind.labels = was.labels
		}
		if keepOldInfra && h.Roles.Has(Infra) {
			kind.labels = strings.TrimPrefix(kind.labels+","+oldInfra, ",")
		}
		return kind
	}
}

func (k nodeKind) ownLabels() []string {
	return strings.FieldsFunc(k.labels, func(r rune) bool { return r == ',' })
}

// suffix spells the labels for the name of a ConfigMap. A checksum stands for what the spelling loses.
func (k nodeKind) suffix() string {
	const longest = 40
	words := strings.FieldsFunc(k.labels, func(r rune) bool { return (r < 'a' || r > 'z') && (r < '0' || r > '9') })
	name := strings.Join(words, "-")
	if len(name) > longest || len(name) != len(k.labels) || len(words) != 2*len(k.ownLabels()) {
		name = fmt.Sprintf("%s%08x", name[:min(len(name), longest)]+either(name == "", "", "-"), crc32.ChecksumIEEE([]byte(k.labels)))
	}
	return either(name == "", "", "-"+name)
}

// checkLabelsCanMove refuses to rewrite labels that only Ansible can work out.
func (in *source) checkLabelsCanMove() error {
	for _, node := range in.cluster.Nodes() {
		if node.Labels != nil {
			continue
		}
		for _, name := range []string{openshift.NodeLabelsVariable, openshift.NodeGroupVariable, openshift.NodeGroupsVariable} {
			if v := node.Host.Var(name); v != nil && (name == openshift.NodeLabelsVariable || !v.Value.Known()) {
				return fault.Usage("the labels of %s cannot be carried to the other release", node.Host.Name).
					Hint("Write %s at %s as a plain value, without templates; or keep release %s.", name, v.Place(), in.release.Name)
			}
		}
	}
	return nil
}

// tunesNodeGroups reports whether a node group has settings for which labels have no place.
func (in *source) tunesNodeGroups() bool {
	return slices.ContainsFunc(in.value(openshift.NodeGroupsVariable).Items(), func(group inventory.Value) bool {
		return group.Get("edits").Len() > 0 && !group.Get("edits").Equal(crioEdits())
	})
}

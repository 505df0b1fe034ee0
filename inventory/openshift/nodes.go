package openshift

import (
	"maps"
	"strings"

	"originate/inventory"
)

// The variables that place a node and what runs on it.
const (
	NodeGroupVariable     = "openshift_node_group_name"
	NodeGroupsVariable    = "openshift_node_groups"
	NodeLabelsVariable    = "openshift_node_labels"
	SchedulableVariable   = "openshift_schedulable"
	InfraSelectorVariable = "openshift_hosted_infra_selector"
)

// NodeState is a host of [nodes] or [new_nodes] as it will be after the install.
type NodeState struct {
	Host *inventory.Host
	// Labels is nil where the inventory does not tell them. Nodes share the map, so never change it.
	Labels      Labels
	Schedulable bool
}

// Runs reports whether a pod with the selector is sure to be able to run on the node.
func (n *NodeState) Runs(selector Labels) bool {
	return n.Schedulable && n.Labels != nil && selector != nil && n.Labels.Match(selector)
}

type nodeTable struct {
	list           []*NodeState
	byHost         map[*inventory.Host]*NodeState
	infra, compute Labels
}

// Nodes returns every node, in the inventory's order.
func (c *Cluster) Nodes() []*NodeState { return c.nodes().list }

// Node returns nil for a host that is no node.
func (c *Cluster) Node(host *inventory.Host) *NodeState { return c.nodes().byHost[host] }

func (c *Cluster) findNodes() nodeTable {
	table := nodeTable{byHost: make(map[*inventory.Host]*NodeState, len(c.Hosts())), infra: c.RouterSelector(), compute: c.PodSelector()}
	labelsOf := c.ownLabels()
	if c.Release.Dialect.NodeGroups {
		groups := c.NodeGroups()
		labelsOf = func(host *inventory.Host, _ bool) Labels { return groups[textOf(c.HostVar(host, NodeGroupVariable))] }
	}
	for _, host := range c.Hosts() {
		if !c.Is(host, Node) && !c.Is(host, NewNode) {
			continue
		}
		isMaster := c.Is(host, Master) || c.Is(host, NewMaster)
		node := &NodeState{Host: host, Labels: labelsOf(host, isMaster), Schedulable: !isMaster || c.Release.Dialect.SchedulableMasters}
		// Where masters must be schedulable, no install ends with one that is not.
		if v := c.schedulable(host); v != nil && (!isMaster || !c.Release.Dialect.SchedulableMasters) {
			node.Schedulable = v.Value.Bool() || !v.Value.Known()
		}
		table.list, table.byHost[host] = append(table.list, node), node
	}
	return table
}

func (c *Cluster) schedulable(host *inventory.Host) *inventory.Var {
	if v := c.HostVar(host, SchedulableVariable); v != nil || c.Release.Dialect.SchedulableMasters {
		return v
	}
	return c.HostVar(host, "openshift_scheduleable") // an old spelling that 3.6 and 3.7 still read
}

// ownLabels reads openshift_node_labels, and adds the role labels that 3.9 gives out by itself.
func (c *Cluster) ownLabels() func(host *inventory.Host, isMaster bool) Labels {
	type kind struct {
		raw      string
		isMaster bool
	}
	known := map[kind]Labels{}
	infra := c.Selector(c.Release.Dialect.InfraLabel, InfraSelectorVariable)
	alone := len(c.With(Node)) == 1 && len(c.With(Master)) == 1 && c.With(Node)[0] == c.FirstMaster()
	return func(host *inventory.Host, isMaster bool) Labels {
		v, key := c.HostVar(host, NodeLabelsVariable), kind{isMaster: isMaster}
		if v != nil {
			key.raw = v.Raw
		}
		if labels, ok := known[key]; ok && (v == nil || v.Scope != inventory.ScopeYAML) {
			return labels
		}
		labels := Labels{}
		if value := decoded(v); value.Kind() == inventory.KindDict {
			labels, _ = LabelsOf(value)
		} else if value.IsSet() {
			labels = nil
		}
		if labels != nil && c.Release.Dialect.SchedulableMasters {
			if isMaster {
				labels[MasterLabel] = "true"
			}
			if alone || !isMaster && (infra == nil || !labels.Match(infra)) {
				labels[ComputeLabel] = "true"
			}
		}
		known[key] = labels
		return labels
	}
}

// NodeGroups returns the labels of each node group by name: the inventory's own groups, which replace
// the stock ones, or else those. It is nil if the inventory's cannot be read.
func (c *Cluster) NodeGroups() map[string]Labels {
	value := c.Value(NodeGroupsVariable)
	if !value.IsSet() {
		return StockNodeGroups()
	}
	if value.Kind() != inventory.KindList {
		return nil
	}
	groups := map[string]Labels{}
	for _, group := range value.Items() {
		if !group.Get("name").Known() {
			return nil
		}
		labels, ok := LabelsOf(group.Get("labels"))
		if !ok {
			labels = nil
		}
		groups[group.Get("name").Text()] = labels
	}
	return groups
}

// StockNodeGroups returns the node groups that the playbooks define.
func StockNodeGroups() map[string]Labels {
	groups := map[string]Labels{}
	for name, roles := range map[string]string{"master": "master", "infra": "infra", "compute": "compute", "master-infra": "master infra", "all-in-one": "master infra compute"} {
		labels := Labels{}
		for role := range strings.FieldsSeq(roles) {
			labels["node-role.kubernetes.io/"+role] = "true"
		}
		crio := maps.Clone(labels)
		crio["runtime"] = "cri-o"
		groups["node-config-"+name], groups["node-config-"+name+"-crio"] = labels, crio
	}
	return groups
}

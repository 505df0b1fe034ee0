package cluster

import (
	"slices"

	"originate/inventory"
	"originate/inventory/openshift"
)

const nodeAddress = "openshift_ip"

// group is an inventory group that the playbooks read.
type group struct {
	name  string
	roles Role
	why   string
}

// groups has nodes last, so that the lines with most variables end the file.
var groups = []group{
	{"masters", Master, "Masters run the API and the web console."},
	{"etcd", Etcd, "etcd holds the cluster's state. It needs a majority to be up, so it has an odd number of members."},
	{"lb", Balancer, "The playbooks install HAProxy here, in front of the masters."},
	{"nfs", NFS, "The playbooks set up an NFS server here, which exports /exports."},
	{"glusterfs", Gluster, "GlusterFS takes over the devices named here. They must be blank."},
	{"nodes", nodeRoles, "Every host that runs pods, masters included. Infra nodes run the router and the registry, compute nodes your applications."},
}

// names adds the group that an opened inventory may use for the same role.
func (g group) names() []string {
	return either(g.roles == Gluster, []string{g.name, string(openshift.GlusterFSRegistry)}, []string{g.name})
}

// hosts returns the table with what other answers imply: the first master serves NFS where it is needed and no host does.
func (s *Spec) hosts() []Host {
	if _, implied := s.impliedNFSHost(); !implied {
		return s.Hosts
	}
	with := Spec{Hosts: slices.Clone(s.Hosts)}
	with.passOn(NFS, Master, 1)
	return with.Hosts
}

// home is the group on whose line the host's variables stand.
func (h Host) home() string {
	for _, g := range slices.Backward(groups) {
		if h.Roles.Has(g.roles) {
			return g.name
		}
	}
	return ""
}

// hostWriter gives each host's variables. What depends on roles and labels alone is worked out once.
type hostWriter struct {
	spec   *Spec
	kindOf func(Host) nodeKind
	byKind map[hostKind][]setting
}

type hostKind struct {
	node    nodeKind
	gluster bool
}

func (s *Spec) hostWriter() hostWriter { return hostWriter{s, s.nodeKinds(), map[hostKind][]setting{}} }

// settings is empty for the zero Host.
func (w hostWriter) settings(h Host) []setting {
	if h.Name == "" {
		return nil
	}
	return append(w.ownSettings(h), w.roleSettings(h)...)
}

func (w hostWriter) roleSettings(h Host) []setting {
	kind := hostKind{w.kindOf(h), h.Roles.Has(Gluster)}
	settings, known := w.byKind[kind]
	if !known {
		settings = w.spec.nodeSettings(kind.node)
		if devices := w.spec.Storage.GlusterDevices; kind.gluster && len(devices) > 0 {
			settings = append(settings, setting{name: glusterDevices, value: inventory.Strings(devices...)})
		}
		w.byKind[kind] = settings
	}
	return settings
}

func (w hostWriter) ownSettings(h Host) []setting {
	var settings []setting
	add := func(name string, value inventory.Value) {
		settings = append(settings, setting{name: name, value: value})
	}
	if h.Address != "" {
		add("ansible_host", inventory.String(h.Address))
	}
	if h.Port != 0 {
		add("ansible_port", inventory.Int(h.Port))
	}
	if w.spec.local() {
		add("ansible_connection", inventory.String("local"))
		add("ansible_python_interpreter", inventory.String("/usr/bin/python"))
	}
	if arguments, isHop := w.spec.SSH.hopArguments(h); isHop {
		add(sshArguments, inventory.String(arguments))
	}
	if w.spec.pinsAddresses() {
		settings = append(settings, w.spec.addressSettings(h)...)
	}
	return settings
}

// addressSettings tie a host's services to its given address, as far as the release can.
// Beyond that a node takes the address that its name resolves to, which prepare sees to.
func (s *Spec) addressSettings(h Host) []setting {
	ip, known := h.ip()
	var settings []setting
	if v, _ := openshift.LookupVariable(nodeAddress); known && v.ReadBy(s.release()) {
		settings = append(settings, setting{name: nodeAddress, value: inventory.String(ip.String())})
	}
	if known && h.Roles.Has(Etcd) {
		settings = append(settings, setting{name: "etcd_ip", value: inventory.String(ip.String())})
	}
	return settings
}

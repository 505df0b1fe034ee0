package cluster

import (
	"slices"
	"strings"

	"originate/inventory"
	"originate/inventory/openshift"
	"originate/pinning"
)

// read turns an inventory into answers. It judges nothing: a wrong value is kept, for check to report.
func read(inv *inventory.Inventory, secrets secretsFile, machine Machine) Spec {
	c := openshift.Read(inv, nil)
	in := &source{cluster: c, release: c.Release, secrets: secrets, inline: map[string]string{}, nodeGroups: map[Role]string{}, nodes: map[string]nodeKind{}}
	s := Spec{machine: machine, source: in}
	s.readVersion(in)
	s.readHosts(in)
	for _, section := range sections() {
		for _, q := range section.Questions {
			if value := in.value(q.mainVariable(&s)); q.direct && q.load != nil && value.IsSet() {
				q.load(&s, value)
			}
		}
		if section.read != nil {
			section.read(&s, in)
		}
	}
	in.opened = s.Clone()
	s.blankDerived()
	s.readVariables(in)
	in.opened = s.Clone()
	for _, gap := range s.Missing() {
		in.gaps = append(in.gaps, gap.Err.Error())
	}
	return s
}

// blankDerived clears the answers that the others would lead to anyway, so that they go on following them.
func (s *Spec) blankDerived() {
	stated := s.sheet().settings
	for _, q := range Questions() {
		if q.Kind != Text || q.load == nil || q.blank == nil || !q.IsSet(s) {
			continue
		}
		blank := *s
		if q.load(&blank, inventory.Value{}); slices.EqualFunc(stated, blank.sheet().settings, setting.equal) {
			*s = blank
		}
	}
}

func (s *Spec) readVersion(in *source) {
	usual := in.release.Versions(in.cluster.Deployment)
	own := func(usual pinning.Setting) string {
		text := in.value(usual.Variable).Text()
		return either(text == usual.Value, "", text)
	}
	s.Version = Version{Deployment: in.cluster.Deployment, Package: own(usual.Package), Tag: own(usual.Tag)}
	if stated, _ := pinning.Lookup(in.value(pinning.ReleaseVariable).Text()); stated == in.release {
		s.Version.Release = stated.Name
	}
}

func (s *Spec) readHosts(in *source) {
	c := in.cluster
	// Where no selector keeps pods off the infra nodes, only the label tells what was meant.
	labelled := len(c.PodSelector()) == 0 && slices.ContainsFunc(c.Nodes(), hasComputeLabel)
	pinned, addressed := 0, 0
	// The order of [nodes] decides which infra host the names follow.
	for _, host := range slices.Concat(c.With(openshift.Node), slices.DeleteFunc(slices.Clone(c.Hosts()), func(h *inventory.Host) bool { return c.Is(h, openshift.Node) })) {
		h := Host{Name: host.Name, Roles: rolesOf(c, host, labelled), Local: host.Value("ansible_connection").Text() == "local"}
		if h.Roles == 0 {
			continue
		}
		if v := underEitherName(host.Var, "ansible_host"); v != nil {
			h.Address = v.Value.Text()
		}
		if v := underEitherName(host.Var, sshPort); v != nil && v.Host != nil {
			h.Port, _ = v.Value.Int()
		}
		for _, v := range s.addressSettings(h) {
			addressed++
			pinned += either(host.Value(v.name).Equal(v.value), 1, 0)
		}
		in.noteLabels(h, c.Node(host))
		in.noteNodeGroup(h.Roles&nodeRoles, host.Value(openshift.NodeGroupVariable))
		if h.Roles.Has(Gluster) && s.Storage.GlusterDevices == nil {
			s.Storage.GlusterDevices = openshift.Words(host.Value(glusterDevices).Decoded())
		}
		s.Hosts = append(s.Hosts, h)
	}
	s.Layout = s.shape()
	s.Network.PinAddresses = either(pinned > 0 && pinned == addressed, On, Default)
}

func hasComputeLabel(n *openshift.NodeState) bool { return n.Labels[openshift.ComputeLabel] == "true" }

func rolesOf(c *openshift.Cluster, host *inventory.Host, labelled bool) Role {
	var roles Role
	for _, g := range groups {
		if g.roles != nodeRoles && slices.ContainsFunc(g.names(), host.In) {
			roles |= g.roles
		}
	}
	if !c.Is(host, openshift.Node) {
		return roles
	}
	if c.Is(host, openshift.Infra) {
		roles |= Infra
	}
	if c.Is(host, openshift.Compute) && (!labelled || hasComputeLabel(c.Node(host))) || !roles.Has(nodeRoles) {
		roles |= Compute
	}
	return roles
}

func (in *source) noteNodeGroup(roles Role, name inventory.Value) {
	if _, noted := in.nodeGroups[roles]; !noted && name.Known() && in.cluster.NodeGroups()[name.Text()] != nil {
		in.nodeGroups[roles] = either(strings.TrimSuffix(name.Text(), "-crio") == plainNodeGroup(roles), "", name.Text())
	}
}

package cluster

import (
	"fmt"
	"strings"

	"originate/inventory"
	"originate/inventory/openshift"
	"originate/pinning"
)

// source is an opened inventory. Once Open has returned it never changes. Its methods accept nil, which stands for a new inventory.
type source struct {
	cluster *openshift.Cluster
	release *pinning.Release
	secrets secretsFile
	// opened holds the answers as they were read, and gaps what they lacked.
	opened Spec
	gaps   []string
	// inline holds the secrets that the inventory itself spells out, under the names that they would get in secrets.yml.
	inline map[string]string
	// nodeGroups holds the names that the inventory has for mixes of node roles, where they are not ours.
	nodeGroups map[Role]string
	// nodes holds each node's roles and own labels, by its name.
	nodes map[string]nodeKind
}

// otherNames are those under which older inventories set the same thing.
var otherNames = map[string]string{
	sshUser: "ansible_ssh_user", sshPort: "ansible_ssh_port", sshKey: "ansible_private_key_file", become: "ansible_sudo",
	"ansible_host": "ansible_ssh_host", deploymentType: "deployment_type", serviceNetwork: "openshift_master_portal_net",
}

func underEitherName(find func(string) *inventory.Var, name string) *inventory.Var {
	if v := find(name); v != nil || otherNames[name] == "" {
		return v
	}
	return find(otherNames[name])
}

// definition finds what sets a variable for the whole cluster: a group if any does, or else the first master's own line.
func (in *source) definition(name string) *inventory.Var {
	if in == nil {
		return nil
	}
	v := underEitherName(in.cluster.Var, name)
	if v == nil || v.Host == nil {
		return v
	}
	if shared := underEitherName(in.cluster.Inventory.Group(openshift.ClusterGroup).Var, name); shared != nil || name == sshPort {
		return shared // a host's own port is part of the host
	}
	return v
}

func (in *source) value(name string) inventory.Value {
	if v := in.definition(name); v != nil {
		return v.Value.Decoded()
	}
	return inventory.Value{}
}

// omits reports whether there is an opened inventory, and it leaves the variable to the playbooks.
func (in *source) omits(name string) bool { return in != nil && in.definition(name) == nil }

// lock says why a variable cannot be edited, and is empty where it can.
func (in *source) lock(name string) string {
	if file := in.definition("openshift_master_htpasswd_file"); name == htpasswdUsers && file != nil {
		return fmt.Sprintf("The users come from the file named at %s; change them there.", file.Place())
	}
	switch v := in.definition(name); {
	case v == nil:
		return ""
	case v.Value.Kind() == inventory.KindUnknown && !strings.Contains(v.Value.Text(), "{{ "+secretPrefix):
		return fmt.Sprintf("%s is a template or encrypted; change it at %s.", v.Name, v.Place())
	case v.Host != nil || v.Scope != inventory.ScopeVars:
		return fmt.Sprintf("%s is set for single hosts or in another file; change it at %s.", v.Name, v.Place())
	case isStructured(name) && v.Value.Decoded().Kind() == inventory.KindString:
		return fmt.Sprintf("%s cannot be read as a list or dictionary; mend it at %s.", v.Name, v.Place())
	default:
		return ""
	}
}

func isStructured(name string) bool {
	return itemKeys[name] != "" || name == htpasswdUsers || name == routerCertificate
}

// provider returns the first identity provider of a kind, or an unset value.
func (in *source) provider(kind string) inventory.Value {
	return itemWith(in.value(identityProviders), "kind", inventory.String(kind))
}

// secret returns the secret for which the inventory has the text written.
func (in *source) secret(name, written string) string {
	if written == reference(name) {
		return in.secrets.value(name).Text()
	}
	if written != "" {
		in.inline[name] = written
	}
	return written
}

func (in *source) hosts() []Host {
	if in == nil {
		return nil
	}
	return in.opened.Hosts
}

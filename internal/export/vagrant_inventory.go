package export

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"originate/inventory"
	"originate/inventory/openshift"
)

// These say how to reach the original hosts, or who those are.
const hostBoundVars = `ansible_host ansible_ssh_host ansible_port ansible_ssh_port ansible_user ansible_ssh_user ansible_connection
	ansible_password ansible_ssh_pass ansible_ssh_password ansible_ssh_private_key_file ansible_private_key_file
	ansible_ssh_common_args ansible_ssh_extra_args ansible_python_interpreter ansible_become ansible_sudo ansible_become_method
	ansible_become_user ansible_become_pass ansible_become_password ansible_sudo_pass
	openshift_ip openshift_public_ip openshift_hostname openshift_public_hostname openshift_kubelet_name_override
	openshift_dns_ip openshift_set_node_ip etcd_ip glusterfs_ip glusterfs_hostname glusterfs_devices
	docker_storage_setup_device container_runtime_docker_storage_setup_device
	openshift_master_cluster_hostname openshift_master_cluster_public_hostname openshift_master_default_subdomain openshift_disable_check`

const commentWidth = 72

// labEditor keeps the first error of a series of edits.
type labEditor struct {
	*inventory.Document
	c   *openshift.Cluster
	err error
}

func (e *labEditor) set(name string, value inventory.Value, why string) {
	e.err = cmp.Or(e.err, e.SetGroupVar(openshift.ClusterGroup, name, value, ansi.Wordwrap(why, commentWidth, "")))
}

func (e *labEditor) setOn(m Machine, name string, value inventory.Value) {
	e.err = cmp.Or(e.err, e.SetHostVar(string(openshift.Node), m.Name, name, value))
}

func (e *labEditor) reads(name string) bool {
	v, known := openshift.LookupVariable(name)
	return known && v.ReadBy(e.c.Release) && !v.RefusedBy(e.c.Release)
}

// writeInventory edits a copy of the cluster's inventory, so that every other choice and comment stays.
func (l *Lab) writeInventory(c *openshift.Cluster) error {
	source, err := INI(c.Inventory)
	if err != nil {
		return err
	}
	e := &labEditor{Document: inventory.NewDocument(source), c: c}
	for name := range strings.FieldsSeq(hostBoundVars) {
		e.remove(name)
	}
	for _, m := range l.Machines {
		e.describeMachine(m)
	}
	e.set("ansible_user", inventory.String("vagrant"), "The Vagrantfile lets your own SSH keys log in as this user.")
	e.set("ansible_become", inventory.Bool(true), "It has sudo without a password.")
	if e.reads("openshift_set_node_ip") {
		e.set("openshift_set_node_ip", inventory.Bool(true), "Nodes register with their private address, not the NAT address that all machines share.")
	}
	skipped := slices.Concat(openshift.Words(c.Value("openshift_disable_check")), []string{"disk_availability", "docker_storage", "memory_availability"})
	slices.Sort(skipped)
	e.set("openshift_disable_check", inventory.String(strings.Join(slices.Compact(skipped), ",")), "The machines are smaller than upstream asks of production.")
	l.setNames(e)
	l.Inventory = e.Bytes()
	return e.err
}

// remove takes a variable out everywhere, with the comment that explained its old value.
func (e *labEditor) remove(name string) {
	definitions := e.c.Inventory.Definitions(name)
	for _, v := range definitions {
		if v.Group != nil {
			e.RemoveGroupVar(v.Group.Name, name, e.CommentOn(v.Group.Name, name))
		}
	}
	for _, host := range e.c.Hosts() {
		if len(definitions) > 0 {
			e.RemoveHostVar(host.Name, name)
		}
	}
}

func (e *labEditor) describeMachine(m Machine) {
	if m.Name != m.host.Name {
		e.err = cmp.Or(e.err, e.RenameHost(m.host.Name, m.Name))
	}
	address := inventory.String(m.Address.String())
	e.setOn(m, "ansible_host", address)
	if v := m.host.Var("ansible_port"); v != nil && v.Host != nil { // perhaps as name:port
		e.setOn(m, "ansible_port", inventory.Int(22))
	}
	if e.reads("openshift_ip") {
		e.setOn(m, "openshift_ip", address)
	}
	if e.c.Is(m.host, openshift.Etcd) || e.c.Is(m.host, openshift.NewEtcd) {
		e.setOn(m, "etcd_ip", address)
	}
	var devices []string
	for i := range m.Disks {
		devices = append(devices, fmt.Sprintf("/dev/sd%c", 'b'+i))
	}
	if devices != nil {
		e.setOn(m, "glusterfs_devices", inventory.Strings(devices...))
	}
}

// setNames points the API and the routes at the lab, by names that need no DNS records.
func (l *Lab) setNames(e *labEditor) {
	first := func(roles ...openshift.Role) *Machine {
		for _, role := range roles {
			if hosts := e.c.With(role); len(hosts) > 0 {
				return &l.Machines[slices.IndexFunc(l.Machines, func(m Machine) bool { return m.host == hosts[0] })]
			}
		}
		return &l.Machines[0]
	}
	api, router := first(openshift.LoadBalancer, openshift.Master), first(openshift.Infra, openshift.Master)
	if e.c.Var(openshift.APINameVariable) != nil {
		name := e.c.Text(openshift.APINameVariable)
		if !isPortableName(name) || e.c.Inventory.Host(name) != nil {
			name = api.Name
		} else {
			api.Aliases = append(api.Aliases, name)
		}
		e.set(openshift.APINameVariable, inventory.String(name), "The API's name for nodes; the Vagrantfile puts it in each machine's /etc/hosts.")
	}
	e.set(openshift.PublicNameVariable, inventory.String("console."+api.Address.String()+".nip.io"), "The API's and console's name for you. nip.io answers with the address in the name.")
	e.set(openshift.SubdomainVariable, inventory.String("apps."+router.Address.String()+".nip.io"), "Routes get their names below this, which leads to the router.")
}

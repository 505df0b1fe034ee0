package explain

import (
	"fmt"
	"slices"
	"strings"

	"originate/inventory/check"
	"originate/inventory/openshift"
	"originate/pinning"
)

var shapeWords = map[openshift.Shape]string{openshift.Switch: "True or False", openshift.List: "a list", openshift.Dict: "a dictionary"}

// What the variables of a usual inventory are for. The rest have only what the playbooks show of them.
var purposes = map[string]string{
	pinning.ReleaseVariable:                  "The release series, written vX.Y. It picks the repository and the defaults of the other two version variables. Never write a bare 3.10: Ansible reads it as 3.1.",
	pinning.PackageVariable:                  "Glued to each RPM's name, so it starts with a dash: -3.11.0 gives origin-node-3.11.0.",
	pinning.TagVariable:                      "The tag of the cluster's own images, written with a v.",
	"openshift_version":                      "The playbooks work this out from the three version variables. Leave it unset.",
	"openshift_deployment_type":              "origin for the community build, openshift-enterprise for Red Hat's. It decides the names of all packages and images.",
	"containerized":                          "Runs the master, node and etcd services from images instead of RPMs.",
	"oreg_url":                               "The pattern from which each image's name is made. It needs both ${component} and ${version}.",
	"openshift_additional_repos":             "Yum repositories to add to every host, each with id, name, baseurl, enabled and gpgcheck.",
	"openshift_disable_check":                "Health checks to skip, with commas between them, such as memory_availability,disk_availability.",
	"openshift_master_identity_providers":    "How people log in. Without it Origin lets anyone in, and the enterprise build nobody.",
	"openshift_master_htpasswd_users":        "Users of the htpasswd provider, each with the hash that `htpasswd -nB USER` prints.",
	"openshift_master_named_certificates":    "Certificates of your own for the API's public name. They must not cover its internal name.",
	"osm_default_node_selector":              "The labels, as key=value, that a node needs to run ordinary pods.",
	"osm_cluster_network_cidr":               "The range of pod addresses, 10.128.0.0/14 by default. It cannot be changed after the install.",
	"osm_host_subnet_length":                 "How many bits of the pod network each node gets for its pods: the default, 9, gives it a /23.",
	"openshift_portal_net":                   "The range of service addresses, 172.30.0.0/16 by default. It cannot be changed after the install.",
	"openshift_no_proxy":                     "Names and domains to reach without the proxy, with commas between them. Write a domain as .example.com.",
	"openshift_hostname":                     "The name under which a host joined the cluster. Later releases take the host's own name.",
	"openshift_ip":                           "The address that a host's services use, where that of its default route is the wrong one.",
	"ansible_service_broker_sandbox_role":    "The role that a bundle gets in the user's project. Bundles that create role bindings need admin.",
	openshift.APINameVariable:                "The name by which nodes reach the API. With several masters it is the load balancer's.",
	openshift.PublicNameVariable:             "The name by which people reach the API and the web console.",
	openshift.SubdomainVariable:              "The domain under which routes get their names. Its wildcard DNS record must point at the infra nodes.",
	openshift.NodeGroupVariable:              "From 3.10 on, the node group that gives a node its labels and configuration, such as node-config-compute.",
	openshift.NodeGroupsVariable:             "From 3.10 on, the node groups, each with a name and labels. Setting it replaces the stock ones.",
	openshift.NodeLabelsVariable:             "Up to 3.9, a node's labels as a dictionary. The router and registry need a node with region=infra.",
	openshift.SchedulableVariable:            "Whether pods may run on a node. Masters are not schedulable by default before 3.9, and must be from then on.",
	openshift.InfraSelectorVariable:          "The labels, as key=value, of the nodes for the router, the registry and other infrastructure.",
	"openshift_enable_service_catalog":       "Installs the service catalog, and with it the two service brokers.",
	"openshift_hosted_registry_storage_kind": "Where the registry keeps images. Without it they are lost whenever its pod restarts.",
}

// Ansible's own variables, which every inventory needs.
var connectionPurposes = map[string]string{
	"ansible_host":                 "The name or address to connect to, where it is not the host's name in the inventory.",
	"ansible_port":                 "The SSH port, 22 by default.",
	"ansible_user":                 "The SSH login. Unless it is root, ansible_become must be True.",
	"ansible_ssh_user":             "The older name of ansible_user, which it overrides.",
	"ansible_become":               "Runs every task through sudo. Set it in [OSEv3:vars]: under [all:vars] it reaches the control host too.",
	"ansible_connection":           "local runs the tasks on this very machine, without SSH.",
	"ansible_ssh_private_key_file": "The key to log in with, on this machine.",
	"ansible_python_interpreter":   "The Python on the host. A local connection needs /usr/bin/python, or it would use Ansible's own.",
}

func variable(v openshift.Variable) string {
	var b strings.Builder
	fmt.Fprintln(&b, v.Name)
	if purpose := purposes[v.Name]; purpose != "" {
		fmt.Fprintln(&b, purpose)
	}
	fmt.Fprintln(&b)
	row := func(label, value string) {
		if value != "" {
			fmt.Fprintf(&b, "  %-13s %s\n", label, value)
		}
	}
	row("Read by", check.ReleaseNames(v.ReadBy))
	row("Refused by", check.ReleaseNames(v.RefusedBy))
	row("Ignored by", check.ReleaseNames(func(r *pinning.Release) bool { return !v.ReadBy(r) && !v.RefusedBy(r) }))
	row("Replaced by", v.Replacement)
	row("Takes", shapeWords[v.Shape])
	row("Default", v.Default)
	row("Used in", v.Place)
	if raw := check.ReleaseNames(v.TestedRawBy); raw != "" {
		row("Take care", "in "+raw+" a lower-case false counts as true; write False")
	}
	for _, release := range slices.Backward(pinning.Releases()) {
		for _, setting := range release.Versions(pinning.Origin).Settings() {
			if setting.Variable == v.Name {
				row("Origin "+release.Name, setting.Value)
			}
		}
	}
	return b.String()
}

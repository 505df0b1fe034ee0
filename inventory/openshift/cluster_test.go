package openshift

import (
	"fmt"
	"slices"
	"testing"

	"originate/inventory"
	"originate/pinning"
)

func read(text string) *Cluster { return Read(inventory.Parse("hosts", []byte(text)), nil) }

func TestRelease(t *testing.T) {
	for _, c := range []struct {
		vars, release string
		basis         Basis
	}{
		{"openshift_release=3.10", "3.10", Stated},
		{"openshift_pkg_version=-3.10", "3.10", Stated},
		{"openshift_image_tag=v3.7.2", "3.7", Stated},
		{"openshift_release={{ r }}\nopenshift_pkg_version=-3.9.0", "3.9", Stated},
		{"", "3.11", Inferred},
		{"openshift_node_labels={}", "3.9", Inferred},
		{"openshift_node_group_name=a\nopenshift_hosted_logging_deploy=True", "3.10", Inferred},
	} {
		if got := read("[masters]\nm\n[masters:vars]\n" + c.vars); got.Release.Name != c.release || got.Basis != c.basis {
			t.Errorf("%q: got %s on basis %d", c.vars, got.Release.Name, got.Basis)
		}
	}
}

func TestRoles(t *testing.T) {
	const labelled = "[masters]\nm\n[nodes]\nm\ni openshift_node_labels=\"{'region': 'infra'}\"\nn\n[all:vars]\nopenshift_release="
	for text, want := range map[string]string{
		labelled + "v3.7": "[masters nodes] [nodes infra compute] [nodes compute]",
		labelled + "v3.9": "[masters nodes] [nodes infra] [nodes compute]",
		"[masters]\nm\n[nodes]\nm openshift_node_labels=\"{'region': 'infra'}\"\n[all:vars]\nopenshift_release=v3.9":                                      "[masters nodes infra compute]",
		"[masters]\nm\n[etcd]\nm\n[nodes]\nm openshift_node_group_name=node-config-master-infra\n[lb]\nl\n[other]\nx":                                     "[masters etcd nodes infra] [lb]",
		"[new_nodes]\nn openshift_node_group_name=g\n[all:vars]\nosm_default_node_selector=a=b\nopenshift_node_groups=[{'name': 'g', 'labels': ['a=b']}]": "[new_nodes compute]",
	} {
		c := read(text)
		var roles []any
		for _, host := range c.Hosts() {
			roles = append(roles, c.Roles(host))
		}
		if got := fmt.Sprint(roles); got != "["+want+"]" {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

func TestSettingsAndDefaults(t *testing.T) {
	plain := read("[masters]\nm.example.test")
	if got := fmt.Sprint(plain.API().PublicURL(), " ", plain.PodNetwork().Prefix, plain.ServiceNetwork().Prefix, plain.Has(pinning.Monitoring), plain.Repositories()[0].Stock); got != "https://m.example.test:8443 10.128.0.0/14 172.30.0.0/16 true true" {
		t.Errorf("defaults: %s", got)
	}
	set := read(`[masters]
m ansible_host=192.0.2.1
[all:vars]
deployment_type=openshift-enterprise
openshift_master_cluster_public_hostname=console.example.test
openshift_master_api_port=443
openshift_master_portal_net=10.1.0.0/16
openshift_cluster_monitoring_operator_install=false
openshift_no_proxy=a, .b
openshift_additional_repos=[{"name": "x", "baseurl": "u", "enabled": true}]`)
	address, _ := Address(set.FirstMaster())
	got := fmt.Sprint(set.Deployment, set.API(), set.ServiceNetwork().Prefix, set.Has(pinning.Monitoring), set.Proxy().Except, set.Repositories(), address)
	if got != "openshift-enterprise{m console.example.test 443} 10.1.0.0/16 false [a .b] [{x u  true false}] 192.0.2.1" {
		t.Errorf("settings: %s", got)
	}
}

func TestVariableTableCoversTheCatalogue(t *testing.T) {
	for _, release := range pinning.Releases() {
		if !slices.ContainsFunc(slices.Collect(Variables(release)), func(v Variable) bool { return v.Name == pinning.ReleaseVariable }) {
			t.Errorf("%s has no variables; run internal/vargen", release.Name)
		}
	}
	for v := range Variables(nil) {
		if found, _ := LookupVariable(v.Name); found != v {
			t.Errorf("%s is listed but cannot be looked up", v.Name)
		}
	}
}

package check

import (
	"slices"
	"strings"

	"originate/internal/finding"
	"originate/internal/text"
	"originate/inventory"
	"originate/inventory/openshift"
	"originate/pinning"
)

func choiceRules() []*Rule {
	return []*Rule{{
		ID: "invalid-choice", Severity: finding.Error, Mends: true, run: invalidChoices,
		Summary: "A variable has none of the values that it can take",
		Why:     "The playbooks stop when they reach the value, or hand it to a service that then cannot start.",
		Fix:     "Use one of the values that the finding lists.",
	}, {
		ID: "bad-quantity", Severity: finding.Error, run: badQuantities,
		Summary: "A size is not written as Kubernetes writes sizes",
		Why:     "The API rejects the volume, claim or pod, near the end of the install.",
		Fix:     "Write a number and a unit such as Mi or Gi, as in 10Gi, with no space and no B.",
	}, {
		ID: "unknown-health-check", Severity: finding.Warning, run: unknownHealthChecks,
		Summary: "openshift_disable_check names a check that does not exist",
		Why:     "The name is ignored, so the check that was meant still runs and can stop the install.",
		Fix:     "Correct the name, and separate names with commas.",
	}}
}

// choice lists the values of the variables whose names end in suffix. The first row that matches answers.
type choice struct {
	suffix   string
	releases pinning.Range
	values   string
}

var choices = []choice{
	{"deployment_type", "= 3.6", "origin openshift-enterprise online atomic-enterprise"},
	{"deployment_type", "", "origin openshift-enterprise"},
	{"openshift_master_cluster_method", "", "native"},
	{"openshift_rolling_restart_mode", "", "services system"},
	{"openshift_master_oauth_grant_method", "", "auto prompt deny"},
	{"openshift_metrics_cassandra_storage_type", "", "emptydir pv dynamic nfs"},
	{"openshift_hosted_registry_storage_kind", ">= 3.10", "nfs glusterfs hostpath object dynamic openstack vsphere"},
	{"openshift_hosted_registry_storage_kind", "", "nfs glusterfs object dynamic openstack"},
	{"openshift_metrics_storage_kind", "", "nfs glusterfs hostpath dynamic openstack vsphere emptydir pv"},
	{"_storage_kind", "", "nfs glusterfs hostpath object dynamic openstack vsphere"},
	{cloudVariable, ">= 3.10", "aws azure gce openstack vsphere ovirt external"},
	{pluginNameVariable, "", "redhat/openshift-ovs-subnet redhat/openshift-ovs-multitenant redhat/openshift-ovs-networkpolicy"},
}

func (c choice) covers(p *pass, name string) bool {
	switch c.suffix {
	case "deployment_type": // the old name counts only in the absence of the new
		return name == deploymentVariable || name == c.suffix && p.Var(deploymentVariable) == nil
	case pluginNameVariable:
		return name == c.suffix && p.surely(sdnVariable, true, true) && len(p.networkPlugins()) == 1
	default:
		return strings.HasSuffix(name, c.suffix)
	}
}

var accessModes = []string{"ReadWriteOnce", "ReadWriteMany", "ReadOnlyMany"}

func (p *pass) judgeAccessModes(name string) {
	for v := range p.each(name) {
		for _, mode := range v.Value.Decoded().Items() {
			if mode.Known() && !slices.Contains(accessModes, mode.Text()) {
				p.spoil(v, "%s in %s is no access mode", quote(mode.Text()), name).fix("Use %s.", text.List(accessModes, "or"))
			}
		}
	}
}

func invalidChoices(p *pass) {
	for known := range p.known() {
		if strings.HasSuffix(known.Name, "_storage_access_modes") {
			p.judgeAccessModes(known.Name)
		}
		i := slices.IndexFunc(choices, func(c choice) bool { return c.covers(p, known.Name) && p.Release.In(c.releases) })
		// A kind of storage is looked at only to create its volume.
		if i < 0 || p.Value(strings.TrimSuffix(known.Name, "kind")+"create_pv").Equal(inventory.Bool(false)) && known.Name != registryKindVariable {
			continue
		}
		values := strings.Fields(choices[i].values)
		for v := range p.each(known.Name) {
			value := v.Value.Text()
			if isEmpty(v.Value) || slices.Contains(values, value) {
				continue
			}
			d := p.spoil(v, "%s cannot be %s in %s", v.Name, quote(value), p.Release.Name).fix("Use %s.", text.List(values, "or"))
			if meant := intendedValue(value, values); meant != "" {
				d.fix("Did you mean %s? The choices are %s.", meant, text.List(values, "and")).replacing(v, inventory.String(meant))
			}
		}
	}
}

// intendedValue finds the one choice that value is a slip of, or the end of.
func intendedValue(value string, values []string) string {
	meant, _ := text.Nearest(value, slices.Values(values), min(len(value)/5, 2))
	for _, candidate := range values {
		if len(value) > 4 && strings.HasSuffix(candidate, value) && !slices.Contains(meant, candidate) {
			meant = append(meant, candidate)
		}
	}
	if len(meant) != 1 {
		return ""
	}
	return meant[0]
}

func badQuantities(p *pass) {
	units := []string{"", "k", "M", "G", "T", "P", "Ki", "Mi", "Gi", "Ti", "Pi"}
	for known := range p.known() {
		if !slices.ContainsFunc([]string{"_storage_volume_size", "_pvc_size", "_storage_capacity", "_memory_limit", "_memory_request", "_limits_memory", "_requests_memory"}, func(suffix string) bool { return strings.HasSuffix(known.Name, suffix) }) {
			continue
		}
		for v := range p.each(known.Name) {
			if size := v.Value.Text(); !isEmpty(v.Value) && (!slices.Contains(units, strings.TrimLeft(size, "0123456789.")) || size[0] > '9') {
				p.spoil(v, "%s is %s, which is no size", v.Name, quote(size))
			}
		}
	}
}

var healthChecks = strings.Fields(`disk_availability memory_availability package_availability package_version package_update
	docker_image_availability docker_storage ovs_version etcd_imagedata_size etcd_traffic etcd_volume sdn diagnostics
	curator elasticsearch fluentd fluentd_config kibana logging logging_index_time *`)

func unknownHealthChecks(p *pass) {
	for v := range p.each("openshift_disable_check") {
		for _, name := range openshift.Words(v.Value.Decoded()) {
			if slices.Contains(healthChecks, name) {
				continue
			}
			d := p.onVar(v, "there is no health check called %s", quote(name))
			if meant, _ := text.Nearest(name, slices.Values(healthChecks), 3); len(meant) > 0 && len(name) > 6 {
				d.fix("Did you mean %s?", meant[0])
			}
		}
	}
}

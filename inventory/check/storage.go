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

const (
	optInVariable        = "openshift_enable_unsupported_configurations"
	registryKindVariable = "openshift_hosted_registry_storage_kind"
	cloudVariable        = "openshift_cloudprovider_kind"
)

func storageRules() []*Rule {
	return []*Rule{{
		ID: "nfs-needs-opt-in", Severity: finding.Error, Releases: ">= 3.9", run: nfsOptIn,
		Summary: "A component is put on NFS, which this release accepts only on request",
		Why:     "NFS can corrupt these components' data, so the sanity checks stop at it.",
		Fix:     "Choose other storage, or for a lab set openshift_enable_unsupported_configurations=True.",
		Detail:  "3.9 and 3.10 refuse it for the registry, logging, metrics and Prometheus; 3.11 only for logging and metrics.",
	}, {
		ID: "nfs-server", Severity: finding.Error, run: nfsServer,
		Summary: "NFS storage has no server, or [nfs] has several",
		Why:     "The playbooks export every volume from the one host in [nfs], unless the volume names a server of its own.",
		Fix:     "List exactly one host under [nfs], or set the volume's _storage_host variable.",
	}, {
		ID: "dynamic-storage", Severity: finding.Error, Releases: ">= 3.7", run: dynamicStorage,
		Summary: "Storage is dynamic, but nothing provisions it",
		Why:     "The claims would never bind, so the sanity checks stop.",
		Fix:     "Set openshift_cloudprovider_kind, or openshift_master_dynamic_provisioning_enabled=True if a storage class such as GlusterFS provides volumes.",
	}, {
		ID: "broker-volume", Severity: finding.Note, Releases: ">= 3.7, <= 3.9", run: brokerVolume,
		Summary: "The Ansible service broker has no volume",
		Why:     "Its own etcd claims a persistent volume, and the broker does not start until one exists.",
		Fix:     "Set the openshift_hosted_etcd_storage variables, create a volume afterwards, or set ansible_service_broker_install=False.",
	}}
}

// storageOfKind returns the definitions that put a component on the given kind of storage.
func (p *pass) storageOfKind(kind string) (found []*inventory.Var) {
	for known := range p.known() {
		if v := p.usable(known.Name); strings.HasSuffix(known.Name, "_storage_kind") && v != nil && v.Value.Text() == kind {
			found = append(found, v)
		}
	}
	return found
}

func nfsOptIn(p *pass) {
	refused := []string{"openshift_logging_", "openshift_loggingops_", "openshift_metrics_"}
	if p.Release.In("< 3.11") {
		refused = append(refused, "openshift_hosted_registry_", "openshift_prometheus_")
	}
	var names []string
	for _, v := range p.storageOfKind("nfs") {
		if slices.ContainsFunc(refused, func(prefix string) bool { return strings.HasPrefix(v.Name, prefix) }) {
			names = append(names, v.Name)
		}
	}
	if len(names) > 0 {
		p.needsOptIn(p.Var(names[0]), "%s refuses nfs in %s without %s", p.Release.Name, text.List(names, "and"), optInVariable)
	}
}

// needsOptIn reports a setting that the playbooks accept only among the unsupported configurations.
func (p *pass) needsOptIn(v *inventory.Var, format string, args ...any) {
	if (p.Var(optInVariable) != nil || !p.excused(optInVariable)) && p.surely(optInVariable, false, false) {
		p.onVar(v, format, args...)
	}
}

func nfsServer(p *pass) {
	if servers := len(p.With(openshift.NFS)); servers > 1 {
		p.onGroup(openshift.NFS, "[nfs] has %d hosts, but may have only one", servers).errorIf(p.Release.In(">= 3.7"))
	}
	for _, v := range p.storageOfKind("nfs") {
		stem := strings.TrimSuffix(v.Name, "_kind")
		if p.Var(stem+"_host") == nil && p.surely(stem+"_create_pv", true, true) && p.lacks(openshift.NFS) && !p.excused(stem+"_host") {
			p.onVar(v, "storage is on NFS, but no host is in [nfs]").fix("List a host under [nfs], or set %s_host to an existing server.", stem).Group = string(openshift.NFS)
		}
	}
}

func dynamicStorage(p *pass) {
	if !p.unset(cloudVariable) || !p.surely("dynamic_volumes_check", true, true) || !p.surely("openshift_master_dynamic_provisioning_enabled", false, false) {
		return
	}
	for _, v := range p.storageOfKind("dynamic") {
		p.needsOptIn(v, "storage is dynamic, but there is no cloud provider and dynamic provisioning is not switched on")
	}
}

func brokerVolume(p *pass) {
	if p.surelyHas(pinning.AnsibleBroker) && p.unset(cloudVariable) && len(p.With(openshift.GlusterFS)) == 0 && len(p.With(openshift.Master)) > 0 {
		p.onUnset("openshift_hosted_etcd_storage_kind", nil, "the Ansible service broker is on, and nothing provides its volume")
	}
}

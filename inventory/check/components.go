package check

import (
	"cmp"
	"slices"
	"strings"

	"originate/internal/finding"
	"originate/internal/text"
	"originate/inventory"
	"originate/pinning"
)

func componentRules() []*Rule {
	return []*Rule{{
		ID: "required-variable", Severity: finding.Error, run: requiredVariables,
		Summary: "A setting needs other variables, which are not set",
		Why:     "The playbooks stop when they find them missing.",
		Fix:     "Set the variables that the finding names.",
		Detail:  "This covers the AWS, vSphere and Azure cloud providers, S3 storage for the registry, and Elasticsearch's node selector on 3.11.",
	}, {
		ID: "unsupported-setting", Severity: finding.Error, run: unsupportedSettings,
		Summary: "A setting is one that the release no longer supports",
		Why:     "The sanity checks stop at it, unless openshift_enable_unsupported_configurations is True.",
		Fix:     "Delete the variable.",
		Detail:  "This covers switching off dnsmasq up to 3.10, and the old Prometheus and Grafana on 3.11, which cluster monitoring replaces.",
	}, {
		ID: "broker-conflict", Severity: finding.Error, Releases: ">= 3.7", run: brokerConflicts,
		Summary: "A service broker's switches contradict each other",
		Why:     "A broker is installed by default, and the sanity checks stop when it is to be removed as well.",
		Fix:     "Set the broker's _install variable to False, or drop its _remove variable.",
		Detail:  "A broker that is switched on while the service catalog is off is a warning: it is not installed.",
	}, {
		ID: "session-secrets", Severity: finding.Error, run: sessionSecrets,
		Summary: "The session secrets have the wrong number or length",
		Why:     "The playbooks stop at them.",
		Fix:     "Give two lists of equal length: authentication secrets of 32 characters or more, and encryption secrets of 16, 24 or 32.",
	}}
}

// requirement says that while a variable has a value, others must be set. "True" stands for any true value.
type requirement struct {
	variable, value string
	releases        pinning.Range
	prefix, needs   string
}

var requirements = []requirement{
	{cloudVariable, "aws", ">= 3.7", "openshift_", "clusterid"},
	{cloudVariable, "vsphere", ">= 3.9", "openshift_cloudprovider_vsphere_", "username password host datacenter datastore"},
	{cloudVariable, "azure", ">= 3.10", "openshift_cloudprovider_azure_", "client_id client_secret tenant_id subscription_id resource_group location"},
	{"openshift_hosted_registry_storage_provider", "s3", "", "openshift_hosted_registry_storage_s3_", "bucket region"},
	{"openshift_logging_install_logging", "True", ">= 3.11", "openshift_logging_", "es_nodeselector"},
	{"openshift_logging_use_ops", "True", ">= 3.11", "openshift_logging_", "es_ops_nodeselector"},
}

func requiredVariables(p *pass) {
	for _, r := range requirements {
		v := p.usable(r.variable)
		if v == nil || !p.Release.In(r.releases) || v.Value.Text() != r.value && (r.value != "True" || !v.Value.Bool()) {
			continue
		}
		if r.prefix == "openshift_logging_" && !p.Has(pinning.Logging) {
			continue
		}
		var missing []string
		for need := range strings.FieldsSeq(r.needs) {
			if p.Var(r.prefix+need) == nil && !p.excused(r.prefix+need) {
				missing = append(missing, r.prefix+need)
			}
		}
		if len(missing) > 0 {
			p.onVar(v, "%s=%s needs %s", v.Name, r.value, text.List(missing, "and")).about(missing[0]).fix("Set %s under [OSEv3:vars].", text.List(missing, "and"))
		}
	}
}

var unsupported = []struct {
	variable string
	state    bool
	releases pinning.Range
}{
	{"openshift_use_dnsmasq", false, "< 3.11"},
	{"openshift_node_dnsmasq_install_network_manager_hook", false, "< 3.11"},
	{"openshift_hosted_prometheus_deploy", true, ">= 3.11"},
	{"openshift_hosted_grafana_deploy", true, ">= 3.11"},
}

func unsupportedSettings(p *pass) {
	for _, u := range unsupported {
		for v := range p.each(u.variable) {
			if p.Release.In(u.releases) && v.Value.Bool() == u.state {
				p.needsOptIn(v, "%s does not support %s=%s", p.Release.Name, v.Name, inventory.Bool(u.state))
			}
		}
	}
}

func brokerConflicts(p *pass) {
	catalog, _ := p.Release.Switch(pinning.ServiceCatalog)
	for _, broker := range []pinning.Feature{pinning.AnsibleBroker, pinning.TemplateBroker} {
		install, _ := p.Release.Switch(broker)
		remove := strings.TrimSuffix(install, "install") + "remove"
		switch {
		case p.surely(remove, false, true) && p.surely(install, true, true):
			p.onVar(p.Var(remove), "%s and %s are both true", remove, install).fix("Set %s=False, or drop %s.", install, remove)
		case p.surely(install, false, true) && p.surely(catalog, true, false):
			p.onVar(p.Var(install), "%s is true, but the service catalog is off", install).errorIf(false).
				why("The catalog's playbook installs the brokers, so this one is left out.").fix("Set %s=True, or drop %s.", catalog, install)
		}
	}
}

func sessionSecrets(p *pass) {
	const authName, encryptionName = "openshift_master_session_auth_secrets", "openshift_master_session_encryption_secrets"
	auth, encryption := p.Value(authName), p.Value(encryptionName)
	hasLength := func(secrets inventory.Value, wrong func(int) bool) bool {
		return slices.ContainsFunc(secrets.Items(), func(secret inventory.Value) bool { return wrong(len(secret.Text())) })
	}
	switch {
	case p.unsure(authName, encryptionName) || !auth.IsSet() && !encryption.IsSet():
	case auth.Kind() != inventory.KindList || encryption.Kind() != inventory.KindList || auth.Len() != encryption.Len():
		p.onVar(cmp.Or(p.Var(authName), p.Var(encryptionName)), "%s and %s are not two lists of equal length", authName, encryptionName).
			errorIf(p.Release.In(">= 3.10") || auth.IsSet() && encryption.IsSet())
	case hasLength(auth, func(n int) bool { return n < 32 }):
		p.onVar(p.Var(authName), "a secret in %s has fewer than 32 characters", authName)
	case hasLength(encryption, func(n int) bool { return n != 16 && n != 24 && n != 32 }):
		p.onVar(p.Var(encryptionName), "a secret in %s does not have 16, 24 or 32 characters", encryptionName)
	}
}

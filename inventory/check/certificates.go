package check

import (
	"slices"
	"strings"

	"originate/internal/finding"
	"originate/inventory"
	"originate/inventory/openshift"
)

const (
	namedCertificatesVariable = "openshift_master_named_certificates"
	caCertificateVariable     = "openshift_master_ca_certificate"
	routerCertificateVariable = "openshift_hosted_router_certificate"
	routeCertificatesVariable = "openshift_hosted_registry_routecertificates"
)

func certificateRules() []*Rule {
	return []*Rule{{
		ID: "certificate-incomplete", Severity: finding.Error, run: incompleteCertificates,
		Summary: "A certificate setting lacks one of its files",
		Why:     "The playbooks stop at it.",
		Fix:     "Give certfile, keyfile and cafile.",
		Detail:  "3.11 needs a cafile among the named certificates, unless openshift_named_certificate_omit_cafile is True.",
	}, {
		ID: "named-certificate-internal-name", Severity: finding.Error, run: certificatesOnInternalName,
		Summary: "A named certificate covers the API's internal name",
		Why:     "The masters then serve it to the cluster's own components, which trust only the cluster's CA there, and fail with \"certificate signed by unknown authority\".",
		Fix:     "Give openshift_master_cluster_hostname a name of its own that the named certificate does not cover, and keep the certificate for openshift_master_cluster_public_hostname.",
		Detail:  "It is a warning if the certificate has a cafile, which the playbooks add to the trusted bundle, or if the internal name is only the master's name in the inventory.",
	}, {
		ID: "audit-config", Severity: finding.Error, run: auditConfig,
		Summary: "The audit settings name a file that the master will not have",
		Why:     "Unless you put the audit policy on every master beforehand, the API server rejects its configuration and the control plane never starts.",
		Fix:     "On 3.11 set openshift_master_audit_policyfile to a file on this machine, and keep policyFile under /etc/origin/master. Otherwise use policyConfiguration, or drop policyFile until after the install.",
		Detail:  "From 3.10 on the API server runs in a pod that sees only /etc/origin/master, /var/lib/origin and /var/log/origin. Silence the rule if you place the policy yourself. It is a warning for the audit log, and before 3.10 for a policy outside /etc/origin, which the hosts may already have.",
	}}
}

// certificate is one entry with a certfile, a keyfile and perhaps a cafile.
type certificate struct {
	source *inventory.Var
	inventory.Value
}

func (p *pass) certificates() (all []certificate) {
	for v := range p.each(namedCertificatesVariable, caCertificateVariable, routerCertificateVariable, routeCertificatesVariable) {
		entries := v.Value.Decoded().Items()
		if v.Name != namedCertificatesVariable {
			entries = []inventory.Value{v.Value.Decoded()}
		}
		for _, entry := range entries {
			if entry.Len() > 0 {
				all = append(all, certificate{v, entry})
			}
		}
	}
	return all
}

func incompleteCertificates(p *pass) {
	for _, c := range p.certificates() {
		keys := []string{"certfile", "keyfile"}
		if c.source.Name == routeCertificatesVariable && p.Release.In(">= 3.7") || c.source.Name == routerCertificateVariable && p.Release.In("< 3.7") {
			keys = append(keys, "cafile")
		}
		if missing := missingKeys(c.Value, keys...); missing != "" {
			p.spoil(c.source, "a certificate in %s has no %s", c.source.Name, missing)
		}
	}
	const omit = "openshift_named_certificate_omit_cafile"
	named := p.Value(namedCertificatesVariable).Items()
	hasCA := slices.ContainsFunc(named, func(entry inventory.Value) bool { return missingKeys(entry, "cafile") == "" })
	if p.Release.In(">= 3.11") && len(named) > 0 && !hasCA && !p.unsure(omit) && !p.Value(omit).Truthy() {
		p.onVar(p.Var(namedCertificatesVariable), "no certificate in %s has a cafile", namedCertificatesVariable).
			fix("Add the signer's certificate as cafile, or set %s=True if every host already trusts it.", omit)
	}
}

func certificatesOnInternalName(p *pass) {
	if p.unsure(openshift.APINameVariable) {
		return
	}
	internal := strings.ToLower(p.API().Name)
	_, domain, _ := strings.Cut(internal, ".")
	for _, c := range p.certificates() {
		covers := slices.ContainsFunc(openshift.Words(c.Get("names")), func(name string) bool {
			return strings.EqualFold(name, internal) || strings.EqualFold(name, "*."+domain)
		})
		switch isStated := p.Var(openshift.APINameVariable) != nil; {
		case c.source.Name != namedCertificatesVariable:
		case covers:
			p.onVar(c.source, "a named certificate covers %s, which is also the API's internal name", internal).errorIf(isStated && !c.Get("cafile").IsSet())
		case isStated && !c.Get("names").IsSet() && strings.EqualFold(p.Text(openshift.PublicNameVariable), internal):
			p.onVar(c.source, "the API's public and internal names are both %s, so a named certificate for one covers the other", internal).errorIf(false)
		}
	}
}

func auditConfig(p *pass) {
	const source = "openshift_master_audit_policyfile"
	inPod := p.Release.In(">= 3.10")
	isUnder := func(path inventory.Value, folders ...string) bool {
		return slices.ContainsFunc(folders, func(folder string) bool { return strings.HasPrefix(path.Text(), folder) })
	}
	for v := range p.each("openshift_master_audit_config") {
		config := v.Value.Decoded()
		policy, log := config.Get("policyFile"), config.Get("auditFilePath")
		isCopied := p.Release.In(">= 3.11") && (p.Var(source) == nil && policy.IsSet() && p.excused(source) || p.unsure(source) || p.Var(source) != nil && isUnder(policy, "/etc/origin/master"))
		switch {
		case !config.Get("enabled").Bool():
		case policy.Known() && policy.Text() != "" && !isCopied:
			p.onVar(v, "%s names the audit policy %s, which nothing copies to the masters", v.Name, quote(policy.Text())).
				errorIf(inPod || isUnder(policy, "/etc/origin/") || !isUnder(policy, "/"))
		case inPod && log.Known() && isUnder(log, "/") && !isUnder(log, "/etc/origin/master", "/var/lib/origin", "/var/log/origin", "/dev/"):
			p.onVar(v, "the audit log %s is outside the folders that the API server's pod shares with its host", quote(log.Text())).errorIf(false).
				why("The log is lost whenever the pod restarts, and upgrades refuse the path.").fix("Put it under /var/log/origin.")
		}
	}
}

package check

import (
	"cmp"
	"net/url"
	"path"
	"slices"
	"strings"

	"originate/internal/finding"
	"originate/internal/text"
	"originate/inventory"
	"originate/inventory/openshift"
	"originate/pinning"
)

const (
	deploymentVariable = "openshift_deployment_type"
	oregVariable       = "oreg_url"
	reposVariable      = "openshift_additional_repos"
	originRepoVariable = "openshift_enable_origin_repo"
)

func sourceRules() []*Rule {
	return []*Rule{{
		ID: "deployment-type", Severity: finding.Error, run: deploymentType,
		Summary: "The deployment type is missing or contradicts itself",
		Why:     "It decides the names of all packages and images, and the playbooks stop without it.",
		Fix:     "Set openshift_deployment_type=origin, or openshift-enterprise, under [OSEv3:vars].",
	}, {
		ID: "image-reference", Severity: finding.Error, run: imageReferences,
		Summary: "oreg_url or an image variable is malformed",
		Why:     "Every component's image name is made from oreg_url by filling in its placeholders, so a bare registry name points at no image.",
		Fix:     "Write it whole, as in registry.example.com/openshift/origin-${component}:${version}.",
		Detail:  "3.10 also insists on a tag in the GlusterFS image variables.",
	}, {
		ID: "registry-login-missing", Severity: finding.Error, Releases: ">= 3.11", run: registryLogin,
		Summary: "Red Hat's registry needs a login",
		Why:     "registry.redhat.io serves nothing without one, and the sanity checks stop the run.",
		Fix:     "Set oreg_auth_user and oreg_auth_password, or point oreg_url at a mirror.",
	}, {
		ID: "registry-not-allowed", Severity: finding.Error, Releases: ">= 3.11", run: registriesNotAllowed,
		Summary: "A registry in use is missing from the image policy",
		Why:     "The sanity checks compare the image prefixes and insecure registries with allowedRegistriesForImport, and stop.",
		Fix:     "Add the registry to the allowed ones.",
	}, {
		ID: "repository-incomplete", Severity: finding.Error, run: incompleteRepositories,
		Summary: "An entry of openshift_additional_repos lacks a key",
		Why:     "The task that writes the repository fails, or writes one that yum does not use.",
		Fix:     "Give each entry id, name, baseurl and 'enabled': 1.",
		Detail:  "From 3.7 on an entry without enabled is added switched off, which is a warning.",
	}, {
		ID: "repository-wrong-release", Severity: finding.Warning, run: wrongRepositories,
		Summary: "An Origin repository is for another release",
		Why:     "yum finds none of this release's packages there.",
		Fix:     "Use the release's own folder, such as openshift-origin311 for 3.11.",
		Detail:  "It is an error where the inventory names no other repository that could have them.",
	}, {
		ID: "source-gone", Severity: finding.Warning, run: sourcesGone,
		Summary: "The install would use repositories or images that are gone",
		Why:     "CentOS 7's mirrors closed in July 2024, and several images were withdrawn before that. Unless your network stands in for them, yum or the image check fails.",
		Fix:     "Add the settings that the finding lists.",
		Detail:  "This check is offline and cannot see what answers; `originate preflight` asks from the hosts.",
	}}
}

func deploymentType(p *pass) {
	current, old := p.usable(deploymentVariable), p.usable("deployment_type")
	switch {
	case len(p.Hosts()) == 0:
	case p.Var("deployment_type") == nil && (p.Var(deploymentVariable) != nil || !p.excused("deployment_type")):
		p.onUnset(deploymentVariable, nil, "openshift_deployment_type is not set for the masters")
	case current != nil && old != nil && current.Value.Text() != old.Value.Text():
		p.onVar(old, "deployment_type contradicts openshift_deployment_type").errorIf(p.Release.In("< 3.9")).fix("Delete deployment_type, the older name.")
	}
	if p.DeploymentText() == "" || p.attempts[deploymentVariable] != nil {
		return
	}
	for _, host := range p.Hosts() {
		isChecked := p.Node(host) != nil || p.Is(host, openshift.Etcd) || p.Is(host, openshift.LoadBalancer) || p.Is(host, openshift.NFS)
		if p.HostVar(host, deploymentVariable) == nil && p.HostVar(host, "deployment_type") == nil && isChecked {
			p.onHost(host, openshift.Node, "openshift_deployment_type is set for the masters, but not for this host").about(deploymentVariable)
		}
	}
}

func imageReferences(p *pass) {
	for v := range p.each(oregVariable, "oreg_url_master", "oreg_url_node") {
		switch value := v.Value.Text(); {
		case strings.Contains(value, "://"):
			p.spoil(v, "%s is an image name, and takes no http:// or https://", v.Name)
		case !strings.Contains(value, "${component}") && value != "":
			p.spoil(v, "%s lacks ${component}", v.Name)
		case !strings.Contains(path.Base(value), ":") && value != "":
			p.onVar(v, "%s lacks :${version}", v.Name).errorIf(false).why("Without a tag the hosts pull latest, which belongs to another release.")
		}
	}
	if p.Release.In("= 3.10") && p.Var("openshift_storage_glusterfs_image") != nil {
		for v := range p.each(p.names...) {
			if strings.HasPrefix(v.Name, "openshift_storage_glusterfs_") && strings.HasSuffix(v.Name, "_image") && !strings.Contains(path.Base(v.Value.Text()), ":") {
				p.onVar(v, "%s has no tag", v.Name).why("The sanity checks stop at it.").fix("End it with :TAG.")
			}
		}
	}
}

func registryLogin(p *pass) {
	oreg := p.Var(oregVariable)
	isDefault := oreg == nil && p.Deployment == pinning.Enterprise
	if p.unsure(oregVariable) || !isDefault && !strings.Contains(p.Text(oregVariable), "registry.redhat.io") {
		return
	}
	const message = "the images come from registry.redhat.io, but %s is not set"
	if password := p.Var("oreg_auth_password"); password == nil {
		p.onUnset("oreg_auth_password", cmp.Or(oreg, p.Var(deploymentVariable)), message, "oreg_auth_password")
	} else if p.unset("openshift_additional_registry_credentials") {
		p.onUnset("oreg_auth_user", password, message, "oreg_auth_user").errorIf(false).why("The playbooks log in only when there is a user, so pulls fail unless the hosts are logged in already.")
	}
}

func registriesNotAllowed(p *pass) {
	allowed := p.Value("openshift_master_image_policy_allowed_registries_for_import")
	if !allowed.IsSet() {
		allowed = p.Value("openshift_master_image_policy_config").Get("allowedRegistriesForImport")
	}
	if allowed.Kind() != inventory.KindList || !allowed.Known() {
		return
	}
	for v := range p.each("openshift_metrics_image_prefix", "openshift_logging_image_prefix", "openshift_service_catalog_image_prefix", "openshift_docker_insecure_registries") {
		for _, registry := range openshift.Words(v.Value) {
			address, err := url.Parse("//" + registry)
			if err == nil && !slices.ContainsFunc(allowed.Items(), func(entry inventory.Value) bool { return allows(entry, address.Hostname()) }) {
				p.onVar(v, "the image policy does not allow the registry %s", quote(address.Hostname()))
			}
		}
	}
}

func allows(entry inventory.Value, host string) bool {
	if entry.Kind() == inventory.KindDict {
		entry = entry.Get("domainName")
	}
	pattern, _, _ := strings.Cut(entry.Text(), ":")
	matches, _ := path.Match(pattern, host)
	return matches
}

// missingKeys words the keys that a dictionary lacks. An unknown value lacks none.
func missingKeys(dict inventory.Value, keys ...string) string {
	if dict.Kind() == inventory.KindUnknown {
		return ""
	}
	return text.List(slices.DeleteFunc(slices.Clone(keys), func(key string) bool { return dict.Get(key).IsSet() }), "or")
}

func sourcesGone(p *pass) {
	if p.DeploymentText() != string(pinning.Origin) || p.Inventory.Incomplete() {
		return
	}
	var lines, names []string
	stockRepo := p.surely(originRepoVariable, true, true)
	workarounds := p.Release.Versions(p.Deployment).Workarounds(p.Install().Features, pinning.Mirror{})
	p.reportOutdated(workarounds)
	for _, s := range workarounds {
		isRepo := s.Variable == originRepoVariable || s.Variable == reposVariable
		if isRepo && stockRepo || !isRepo && p.Var(s.Variable) == nil {
			lines, names = append(lines, s.Variable+"="+s.Value), append(names, s.Variable)
		}
	}
	if len(lines) > 0 {
		p.at(inventory.Pos{}, "by default the %s playbooks fetch from places that are gone or have moved on", p.Release.Name).about(names[0]).
			fix("Set under [OSEv3:vars]:\n%s", strings.Join(lines, "\n"))
	}
	if v := p.usable(oregVariable); v != nil && p.Release.In(">= 3.10") && strings.HasPrefix(strings.TrimPrefix(v.Value.Text(), "docker.io/"), "openshift/origin-") {
		p.onVar(v, "%s names Docker Hub, which no longer has the control plane's images", v.Name).
			why("They were withdrawn in October 2023, so the control plane would never start.").fix("Write oreg_url=quay.io/openshift/origin-${component}:${version}, or name a mirror.")
	}
	for _, repo := range p.Repositories() {
		if !repo.Stock && repo.Enabled && strings.Contains(repo.BaseURL, "//mirror.centos.org/") {
			p.onVar(p.Var(reposVariable), "the repository %s is on mirror.centos.org, which has closed", quote(repo.ID)).
				fix("Point its baseurl at the same path under %s.", p.Release.Repositories(pinning.Mirror{}).Vault)
		}
	}
}

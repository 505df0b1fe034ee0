package check

import (
	"path"
	"strings"

	"originate/inventory"
	"originate/pinning"
)

// wrongRepositories goes by the folder names of CentOS's PaaS repositories, which mirrors keep.
func wrongRepositories(p *pass) {
	const stem = "openshift-origin"
	own := stem + strings.ReplaceAll(p.Release.Name, ".", "")
	var other string
	hasOwn, hasUnknown := false, !p.Value(reposVariable).Known()
	for _, repo := range p.Repositories() {
		switch folder := path.Base(repo.BaseURL); {
		case !repo.Enabled || repo.Stock:
		case folder == own:
			hasOwn = true
		case folder == stem && strings.Contains(repo.BaseURL, "/paas/") && p.Release.In("< 3.9"):
			p.onVar(p.Var(reposVariable), "the repository %s holds several releases", quote(repo.ID)).
				why("Its origin-node 3.9 obsoletes a package of this release, so yum pulls it in.").fix("End its baseurl with %s/.", own)
		case strings.HasPrefix(folder, stem+"3"):
			other = folder
		default:
			hasUnknown = true
		}
	}
	if other != "" && !hasOwn && p.DeploymentText() == string(pinning.Origin) {
		p.onVar(p.Var(reposVariable), "%s has %s, which is not the repository of %s", reposVariable, other, p.Release.Name).
			errorIf(!hasUnknown && p.surely(originRepoVariable, true, false)).fix("End its baseurl with %s/.", own)
	}
}

// A value that guides of the time recommend, and that no longer leads to what the release needs.
var outdated = []struct {
	variable, part string
	releases       pinning.Range
	cause          string
}{
	{"openshift_epel_rpm_url", "dl.fedoraproject.org/pub/epel/", "", "EPEL 7 has moved to Fedora's archive"},
	{"openshift_metrics_image_version", "v3.9.0", "= 3.9", "the metrics images were published as v3.9 only"},
	{"openshift_metrics_image_version", "latest", "", "latest belongs to a later release"},
	{"openshift_logging_image_version", "latest", "", "latest belongs to a later release"},
	{"openshift_service_catalog_image_version", "latest", "", "latest belongs to a later release"},
	{"template_service_broker_version", "latest", "", "latest belongs to a later release"},
}

func (p *pass) reportOutdated(workarounds []pinning.Setting) {
	for _, o := range outdated {
		v := p.usable(o.variable)
		if v == nil || !p.Release.In(o.releases) || !strings.Contains(v.Value.Text(), o.part) {
			continue
		}
		d := p.onVar(v, "%s is out of date: %s", v.Name, o.cause).why("The download fails, or brings an image that does not fit the cluster.").
			fix("Write %s=%s.", v.Name, p.Release.Versions(p.Deployment).Tag.Value)
		if o.releases != "" {
			d.fix("Write %s=v%s.", v.Name, p.Release.Name)
		}
		for _, s := range workarounds {
			if s.Variable == v.Name {
				d.fix("Write %s=%s.", v.Name, s.Value)
			}
		}
	}
}

func incompleteRepositories(p *pass) {
	needed := []string{"name", "baseurl"}
	if p.Release.In("< 3.7") {
		needed[0] = "id"
	}
	for v := range p.each(reposVariable) {
		for i, repo := range v.Value.Decoded().Items() {
			if missing := missingKeys(repo, needed...); missing != "" {
				p.onVar(v, "repository %d of %s has no %s", i+1, v.Name, missing)
			} else if missingKeys(repo, "enabled") != "" && p.Release.In(">= 3.7") {
				p.onVar(v, "repository %d of %s does not say 'enabled': 1, so it is added switched off", i+1, v.Name).errorIf(false)
			} else if enabled := repo.Get("enabled"); enabled.Kind() == inventory.KindString && enabled.Bool() && p.Release.In("< 3.7") {
				p.onVar(v, "repository %d of %s has its enabled in quotes, so it is added switched off", i+1, v.Name).errorIf(false).fix("Write 'enabled': 1.")
			}
		}
	}
}

package check

import (
	"strings"

	"originate/inventory"
	"originate/inventory/openshift"
	"originate/pinning"
)

func disagreeingVersions(p *pass) {
	if p.Basis == openshift.Inferred {
		return
	}
	// With --release, an inventory wholly for another release is one mistake: the wrong playbooks.
	if stated, v := statedVersion(p.Cluster); v != nil && stated.Series != p.Release.Name && p.Basis == openshift.Given {
		p.onVar(v, "the inventory is for %s, but the playbooks are those of %s", stated.Series, p.Release.Name).
			why("Each release's playbooks install only that release.").
			fix("Use the release-%s branch of the playbooks, or change the inventory to %s.", stated.Series, p.Release.Name)
		for other := range p.each(openshift.VersionVariables...) {
			p.spoiled[other] = true
		}
	}
	for v := range p.each(openshift.VersionVariables...) {
		if version, err := pinning.Parse(v.Value.Text()); err == nil && version.Series != p.Release.Name {
			d := p.spoil(v, "%s is for %s, but the release is %s", v.Name, version.Series, p.Release.Name)
			if right := p.respell(v.Name, p.Release.Name); right != "" {
				d.fix("If %s is meant, write %s=%s.", p.Release.Name, v.Name, right)
			}
		}
	}
	p.comparePatches()
}

func (p *pass) comparePatches() {
	patchOf := func(v *inventory.Var) string {
		if v == nil {
			return ""
		}
		version, _ := pinning.Parse(v.Value.Text())
		return version.Patch
	}
	release, rpm, tag := p.usable(pinning.ReleaseVariable), p.usable(pinning.PackageVariable), p.usable(pinning.TagVariable)
	// Which of the two the playbooks test against the release.
	tested := []*inventory.Var{rpm}
	if p.Release.Dialect.WildcardPackage {
		tested = append(tested, tag)
	} else if p.Has(pinning.Containerized) {
		tested = nil
	}
	for _, v := range tested {
		if v != nil && !isEmpty(v.Value) && !strings.Contains(v.Value.Text(), patchOf(release)) {
			p.onVar(release, "%s is %s, which %s (%s) does not contain", release.Name, patchOf(release), v.Name, quote(v.Value.Text())).
				why("The playbooks assert that it does, and stop.").fix("Write %s=v%s: the release needs only two parts.", release.Name, p.Release.Name)
			return
		}
	}
	if a, b := patchOf(rpm), patchOf(tag); a != "" && b != "" && !strings.HasPrefix(a+".", b+".") && !strings.HasPrefix(b+".", a+".") {
		p.onVar(tag, "the images are %s, but the packages %s", b, a).errorIf(false).why("The cluster would run parts of two builds.")
	}
}

package check

import (
	"strings"

	"originate/internal/fault"
	"originate/internal/finding"
	"originate/inventory"
	"originate/inventory/openshift"
	"originate/pinning"
)

func versionRules() []*Rule {
	return []*Rule{{
		ID: "release-read-as-number", Severity: finding.Error, Mends: true, run: versionsReadAsNumbers,
		Summary: "A version is read as a number, so 3.10 becomes 3.1",
		Why:     "Without quotes Ansible reads a two-part version as a float. 3.1 passes every check, and the run fails late, looking for packages and images of that version.",
		Fix:     `Write it with a v, as in v3.10, or quote it: "3.10".`,
		Detail:  "On a host line the quotes are removed first, so only the v helps there. A package version or image tag may never be a number.",
	}, {
		ID: "release-unsupported", Severity: finding.Error, run: unsupportedReleases,
		Summary: "The release is none that can be installed",
		Why:     "There are no playbooks, packages and images that belong together for it.",
		Fix:     "Choose a release from `originate explain`.",
		Detail:  "A release older than the catalogue is a warning: the inventory is then checked as one for the oldest release.",
	}, {
		ID: "version-format", Severity: finding.Error, Mends: true, run: versionFormats,
		Summary: "A version variable has the wrong form",
		Why:     "The three variables have three forms. The playbooks refuse another, or glue it to a package or image name that does not exist.",
		Fix:     "Write the release as vX.Y, the package version as -X.Y.Z and the image tag with a v. `originate explain RELEASE` shows all three.",
		Detail:  "These are warnings: the tag latest, a * in the package version on 3.7 and 3.9, and a package version that a containerized 3.6 or 3.7 hardly uses.",
	}, {
		ID: "versions-disagree", Severity: finding.Error, run: disagreeingVersions,
		Summary: "The version variables, or the playbooks, name different versions",
		Why:     "Packages, images and playbooks of different versions get mixed. The run stops at an assertion, or leaves a cluster whose parts do not fit.",
		Fix:     "Take all three values from `originate explain RELEASE`.",
		Detail:  "From 3.10 on, openshift_release must be a substring of the other two, so v3.11.0 does not go with the tag v3.11. Packages and images that differ only in the third number are a warning.",
	}, {
		ID: "known-bad-build", Severity: finding.Error, run: badBuilds,
		Summary: "The Origin RPM version is known not to install",
		Why:     "The packages are broken, and the run fails in a way that does not point at them.",
		Fix:     "Use the build that `originate explain RELEASE` gives.",
		Detail:  "A version that Origin is not known to have published is a warning.",
	}, {
		ID: "release-not-set", Severity: finding.Note, run: releaseNotSet,
		Summary: "The inventory does not say which release it is for",
		Why:     "The checkout and the yum repositories then decide the version, and this check has to guess.",
		Fix:     "Set openshift_release, or pass --release.",
		Detail:  "Errors that hold only for the guess are shown as warnings. A containerized Origin install before 3.10 needs the release or the image tag, so there it is an error.",
	}}
}

var threeVersions = openshift.VersionVariables[:3]

func versionsReadAsNumbers(p *pass) {
	for v := range p.each(openshift.VersionVariables...) {
		meant := openshift.VersionText(v)
		if v.Value.Kind() != inventory.KindFloat || meant == v.Value.Text() && v.Name != pinning.PackageVariable && v.Name != pinning.TagVariable {
			continue
		}
		right := p.respell(v.Name, meant)
		d := p.spoil(v, "Ansible reads %s as a number, the float %s", v.Name, v.Value.Text())
		if meant == v.Value.Text() {
			d.why("The playbooks treat this variable as text, and fail on a number.")
		}
		if right != "" {
			spelling, _ := inventory.Format(inventory.String(right), v.Scope)
			d.fix("Write %s=%s.", v.Name, spelling).replacing(v, inventory.String(right))
		}
	}
}

// respell returns the form that a variable needs for the version in text, or "" if that is not clear.
func (p *pass) respell(name, text string) string {
	version, err := pinning.Parse(text)
	if err != nil || version.Series != p.Release.Name {
		return ""
	}
	stock := p.Release.Versions(p.Deployment)
	switch {
	case name == pinning.ReleaseVariable:
		return stock.Series.Value
	case name == pinning.PackageVariable && version.Patch != "":
		return "-" + version.String()
	case name == pinning.PackageVariable:
		return stock.Package.Value
	case name == pinning.TagVariable && p.Release.Format(name, p.Deployment).Accepts("v"+version.String()):
		return "v" + version.String()
	case name == pinning.TagVariable:
		return stock.Tag.Value
	default:
		return version.String()
	}
}

// statedVersion is the first version that the inventory names, with its variable.
func statedVersion(c *openshift.Cluster) (pinning.Version, *inventory.Var) {
	for _, name := range openshift.VersionVariables {
		if version, err := pinning.Parse(openshift.VersionText(c.Var(name))); err == nil {
			return version, c.Var(name)
		}
	}
	return pinning.Version{}, nil
}

// predatesCatalogue leaves out 3.1, which is nearly always a mangled 3.10.
func predatesCatalogue(c *openshift.Cluster) bool {
	version, _ := statedVersion(c)
	return pinning.Range("< 3.6, != 3.1").Has(version.Series)
}

func unsupportedReleases(p *pass) {
	version, v := statedVersion(p.Cluster)
	if v == nil {
		return
	}
	if _, err := version.Release(); err != nil {
		p.spoil(v, "%s names %s: %v", v.Name, version.Series, err).fix("%s", fault.HintOf(err)).errorIf(!predatesCatalogue(p.Cluster))
		for other := range p.each(openshift.VersionVariables...) {
			p.spoiled[other] = true
		}
	}
}

func versionFormats(p *pass) {
	for v := range p.each(threeVersions...) {
		value, format := v.Value.Text(), p.Release.Format(v.Name, p.Deployment)
		_, unparsable := pinning.Parse(value)
		var d *draft
		switch {
		case isEmpty(v.Value) && v.Name != pinning.ReleaseVariable && p.Release.In(">= 3.10"):
			p.spoil(v, "%s is set, but empty", v.Name).why("The default applies only to a variable that is not set at all, and the playbooks stop when the value lacks the release.").
				fix("Delete the line.").mendBy(v.Remove)
			continue
		case isEmpty(v.Value):
			continue
		case !format.Accepts(value) || v.Name == pinning.PackageVariable && (unparsable != nil || strings.HasPrefix(value, "-v")):
			d = p.spoil(v, "%s is %s, but %s needs the form %s", v.Name, quote(value), p.Release.Name, format.Shape).
				errorIf(v.Name != pinning.PackageVariable || p.Release.In(">= 3.9") || !p.Has(pinning.Containerized))
		case value == "latest":
			p.spoil(v, "the image tag latest belongs to a later release than %s", p.Release.Name).errorIf(false).
				why("The tag moves on, so the images will not match the packages.").fix("Name the release's own tag, in the form %s.", format.Shape)
			continue
		case v.Name == pinning.TagVariable && value[0] != 'v':
			d = p.spoil(v, "%s lacks its v, and no image has such a tag", v.Name).errorIf(p.Var(oregVariable) == nil)
		case strings.Contains(value, "*") && p.Release.In(">= 3.7") && !p.Release.Dialect.WildcardPackage:
			d = p.onVar(v, "%s keeps the * of %s in the version that it derives", p.Release.Name, v.Name).errorIf(false)
		default:
			continue
		}
		if right := p.respell(v.Name, value); right != "" {
			d.fix("Write %s=%s.", v.Name, right).replacing(v, inventory.String(right))
		}
	}
}

func badBuilds(p *pass) {
	if p.DeploymentText() != string(pinning.Origin) {
		return
	}
	// The three usually name one build, which is one mistake.
	for v := range p.each(pinning.PackageVariable, pinning.ReleaseVariable, pinning.TagVariable) {
		version, _ := pinning.Parse(v.Value.Text())
		use := p.Release.Versions(pinning.Origin)
		choosesRPMs := !p.Has(pinning.Containerized) && (v.Name == pinning.PackageVariable || v.Name == pinning.ReleaseVariable && p.unset(pinning.PackageVariable))
		switch {
		case version.Patch == "" || version.Patch == p.Release.Origin.Patch:
			continue
		case choosesRPMs && v.Name == pinning.ReleaseVariable && p.Release.In("< 3.9"):
			p.onVar(v, "%s is %s, but yum will offer the newest build, %s", v.Name, version.Patch, p.Release.Origin.Patch).errorIf(false).
				why("These playbooks take what yum offers, and stop when it does not begin with the release.").fix("Write %s=%s.", v.Name, use.Series.Value)
		case choosesRPMs && version.KnownBad() != "":
			p.onVar(v, "Origin %s is a known-bad build", version).why("It cannot be installed: %s.", version.KnownBad()).
				fix("Write %s=%s, with %s=%s and %s=%s.", v.Name, use.Package.Value, use.Series.Variable, use.Series.Value, use.Tag.Variable, use.Tag.Value)
		case !version.Published():
			p.onVar(v, "Origin is not known to have published %s", version.Patch).errorIf(false).
				why("Enterprise builds and the playbooks have such numbers. No Origin package or image will be found.").
				fix("Write %s=%s.", v.Name, p.respell(v.Name, p.Release.Name))
		default:
			continue
		}
		return
	}
}

func releaseNotSet(p *pass) {
	switch {
	case p.Has(pinning.Containerized) && p.DeploymentText() == string(pinning.Origin) && p.unset(pinning.ReleaseVariable) && p.unset(pinning.TagVariable):
		p.onUnset(pinning.ReleaseVariable, p.Var("containerized"), "a containerized Origin install needs openshift_release or openshift_image_tag").
			errorIf(true).why("The playbooks cannot tell which images to pull, and stop.").fix("Set openshift_release.")
	case p.Basis == openshift.Inferred && !p.spoiled[p.Var(pinning.ReleaseVariable)] && p.attempts[pinning.ReleaseVariable] == nil:
		p.at(inventory.Pos{}, "the inventory names no release that can be read, so it was checked as %s", p.Release.Name).about(pinning.ReleaseVariable)
	}
}

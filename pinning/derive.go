package pinning

import (
	"cmp"
	"fmt"
	"path"
	"slices"

	"originate/internal/fault"
)

// Setting is a line of [OSEv3:vars] with its reason. Value is written exactly as it stands there.
type Setting struct{ Variable, Value, Why string }

// Versions is a set of version values that belong together.
type Versions struct {
	Release    *Release
	Deployment Deployment
	// An empty Value means that the variable is best left unset; Why says so.
	Series, Package, Tag Setting
	// Caveats are sentences that the user should read.
	Caveats []string
}

// Settings lists the values to write.
func (v Versions) Settings() []Setting {
	return slices.DeleteFunc([]Setting{v.Series, v.Package, v.Tag}, func(s Setting) bool { return s.Value == "" })
}

// Versions returns the values for a user who names only the release.
func (r *Release) Versions(d Deployment) Versions { return r.derive(Version{Series: r.Name}, d) }

// Derive works out all three values from any one spelling (see Parse), and refuses known-bad builds.
// With an empty deployment it goes by the spelling, and else takes Origin.
func Derive(spelling string, d Deployment) (Versions, error) {
	v, err := Parse(spelling)
	if err != nil {
		return Versions{}, err
	}
	r, err := v.Release()
	if err != nil {
		return Versions{}, err
	}
	d = cmp.Or(d, v.Deployment, Origin)
	switch {
	case v.Deployment != "" && v.Deployment != d:
		return Versions{}, fault.Usage("%q is a build of %s, but the deployment type is %s", spelling, v.Deployment, d).
			Hint("Change the deployment type, or give only the release: %s.", r.Name)
	case v.isPreRelease():
		return Versions{}, fault.Usage("%s is a pre-release, for which no matching packages and images are known", v).Hint("Use %s.", r.Name)
	case d == Origin:
		if err := r.refuseOriginBuild(v.asPackage()); err != nil {
			return Versions{}, err
		}
	}
	return r.derive(v, d), nil
}

// What follows the dash in a tag counts image builds, and says nothing of the RPM.
func (v Version) asPackage() Version {
	if v.isTag {
		v.Build = ""
	}
	return v
}

func (r *Release) derive(v Version, d Deployment) Versions {
	out := Versions{Release: r, Deployment: d, Series: Setting{
		ReleaseVariable, "v" + r.Name, "the series; picks repositories and defaults",
	}}
	var pkg, tag string
	if d == Origin {
		pkg, tag, out.Caveats = r.originValues(v)
	} else {
		pkg, tag, out.Caveats = r.enterpriseValues(v)
	}
	out.Package = Setting{PackageVariable, pkg, fmt.Sprintf("glued to the RPM name: %s-node%s", d.Package(), pkg)}
	out.Tag = Setting{TagVariable, tag, fmt.Sprintf("as in %s:%s", path.Base(r.Registry[d]+"pod"), tag)}
	if pkg == "" {
		out.Package.Why = "unset, so yum takes the newest build on offer"
		out.Tag.Why = "unset, so it follows the RPM's version"
	}
	return out
}

func (r *Release) originValues(v Version) (pkg, tag string, caveats []string) {
	v = v.asPackage()
	v.Patch = cmp.Or(v.Patch, r.Origin.Patch)
	tag = "v" + v.Patch
	if v.Patch == r.Origin.Patch {
		tag = r.Origin.ImageTag
	}
	b, _ := v.originBuild()
	if b.Caveat != "" {
		caveats = append(caveats, b.Caveat)
	}
	// yum matches a build only in full, and rebuilds with security fixes keep the version.
	if b.Build == "" {
		return "-" + v.Patch, tag, caveats
	}
	return "-" + v.Patch + "-" + b.FullBuild, tag, caveats
}

func (r *Release) enterpriseValues(v Version) (pkg, tag string, caveats []string) {
	if v.Patch != "" {
		if tag = "v" + v.String(); !v.isTag || !r.Format(TagVariable, Enterprise).Accepts(tag) {
			tag = "v" + v.Patch
		}
		return "-" + v.Patch, tag, nil
	}
	caveats = []string{fmt.Sprintf("Name the exact build (%s.Z), or hosts added later may get newer packages than the rest.", r.Name)}
	if r.Dialect.WildcardPackage {
		return "-" + r.Name + "*", "v" + r.Name, caveats
	}
	return "", "", caveats
}

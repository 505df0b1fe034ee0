package pinning

import (
	"strings"

	"originate/internal/fault"
)

type build struct {
	Patch, Build string
	FullBuild    string `yaml:"full_build"`
	Bad, Caveat  string
	Source       string
}

func (v Version) originBuild() (build, bool) {
	for _, b := range catalogue().Builds {
		if b.Patch == v.Patch && (b.Build == "" || v.Build == b.Build || strings.HasPrefix(v.Build, b.Build+".")) {
			return b, true
		}
	}
	return build{}, false
}

// KnownBad says what happens with this Origin RPM version, as a clause. It is empty unless the build is known to be bad.
func (v Version) KnownBad() string {
	b, _ := v.originBuild()
	return b.Bad
}

// Published reports whether Origin RPMs of this version are known to have existed. A series alone has.
func (v Version) Published() bool {
	_, known := v.originBuild()
	return known || v.Patch == ""
}

func (r *Release) refuseOriginBuild(v Version) error {
	use := "Use " + r.Origin.Patch + "."
	switch {
	case v.KnownBad() != "":
		return fault.Usage("Origin %s is a known-bad build: %s", v, v.KnownBad()).Hint("%s", use)
	case !v.Published():
		return fault.Usage("Origin %s was never published as RPMs; enterprise builds and the playbooks have such numbers", v.Patch).
			Hint("%s For the enterprise build, choose the deployment type %s.", use, Enterprise)
	}
	return nil
}

func (v Version) isPreRelease() bool {
	return strings.Contains(v.Build, "alpha") || strings.Contains(v.Build, "beta") || strings.Contains(v.Build, "rc")
}

package pinning

import (
	"regexp"
	"strings"
	"sync"

	"originate/internal/fault"
)

// Version is what one spelling of a version says.
type Version struct {
	Series string // "3.7"
	Patch  string // "3.7.1", or longer for enterprise; empty if only the series was given
	Build  string // what follows the dash: "1.el7", "rc.0"
	// Deployment is set where an RPM's or image's name gives it away.
	Deployment Deployment
	isTag      bool
}

const longestSpelling = 256

var spellingPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?P<name>.*[ :=]|[a-z][a-z-]*?)??-?(?P<v>v)?` +
		`(?P<series>\d{1,4}\.\d{1,4})(?P<patch>(?:\.\d{1,5})*)(?:\.x|\.z|\.?\*)?` +
		`(?:-(?P<build>[a-z0-9][a-z0-9._-]*?)\*?)?(?:\.x86_64|\.noarch)?(?:\.rpm)?(?:\+[a-z0-9.-]+)?$`)
})

// Word processors and web pages change quotes, dashes and spaces.
var typography = strings.NewReplacer(`"`, "", "'", "", "“", "", "”", "", "‘", "", "’", "", "\u2013", "-", "\u2212", "-", "\u00a0", " ")

// Parse reads a release, RPM version or image tag in any usual spelling: 3.7, v3.7.2, -3.7.2, -3.10*,
// origin-3.7.1-1.el7, quay.io/openshift/origin-node:v3.11, release-3.9, "OKD 3.11".
func Parse(spelling string) (Version, error) {
	const hint = "Write a release such as 3.11, an RPM version such as -3.11.0, or an image tag such as v3.11."
	if len(spelling) > longestSpelling {
		return Version{}, fault.Usage("a version is at most %d characters long", longestSpelling).Hint(hint)
	}
	match := spellingPattern().FindStringSubmatch(strings.TrimSpace(typography.Replace(strings.ToLower(spelling))))
	if match == nil {
		return Version{}, fault.Usage("%q names no version", spelling).Hint(hint)
	}
	name, series, patch, build := match[1], match[3], match[4], match[5]
	v := Version{Series: series}
	// The playbooks have numbers of their own, which match no Origin build.
	if strings.Contains(name, "ansible") {
		return v, nil
	}
	v.Deployment, v.isTag = deploymentNamedBy(name), match[2] != ""
	if patch != "" || v.isTag {
		v.Build = build
	}
	if patch != "" {
		v.Patch = series + patch
	}
	return v, nil
}

func deploymentNamedBy(name string) Deployment {
	for _, word := range strings.FieldsFunc(name, func(r rune) bool { return strings.ContainsRune(" :=/-", r) }) {
		switch word {
		case "origin", "okd":
			return Origin
		case "atomic", "ose", "ocp", "openshift3", "enterprise":
			return Enterprise
		}
	}
	return ""
}

// String spells the version without any prefix, as in "3.7.1-1.el7".
func (v Version) String() string {
	if v.Build != "" {
		return v.number() + "-" + v.Build
	}
	return v.number()
}

func (v Version) number() string {
	if v.Patch != "" {
		return v.Patch
	}
	return v.Series
}

package pinning

import (
	"regexp"
	"sync"
)

// The three variables that name a version.
const (
	ReleaseVariable = "openshift_release"
	PackageVariable = "openshift_pkg_version"
	TagVariable     = "openshift_image_tag"
)

// Format is what the playbooks accept in one of the three variables.
type Format struct {
	scope    `yaml:",inline"`
	Variable string
	Pattern  string
	Shape    string // for people, as in "vX.Y.Z"

	compile  sync.Once
	compiled *regexp.Regexp
}

// Format returns the release's format for ReleaseVariable, PackageVariable or TagVariable, and nil for any other.
func (r *Release) Format(variable string, d Deployment) *Format {
	for _, f := range catalogue().Formats {
		if f.Variable == variable && f.covers(r, d) {
			return f
		}
	}
	return nil
}

// Accepts reports whether the playbooks let the value through.
func (f *Format) Accepts(value string) bool {
	f.compile.Do(func() { f.compiled = regexp.MustCompile(f.Pattern) })
	return f.compiled.MatchString(value)
}

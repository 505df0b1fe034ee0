package pinning

import (
	"sync"

	"github.com/hashicorp/go-version"
)

// Range is a set of versions, such as ">= 3.9", "= 3.6" or ">= 3.7, <= 3.10". The empty Range holds
// them all. Ranges are written by programmers, so a malformed one panics.
type Range string

type membership struct {
	set     Range
	version string
}

// Rules ask the same few questions for every host.
var memberships sync.Map

// Has reports whether the version is in the range. A pre-release counts as its release,
// and what is no version is in no range but the empty one.
func (r Range) Has(number string) bool {
	if r == "" {
		return true
	}
	key := membership{r, number}
	if known, ok := memberships.Load(key); ok {
		return known.(bool)
	}
	constraints := version.MustConstraints(version.NewConstraint(string(r)))
	v, err := version.NewVersion(number)
	if err == nil && v.Prerelease() != "" {
		v = v.Core()
	}
	has := err == nil && constraints.Check(v)
	memberships.Store(key, has)
	return has
}

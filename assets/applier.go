package assets

import _ "embed" // for go:embed

// Applier pins openshift-applier, and lists its known faults.
//
//go:embed applier.yaml
var Applier []byte

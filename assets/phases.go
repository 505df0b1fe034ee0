package assets

import _ "embed" // for go:embed

// Phases is the table of the playbooks' phases.
//
//go:embed phases.yaml
var Phases []byte

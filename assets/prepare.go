package assets

import _ "embed"

// PreparePlaybook is a cluster folder's prepare.yml.
//
//go:embed prepare.yml
var PreparePlaybook []byte

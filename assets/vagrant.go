package assets

import _ "embed" // for go:embed

// Vagrantfile is the template of `export --format vagrant`.
//
//go:embed Vagrantfile.tmpl
var Vagrantfile string

package assets

import "embed"

// Signatures holds signatures/*.yaml, the known failures.
//
//go:embed signatures/*.yaml
var Signatures embed.FS

// Look is a script that prints what could explain a failure on a host, and changes nothing.
//
//go:embed look.sh
var Look string

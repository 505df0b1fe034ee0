package assets

import "embed"

// Probe holds the shell functions with which preflight looks at a host.
//
//go:embed probe
var Probe embed.FS

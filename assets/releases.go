package assets

import "embed"

// Releases is the release catalogue, a file for each topic so that a command parses only what it needs.
//
//go:embed releases/*.yml
var Releases embed.FS

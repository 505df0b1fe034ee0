package assets

import _ "embed" // for go:embed

// Demo is the gzipped events.jsonl of an install with the real 3.11 playbooks on the lab.
// docs/runs.md says how to record another.
//
//go:embed demo.jsonl.gz
var Demo string

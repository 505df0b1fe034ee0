package assets

import _ "embed"

// Variables lists what each release's playbooks read; internal/vargen writes it. The first line names
// the releases. The rest are sorted rows of tab-separated fields: name, marks, kind, role, default, replacement.
//
// There is one mark for each release: "." not read, "r" read, "t" read and somewhere tested without
// the bool filter, "x" refused. The kind is "bool" (passed through that filter), "flag" (defaults to
// a boolean), "list", "dict" or empty.
//
//go:embed variables.tsv
var Variables string

package assets

import _ "embed" // for go:embed

// AnsibleConfig is a cluster folder's ansible.cfg.
//
//go:embed folder/ansible.cfg
var AnsibleConfig []byte

// InstallScript is the template of a cluster folder's install.sh.
//
//go:embed folder/install.sh.tmpl
var InstallScript string

package assets

import _ "embed" // for go:embed

// CallbackPlugin is the Ansible plugin that feeds the supervisor.
//
//go:embed callback.py
var CallbackPlugin []byte

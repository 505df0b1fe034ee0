package assets

import "embed"

// Plugins holds, under plugins/, what originate adds to Ansible: the callback that feeds the supervisor,
// the strategy behind --fast, and the package originate_tuning with what makes either run faster.
//
//go:embed plugins/*/*.py
var Plugins embed.FS

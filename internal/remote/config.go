package remote

import (
	"path/filepath"
	"strings"

	"gopkg.in/ini.v1"

	"originate/internal/workspace"
)

// config is a cluster folder's ansible.cfg, whose settings hold where the inventory is silent.
// An inventory on its own has none.
type config struct {
	dir  string
	file *ini.File
}

var likePython = ini.LoadOptions{InsensitiveKeys: true, IgnoreInlineComment: true, IgnoreContinuation: true, AllowPythonMultilineValues: true}

func configOf(inventoryFile string) config {
	target, _ := workspace.Resolve(inventoryFile)
	if target.Dir == "" {
		return config{}
	}
	// Of a file that does not parse, Ansible itself complains at once.
	file, _ := ini.LoadSources(likePython, filepath.Join(target.Dir, workspace.ConfigFile))
	return config{target.Dir, file}
}

func (c config) text(section, key string) string {
	if c.file == nil {
		return ""
	}
	return c.file.Section(section).Key(key).Value()
}

// withoutSharing drops the options for sharing a connection, which have no part in a login of ours.
func withoutSharing(words []string) (kept []string) {
	for i := 0; i < len(words); i++ {
		if words[i] == "-o" && i+1 < len(words) && strings.HasPrefix(words[i+1], "Control") {
			i++
		} else {
			kept = append(kept, words[i])
		}
	}
	return kept
}

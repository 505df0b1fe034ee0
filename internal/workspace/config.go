package workspace

import (
	"path/filepath"

	"gopkg.in/ini.v1"
)

// Config is a cluster folder's ansible.cfg. The zero Config sets nothing.
type Config struct{ file *ini.File }

var likePython = ini.LoadOptions{InsensitiveKeys: true, IgnoreInlineComment: true, IgnoreContinuation: true, AllowPythonMultilineValues: true}

// Config reads the folder's ansible.cfg. An inventory on its own has none.
func (t Target) Config() Config {
	if t.Dir == "" {
		return Config{}
	}
	// Of a file that does not parse, Ansible itself complains at once.
	file, _ := ini.LoadSources(likePython, filepath.Join(t.Dir, ConfigFile))
	return Config{file}
}

// Text is a setting's value, or empty.
func (c Config) Text(section, key string) string {
	if c.file == nil {
		return ""
	}
	return c.file.Section(section).Key(key).Value()
}

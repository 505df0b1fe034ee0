package inventory

import (
	"os"
	"path/filepath"
	"slices"
)

const (
	groupVarsDir = "group_vars"
	hostVarsDir  = "host_vars"
)

// yamlExtensions is in the order in which Ansible tries them.
var yamlExtensions = []string{"", ".yml", ".yaml", ".json"}

func (b *builder) loadVarsBeside(dir string) error {
	groupVars, err := listVars(filepath.Join(dir, groupVarsDir))
	for i := 0; err == nil && len(groupVars.names) > 0 && i < len(b.Groups); i++ {
		g := b.Groups[i]
		err = groupVars.read(g.Name, b.varsReader(func(v *Var) { b.setGroupVar(g, v) }))
	}
	if err != nil {
		return err
	}
	hostVars, err := listVars(filepath.Join(dir, hostVarsDir))
	for i := 0; err == nil && len(hostVars.names) > 0 && i < len(b.Hosts); i++ {
		h := b.Hosts[i]
		err = hostVars.read(h.Name, b.varsReader(func(v *Var) { b.setHostVar(h, v) }))
	}
	return err
}

// varsFolder is listed once, so that a host without a file costs no system call.
type varsFolder struct {
	dir   string
	names map[string]bool
}

func listVars(dir string) (varsFolder, error) {
	folder := varsFolder{dir, map[string]bool{}}
	if !isDir(dir) {
		return folder, nil
	}
	entries, err := os.ReadDir(dir)
	for _, entry := range entries {
		folder.names[entry.Name()] = true
	}
	return folder, err
}

// read takes only the first of name, name.yml, name.yaml and name.json, as Ansible does.
func (f varsFolder) read(name string, read func(*File)) error {
	for _, extension := range yamlExtensions {
		if f.names[name+extension] {
			return walk(filepath.Join(f.dir, name+extension), isVarsSource, map[string]bool{}, read)
		}
	}
	return nil
}

func isVarsSource(path string) bool {
	extension := filepath.Ext(path)
	return extension == "" || slices.Contains(yamlExtensions, extension) && !isDir(path)
}

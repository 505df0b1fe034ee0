package inventory

import (
	"errors"
	"io/fs"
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

// openVars admits group_vars, host_vars and the extra variables, and returns what reads them in that order.
func (b *builder) openVars() (reads []func(), err error) {
	opener := func(set func(*Var)) func(string) error {
		return func(path string) error {
			file := &File{Name: path, Syntax: YAML, VarsOnly: true}
			err := b.open(file)
			if err == nil {
				reads = append(reads, func() { b.readVarsFile(file, set) })
			}
			return err
		}
	}
	groupVars, err := listVars(filepath.Join(b.beside, groupVarsDir))
	for i := 0; err == nil && !b.stopped && len(groupVars.names) > 0 && i < len(b.Groups); i++ {
		g := b.Groups[i]
		err = groupVars.open(g.Name, opener(func(v *Var) { b.setGroupVar(g, v) }))
	}
	if err != nil {
		return nil, err
	}
	hostVars, err := listVars(filepath.Join(b.beside, hostVarsDir))
	for i := 0; err == nil && !b.stopped && len(hostVars.names) > 0 && i < len(b.Hosts); i++ {
		h := b.Hosts[i]
		err = hostVars.open(h.Name, opener(func(v *Var) { b.setHostVar(h, v) }))
	}
	if err != nil {
		return nil, err
	}
	for _, extra := range b.extraVars {
		err := opener(func(v *Var) { b.extra[v.Name] = v; b.define(v) })(extra)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
	}
	return reads, nil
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

// open takes only the first of name, name.yml, name.yaml and name.json, as Ansible does.
func (f varsFolder) open(name string, open func(path string) error) error {
	for _, extension := range yamlExtensions {
		if f.names[name+extension] {
			return walk(filepath.Join(f.dir, name+extension), isVarsSource, map[string]bool{}, open)
		}
	}
	return nil
}

func isVarsSource(path string) bool {
	extension := filepath.Ext(path)
	return extension == "" || slices.Contains(yamlExtensions, extension) && !isDir(path)
}

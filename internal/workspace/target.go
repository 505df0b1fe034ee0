// Package workspace reads and writes the cluster folder.
package workspace

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"originate/internal/fault"
	"originate/inventory"
)

// The files of a cluster folder.
const (
	InventoryFile    = "inventory.ini"
	SecretsFile      = "secrets.yml"
	ConfigFile       = "ansible.cfg"
	RequirementsFile = "requirements.txt"
	SettingsFile     = "originate.ini"
	PrepareFile      = "prepare.yml"
	ScriptFile       = "install.sh"
)

// Target is an inventory named on the command line, alone or as part of a cluster folder.
type Target struct {
	Inventory string
	// Secrets is the file of extra variables that goes with the inventory, if there is one.
	Secrets string
	// Dir is the cluster folder; it is empty for an inventory on its own.
	Dir string
}

// Load reads the inventory with its secrets laid over it, as a run sees it.
func (t Target) Load(options ...inventory.Option) (*inventory.Inventory, error) {
	return inventory.Load(t.Inventory, append(options, inventory.ExtraVars(t.Secrets))...)
}

// Resolve finds the inventory that a TARGET argument means.
func Resolve(name string) (Target, error) {
	info, err := os.Stat(name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return Target{}, fault.Usage("%s does not exist", name).
			Hint("Name a cluster folder or an inventory file, or make a cluster with 'originate' or 'originate new'.")
	case err != nil:
		return Target{}, fault.Usage("%w", err)
	case info.IsDir() && exists(name, InventoryFile):
		return inFolder(name), nil
	case filepath.Base(name) == InventoryFile && exists(filepath.Dir(name), SettingsFile):
		return inFolder(filepath.Dir(name)), nil
	case info.IsDir():
		return Target{}, fault.Usage("%s is not a cluster folder: it has no %s", name, InventoryFile).
			Hint("Name the inventory file itself, or make a cluster with 'originate' or 'originate new'.")
	}
	return Target{Inventory: name}, nil
}

func inFolder(dir string) Target {
	target := Target{Dir: dir, Inventory: filepath.Join(dir, InventoryFile)}
	if exists(dir, SecretsFile) {
		target.Secrets = filepath.Join(dir, SecretsFile)
	}
	return target
}

func exists(dir, name string) bool {
	_, err := os.Stat(filepath.Join(dir, name))
	return err == nil
}

package export

import (
	"io"
	"os"
	"path/filepath"
	"strings"

	"originate/internal/fault"
	"originate/internal/workspace"
	"originate/inventory"
)

// Write saves an export privately, since it may hold passwords, and never over a file of its source.
func Write(path string, content []byte, source *inventory.Inventory) error {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			return fault.Usage("cannot write %s: %w", path, err).Hint("Choose a place that you can write to.")
		}
	case info.IsDir():
		return fault.Usage("%s is a folder", path).Hint("Give -o the name of a file.")
	case !info.Mode().IsRegular(): // a pipe or terminal
		return os.WriteFile(path, content, 0o600)
	}
	for _, file := range source.Files {
		if original, err := os.Stat(file.Name); err == nil && os.SameFile(original, info) {
			return fault.Usage("%s is what is being exported", path).Hint("Give -o another path.")
		}
	}
	return workspace.Replace(path, content, 0o600)
}

// Print writes a Vagrantfile that stands alone: it carries the inventory, and writes it on first use.
func (l *Lab) Print(out io.Writer) error {
	content, err := l.vagrantfile(true)
	if err == nil {
		_, err = out.Write(content)
	}
	return err
}

// Write saves the Vagrantfile at path, or in it if it is a folder, and the cluster folder beside it.
func (l *Lab) Write(path string, source *inventory.Inventory) (dir string, err error) {
	if info, err := os.Stat(path); err == nil && info.IsDir() || strings.HasSuffix(path, string(filepath.Separator)) {
		path = filepath.Join(path, "Vagrantfile")
	}
	content, err := l.vagrantfile(false)
	if err != nil {
		return "", err
	}
	dir = filepath.Dir(path)
	if err := Write(filepath.Join(dir, LabFolder, workspace.InventoryFile), l.Inventory, source); err != nil {
		return "", err
	}
	return dir, Write(path, content, source)
}

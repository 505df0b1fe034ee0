package editor

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/aymanbagabas/go-udiff"

	"originate/internal/fault"
	"originate/internal/text"
	"originate/internal/workspace"
	"originate/inventory"
	"originate/inventory/cluster"
	"originate/inventory/secret"
)

// readFiles returns what a target holds now. A file that is not there is nil.
func readFiles(target workspace.Target) (files cluster.Files, err error) {
	if files.Inventory, err = readIfPresent(target.Inventory); err == nil && target.Dir != "" {
		files.Secrets, err = readIfPresent(filepath.Join(target.Dir, workspace.SecretsFile))
	}
	return files, err
}

func readIfPresent(path string) ([]byte, error) {
	content, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fault.Usage("%w", err).Hint("Choose a place that you can read and write.")
	}
	return content, nil
}

func equal(a, b cluster.Files) bool {
	return bytes.Equal(a.Inventory, b.Inventory) && bytes.Equal(a.Secrets, b.Secrets)
}

func diff(name string, before, after cluster.Files) string {
	if before.Inventory == nil {
		return ""
	}
	changes := udiff.Unified(name, name, withoutSecrets(before.Inventory), withoutSecrets(after.Inventory))
	if changes == "" && !bytes.Equal(before.Inventory, after.Inventory) {
		changes = " A password changes; it is not shown.\n"
	}
	if !bytes.Equal(before.Secrets, after.Secrets) {
		changes += " " + workspace.SecretsFile + " changes; it is not shown.\n"
	}
	return text.Block(changes)
}

func withoutSecrets(content []byte) string {
	inv := inventory.Parse(workspace.InventoryFile, content)
	return secret.Source(inv, inv.Files[0])
}

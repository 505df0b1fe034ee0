package workspace

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/google/renameio/v2"

	"originate/internal/fault"
	"originate/pinning"
)

// ErrOccupied is in the chain of Save's refusal to write into a folder that is in use.
var ErrOccupied = errors.New("already exists and is not empty")

// Occupied reports whether saving to dir would put a cluster where something already is.
func Occupied(dir string) bool {
	entries, err := os.ReadDir(dir)
	return len(entries) > 0 || err != nil && !errors.Is(err, fs.ErrNotExist)
}

// Save writes a cluster folder. It replaces files only if overwrite is set, and then keeps
// the previous inventory and secrets beside them as NAME.bak.
func Save(dir string, c Contents, overwrite bool) error {
	if info, err := os.Stat(dir); err == nil && !info.IsDir() {
		return fault.Usage("%s is a file, and a cluster needs a folder", dir).Hint("Choose another name.")
	}
	if !overwrite && Occupied(dir) {
		return fault.Usage("%s %w", dir, ErrOccupied).
			Hint("Choose another name, or change that cluster with 'originate %s'.", dir)
	}
	folder := &Folder{Target: Target{Dir: dir}}
	var err error
	if err = os.MkdirAll(dir, 0o755); err != nil {
		return fault.Usage("cannot make the cluster folder: %w", err).Hint("Choose a place that you can write to.")
	}
	if folder.Settings, err = readSettings(folder.Path(SettingsFile)); err != nil {
		return err
	}
	for _, file := range c.files() {
		if err := Replace(folder.Path(file.Name), file.Content, file.Mode); err != nil {
			return err
		}
	}
	if secrets := folder.Path(SecretsFile); len(c.Secrets) == 0 && exists(dir, SecretsFile) {
		if err := os.Rename(secrets, secrets+backupSuffix); err != nil {
			return err
		}
	}
	return folder.Complete(c.Release)
}

// Complete writes the files that are missing, and brings the others in line with the
// inventory's release. Edits to them stay, unless the release changes what they must say.
func (f *Folder) Complete(release *pinning.Release) error {
	return f.update(f.Settings.follow(release), release)
}

// SetPlaybooks records where the playbooks come from, so that later commands use the same.
func (f *Folder) SetPlaybooks(source string, release *pinning.Release) error {
	settings := f.Settings.follow(release)
	settings.Playbooks = source
	return f.update(settings, release)
}

func (f *Folder) update(settings Settings, release *pinning.Release) error {
	files, err := generated(settings, release)
	if err != nil {
		return err
	}
	var before []File
	if old, err := pinning.Lookup(f.Settings.Release); err == nil {
		before, _ = generated(f.Settings, old)
	}
	for _, file := range files {
		current, err := os.ReadFile(f.Path(file.Name))
		switch {
		case err != nil || holds(before, file.Name, current) && !bytes.Equal(current, file.Content):
			err = writeAtomically(f.Path(file.Name), file.Content, file.Mode)
		case holds(before, file.Name, file.Content), before == nil && file.Name != SettingsFile:
			// What is there is up to date, or the user's own.
		default:
			err = Replace(f.Path(file.Name), file.Content, file.Mode)
		}
		if err != nil {
			return err
		}
	}
	f.Settings = settings
	return nil
}

func holds(files []File, name string, content []byte) bool {
	return slices.ContainsFunc(files, func(f File) bool { return f.Name == name && bytes.Equal(f.Content, content) })
}

const backupSuffix = ".bak"

// Replace writes a file atomically, and keeps what it held before as NAME.bak.
// A file that exists keeps its permissions, and a link stays a link.
func Replace(path string, content []byte, mode fs.FileMode) error {
	previous, err := os.ReadFile(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return err
	case bytes.Equal(previous, content):
		return nil
	default:
		if err := writeAtomically(path+backupSuffix, previous, 0o600); err != nil {
			return err
		}
		if path, err = filepath.EvalSymlinks(path); err != nil {
			return err
		}
	}
	return writeAtomically(path, content, mode)
}

func writeAtomically(path string, content []byte, mode fs.FileMode) error {
	if err := renameio.WriteFile(path, content, mode, renameio.WithTempDir(filepath.Dir(path))); err != nil {
		return fault.Failed("cannot write %s: %w", path, err).Hint("Check that the folder is writable and the disk is not full.")
	}
	return nil
}

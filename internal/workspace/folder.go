package workspace

import (
	"errors"
	"io/fs"
	"path/filepath"

	"gopkg.in/ini.v1"

	"originate/internal/fault"
)

// Format is the version of the cluster folder that this build writes.
const Format = 1

// Folder is a cluster folder.
type Folder struct {
	Target
	Settings Settings
}

// Settings is originate.ini: what an inventory cannot hold.
type Settings struct {
	Format int `ini:"format" comment:"The layout of this folder. Do not change it."`
	// Release is empty in a folder that holds only an inventory so far.
	Release   string `ini:"release" comment:"The release that this file, requirements.txt and install.sh were written for. Change it in inventory.ini; they follow."`
	Playbooks string `ini:"playbooks" comment:"Where openshift-ansible comes from: a folder or a git URL. Empty means upstream."`
	Commit    string `ini:"commit" comment:"The commit of openshift-ansible to run."`
}

// Open opens the cluster folder that a DIR argument means.
// A folder with nothing but an inventory.ini is one; Complete adds the rest.
func Open(dir string) (*Folder, error) {
	target, err := Resolve(dir)
	if err != nil {
		return nil, err
	}
	if target.Dir == "" {
		return nil, fault.Usage("%s is a file, not a cluster folder", dir).
			Hint("Copy it into a folder of its own as %s and name that folder, or open it with 'originate %s'.", InventoryFile, dir)
	}
	folder := &Folder{Target: target}
	folder.Settings, err = readSettings(folder.Path(SettingsFile))
	return folder, err
}

// Path locates one of the folder's files.
func (f *Folder) Path(name string) string { return filepath.Join(f.Dir, name) }

// A path or URL may hold # or ; and end in a backslash.
var literalValues = ini.LoadOptions{InsensitiveKeys: true, IgnoreInlineComment: true, IgnoreContinuation: true}

func readSettings(path string) (Settings, error) {
	settings := Settings{Format: Format}
	file, err := ini.LoadSources(literalValues, path)
	if errors.Is(err, fs.ErrNotExist) {
		return settings, nil
	}
	if err == nil {
		err = file.Section("").StrictMapTo(&settings)
		// Mapping would expand %(name)s.
		settings.Playbooks = file.Section("").Key("playbooks").Value()
	}
	if err != nil {
		return settings, fault.Usage("cannot read %s: %w", path, err).Hint("Mend the file, or delete it to have it written again.")
	}
	if settings.Format > Format {
		return settings, fault.Usage("%s has format %d, and this originate reads up to %d", path, settings.Format, Format).
			Hint("Upgrade originate.")
	}
	return settings, nil
}

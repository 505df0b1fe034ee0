package editor

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"

	"originate/internal/export"
	"originate/internal/fault"
	"originate/internal/workspace"
	"originate/inventory/cluster"
)

// AboutFolder explains the question of where to save.
const AboutFolder = "The cluster folder holds the inventory, the settings for Ansible and the record of each run. An install needs one."

// Write is a save or an export that is ready to be made.
type Write struct {
	Path string
	// Replaces says what would be lost. Unless it is empty, the user must agree first.
	Replaces string
	// Expected is set where the write only brings the opened file up to date with the answers.
	Expected bool
	// Diff shows the change to the inventory, without secrets.
	Diff string
	// Commit writes. It refuses if the files are no longer those that Diff was made from.
	Commit func() error
}

// Question asks for the user's agreement.
func (w *Write) Question() string {
	if w.Expected {
		return "Save these changes?"
	}
	return "Replace what is there?"
}

// InPlace reports whether place is the inventory file that was opened, outside any cluster folder.
func (e *Editor) InPlace(place string) bool { return e.source.Dir == "" && place == e.source.Inventory }

// PlaceKind says whether a place is a file or a folder.
func (e *Editor) PlaceKind(place string) string {
	if e.InPlace(place) {
		return "File"
	}
	return "Folder"
}

// Save prepares the writing of a reviewed inventory to a place.
func (e *Editor) Save(r *Review, place string) (*Write, error) {
	if r.Err != nil {
		return nil, r.Err
	}
	target, err := e.targetAt(place)
	if err != nil {
		return nil, err
	}
	files, own := r.files, isSameFile(target.Inventory, e.source.Inventory)
	if target.Dir == "" && len(files.Secrets) > 0 {
		return nil, fault.Usage("a secret that you entered belongs in %s, which only a cluster folder has", workspace.SecretsFile).
			Hint("Name a folder to save to.")
	}
	if !own && len(r.inv.Files) > 1 {
		// Elsewhere the inventory would lose the group_vars and host_vars beside it.
		if files.Inventory, err = export.INI(r.inv); err != nil {
			return nil, err
		}
	}
	found, err := readFiles(target)
	if err != nil {
		return nil, err
	}
	w := &Write{Path: placeOf(target), Diff: diff(target.Inventory, found, files)}
	switch {
	case own && !equal(found, e.read):
		w.Replaces = w.Path + " has changed since the wizard opened it. Saving undoes that change; the present file is kept as .bak."
	case own && !equal(found, files):
		w.Replaces, w.Expected = target.Inventory+" changes as shown. The present file is kept as .bak.", true
	case !own && workspace.Occupied(target.Dir):
		w.Replaces = "The folder " + w.Path + " already exists and is not empty. An inventory in it is replaced, and kept as .bak."
	}
	w.Commit = func() error {
		if now, err := readFiles(target); err != nil || !equal(now, found) {
			return fault.Failed("%s changed just now, so nothing was written", w.Path).Hint("Save again to see the difference.")
		}
		if err := write(target, files, r, own || w.Replaces != ""); err != nil {
			return err
		}
		e.drafts.close()
		return nil
	}
	return w, nil
}

func (e *Editor) targetAt(place string) (workspace.Target, error) {
	if e.source.Inventory != "" && e.InPlace(place) {
		return e.source, nil
	}
	dir, err := Path(place)
	if info, statErr := os.Stat(dir); statErr == nil && !info.IsDir() {
		err = fault.Usage("%s is a file", dir).Hint("Name a folder for the cluster.")
	}
	return workspace.Target{Dir: dir, Inventory: filepath.Join(dir, workspace.InventoryFile)}, err
}

func write(target workspace.Target, files cluster.Files, r *Review, overwrite bool) error {
	if target.Dir != "" {
		contents := workspace.Contents{Inventory: files.Inventory, Secrets: files.Secrets, Release: r.report.Cluster.Release}
		return workspace.Save(target.Dir, contents, overwrite)
	}
	return workspace.Replace(target.Inventory, files.Inventory, 0o600)
}

// Path reads a typed path as a shell would.
func Path(typed string) (string, error) {
	path := strings.TrimSpace(typed)
	if path == "" {
		return "", fault.Usage("the name is empty").Hint("Type a path, such as mycluster or ~/clusters/lab.")
	}
	if path == "~" || strings.HasPrefix(path, "~/") {
		home, err := os.UserHomeDir()
		return filepath.Join(home, path[1:]), err
	}
	return path, nil
}

func placeOf(target workspace.Target) string { return cmp.Or(target.Dir, target.Inventory) }

func isSameFile(a, b string) bool {
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	return a == b || errA == nil && errB == nil && os.SameFile(first, second)
}

package export

import (
	"archive/tar"
	"bytes"
	"cmp"
	"compress/gzip"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"time"

	"originate/internal/fault"
	"originate/internal/workspace"
	"originate/inventory"
	"originate/inventory/secret"
	"originate/pinning"
)

// Bundle returns a tar.gz of a cluster folder, whose install.sh works without originate. From a
// folder it takes the files as the user has edited them, but no runs, and secrets.yml only if target names it.
func Bundle(target workspace.Target, inv *inventory.Inventory, release *pinning.Release) ([]byte, error) {
	files, err := inventoryFiles(inv)
	if err != nil {
		return nil, err
	}
	generated, err := folderFiles(target, files[0], release)
	if err != nil {
		return nil, err
	}
	name := "cluster"
	if dir, err := filepath.Abs(target.Dir); err == nil && target.Dir != "" && dir != filepath.Dir(dir) {
		name = filepath.Base(dir)
	}
	return archive(name, append(generated, files[1:]...))
}

// inventoryFiles returns inventory.ini and then group_vars and host_vars as they are, encrypted ones too.
func inventoryFiles(inv *inventory.Inventory) ([]workspace.File, error) {
	if sources := slices.DeleteFunc(slices.Clone(inv.Files), func(f *inventory.File) bool { return f.VarsOnly }); len(sources) != 1 || sources[0].Name != inv.Path {
		text, err := INI(inv)
		return []workspace.File{{Name: workspace.InventoryFile, Mode: 0o600, Content: text}}, err
	}
	text, err := INI(inventory.Parse(inv.Path, []byte(inv.Files[0].Text), inventory.Verbatim()))
	if err != nil {
		return nil, fault.Failed("%w", err).Hint("A bundle's inventory is a static INI file. Move what that cannot hold to group_vars or host_vars.")
	}
	files := []workspace.File{{Name: workspace.InventoryFile, Mode: 0o600, Content: text}}
	for _, file := range inv.Files[1:] {
		name, err := filepath.Rel(filepath.Dir(inv.Path), file.Name)
		if err != nil {
			return nil, err
		}
		files = append(files, workspace.File{Name: name, Mode: 0o600, Content: []byte(file.Text)})
	}
	return files, nil
}

// folderFiles completes a copy of the folder, so that exporting changes nothing in the original.
func folderFiles(target workspace.Target, hosts workspace.File, release *pinning.Release) ([]workspace.File, error) {
	files, err := workspace.Files(workspace.Contents{Inventory: hosts.Content, Release: release})
	if err != nil || target.Dir == "" {
		return files, err
	}
	scratch, err := os.MkdirTemp("", "originate-bundle-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)
	for _, file := range files {
		content, err := os.ReadFile(filepath.Join(target.Dir, file.Name))
		if err == nil {
			err = os.WriteFile(filepath.Join(scratch, file.Name), content, 0o600)
		}
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
	}
	folder, err := workspace.Open(scratch)
	if err != nil {
		return nil, err
	}
	if err := folder.SetPlaybooks(portable(folder.Settings.Playbooks), release); err != nil {
		return nil, err
	}
	for i, file := range files {
		if file.Name != hosts.Name {
			if files[i].Content, err = os.ReadFile(folder.Path(file.Name)); err != nil {
				return nil, err
			}
		}
	}
	if target.Secrets == "" {
		return files, nil
	}
	secrets, err := os.ReadFile(target.Secrets)
	return append(files, workspace.File{Name: workspace.SecretsFile, Mode: 0o600, Content: secrets}), err
}

// portable drops a source of playbooks that holds a password. install.sh then takes the same commit from upstream.
func portable(source string) string {
	if secret.Redact(source) != source {
		return ""
	}
	return source
}

func archive(folder string, files []workspace.File) ([]byte, error) {
	var out bytes.Buffer
	zipped := gzip.NewWriter(&out)
	w := tar.NewWriter(zipped)
	now := time.Now().Truncate(time.Second)
	for _, file := range files {
		header := &tar.Header{Name: path.Join(folder, filepath.ToSlash(file.Name)), Mode: int64(file.Mode), Size: int64(len(file.Content)), ModTime: now}
		if err := w.WriteHeader(header); err != nil {
			return nil, err
		}
		if _, err := w.Write(file.Content); err != nil {
			return nil, err
		}
	}
	err := cmp.Or(w.Close(), zipped.Close())
	return out.Bytes(), err
}

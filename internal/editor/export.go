package editor

import (
	"os"
	"path/filepath"

	"originate/internal/export"
	"originate/internal/workspace"
)

// Format is a form in which the inventory can leave the wizard.
type Format struct {
	Label, Hint string
	// Suffix completes the suggested file name.
	Suffix string

	write func(e *Editor, r *Review, path string) error
}

// Formats lists what Export can write.
func Formats() []Format {
	return []Format{
		{"INI", "one inventory file, for your own ansible-playbook", ".ini", file(func(_ *Editor, r *Review) ([]byte, error) { return export.INI(r.inv) })},
		{"YAML", "the same, as YAML", ".yml", file(func(_ *Editor, r *Review) ([]byte, error) { return export.YAML(r.inv) })},
		{"Bundle", "a tar.gz that installs without originate", ".tar.gz", file(bundle)},
		{"Vagrant lab", "a Vagrantfile with a machine for each host", "-lab/Vagrantfile", writeLab},
	}
}

func file(encode func(*Editor, *Review) ([]byte, error)) func(*Editor, *Review, string) error {
	return func(e *Editor, r *Review, path string) error {
		content, err := encode(e, r)
		if err != nil {
			return err
		}
		return export.Write(path, content, r.inv)
	}
}

func bundle(e *Editor, r *Review) ([]byte, error) {
	return export.Bundle(workspace.Target{Dir: e.source.Dir}, r.inv, r.report.Cluster.Release)
}

func writeLab(_ *Editor, r *Review, path string) error {
	lab, err := export.NewLab(r.report.Cluster)
	if err == nil {
		_, err = lab.Write(path, r.inv)
	}
	return err
}

// Suggest names a file for an export of the cluster that is saved at place.
func (f Format) Suggest(place string) string {
	name := filepath.Base(place)
	return name[:len(name)-len(filepath.Ext(name))] + "-export" + f.Suffix
}

// Export prepares the writing of a reviewed inventory in another form. Secrets are left out.
func (e *Editor) Export(r *Review, format Format, typed string) (*Write, error) {
	if r.Err != nil {
		return nil, r.Err
	}
	path, err := Path(typed)
	if err != nil {
		return nil, err
	}
	w := &Write{Path: path, Commit: func() error { return format.write(e, r, path) }}
	if _, err := os.Lstat(path); err == nil {
		w.Replaces = path + " already exists. What is replaced is kept as .bak."
	}
	return w, nil
}

// Exported words the success of an export.
func (r *Review) Exported(path string) string {
	if len(r.files.Secrets) > 0 {
		return "Exported to " + path + ", without the secrets that the install needs; Save keeps those."
	}
	return "Exported to " + path + "."
}

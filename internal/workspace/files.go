package workspace

import (
	"bytes"
	"io/fs"
	"strings"
	"text/template"

	"gopkg.in/ini.v1"

	"originate/assets"
	"originate/pinning"
)

// Contents is what differs between clusters; the other files follow from it.
type Contents struct {
	Inventory []byte
	// Secrets is the whole of secrets.yml, and empty if the cluster has none.
	Secrets []byte
	Release *pinning.Release
}

// File is one file of a cluster folder.
type File struct {
	Name    string
	Mode    fs.FileMode
	Content []byte
}

// Files returns a new cluster folder, without writing it.
func Files(c Contents) ([]File, error) {
	files, err := generated(Settings{}.follow(c.Release), c.Release)
	return append(c.files(), files...), err
}

// The inventory holds password hashes, so it is as private as the secrets.
func (c Contents) files() []File {
	files := []File{{InventoryFile, 0o600, c.Inventory}}
	if len(c.Secrets) > 0 {
		files = append(files, File{SecretsFile, 0o600, c.Secrets})
	}
	return files
}

// follow returns the settings for a release. A commit of the user's lasts as long as its release.
func (s Settings) follow(release *pinning.Release) Settings {
	if s.Commit == "" || s.Release != "" && s.Release != release.Name {
		s.Commit = release.Playbooks.Commit
	}
	s.Format, s.Release = Format, release.Name
	return s
}

// generated returns the files that follow from the settings, originate.ini last.
func generated(s Settings, release *pinning.Release) ([]File, error) {
	script, err := installScript(release)
	if err != nil {
		return nil, err
	}
	settings, err := s.encode()
	return []File{
		{ConfigFile, 0o644, assets.AnsibleConfig},
		{RequirementsFile, 0o644, []byte(release.Pin().Requirements())},
		{PrepareFile, 0o644, assets.PreparePlaybook},
		{ScriptFile, 0o755, script},
		{SettingsFile, 0o644, settings},
	}, err
}

func (s Settings) encode() ([]byte, error) {
	file := ini.Empty(literalValues)
	if err := file.Section("").ReflectFrom(&s); err != nil {
		return nil, err
	}
	var out bytes.Buffer
	_, err := file.WriteTo(&out)
	return out.Bytes(), err
}

func installScript(release *pinning.Release) ([]byte, error) {
	script, err := template.New(ScriptFile).Funcs(template.FuncMap{"join": strings.Join}).Parse(assets.InstallScript)
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	err = script.Execute(&out, release)
	return out.Bytes(), err
}

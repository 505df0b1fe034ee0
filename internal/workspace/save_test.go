package workspace

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"originate/pinning"
)

func release(t *testing.T, name string) *pinning.Release {
	t.Helper()
	r, err := pinning.Lookup(name)
	must(t, err)
	return r
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func read(t *testing.T, dir, name string) string {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(dir, name))
	must(t, err)
	return string(content)
}

func saved(t *testing.T) *Folder {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "it's 100% a lab")
	must(t, Save(dir, Contents{[]byte("first\n"), []byte("a: b\n"), release(t, "3.11")}, false))
	folder, err := Open(dir)
	must(t, err)
	return folder
}

func TestSaveKeepsHashesAndSecretsPrivate(t *testing.T) {
	folder := saved(t)
	for _, name := range []string{InventoryFile, SecretsFile} {
		info, err := os.Stat(folder.Path(name))
		must(t, err)
		if info.Mode().Perm() != 0o600 {
			t.Errorf("%s has mode %v", name, info.Mode())
		}
	}
}

func TestSaveOverwritesOnlyWhenAskedAndLosesNothing(t *testing.T) {
	dir := saved(t).Dir
	second := Contents{Inventory: []byte("second\n"), Release: release(t, "3.11")}
	if err := Save(dir, second, false); !errors.Is(err, ErrOccupied) || read(t, dir, InventoryFile) != "first\n" {
		t.Fatalf("unasked: error %v, inventory %q", err, read(t, dir, InventoryFile))
	}
	must(t, Save(dir, second, true))
	for name, want := range map[string]string{"inventory.ini": "second\n", "inventory.ini.bak": "first\n", "secrets.yml.bak": "a: b\n"} {
		if got := read(t, dir, name); got != want {
			t.Errorf("%s holds %q, want %q", name, got, want)
		}
	}
	if exists(dir, SecretsFile) {
		t.Error("the old secrets still apply")
	}
}

func TestCompleteFollowsTheReleaseAndKeepsEdits(t *testing.T) {
	folder := saved(t)
	for _, name := range []string{ConfigFile, RequirementsFile} {
		must(t, os.WriteFile(folder.Path(name), []byte("# mine\n"), 0o644))
	}
	must(t, folder.Complete(release(t, "3.11")))
	if read(t, folder.Dir, RequirementsFile) != "# mine\n" {
		t.Error("an edit was replaced though the release is the same")
	}

	older := release(t, "3.7")
	must(t, folder.Complete(older))
	for name, want := range map[string]string{
		ConfigFile: "# mine", RequirementsFile: older.Ansible, RequirementsFile + ".bak": "# mine",
		ScriptFile: older.Entry.Deploy, SettingsFile: older.Playbooks.Commit,
	} {
		if got := read(t, folder.Dir, name); !strings.Contains(got, want) {
			t.Errorf("%s lacks %q:\n%s", name, want, got)
		}
	}
	if exists(folder.Dir, ScriptFile+".bak") {
		t.Error("a file that nobody edited was backed up")
	}
}

func TestPlaybookSourceReadsBack(t *testing.T) {
	folder := saved(t)
	for _, source := range []string{"/srv/my playbooks #2; final", `/srv/it's "this" one`, "/srv/%(commit)s\\", "ssh://git@git.example.test/a.git"} {
		must(t, folder.SetPlaybooks(source, release(t, "3.11")))
		reopened, err := Open(folder.Dir)
		must(t, err)
		if reopened.Settings != folder.Settings {
			t.Errorf("wrote %+v, read %+v", folder.Settings, reopened.Settings)
		}
	}
}

func TestNewerFormatIsRefused(t *testing.T) {
	folder := saved(t)
	must(t, os.WriteFile(folder.Path(SettingsFile), []byte("Format = 2\r\n"), 0o644))
	if _, err := Open(folder.Dir); err == nil || !strings.Contains(err.Error(), "format 2") {
		t.Errorf("error = %v", err)
	}
}

func TestSaveOntoAFileIsRefused(t *testing.T) {
	err := Save(saved(t).Inventory, Contents{Inventory: []byte("second\n"), Release: release(t, "3.11")}, true)
	if err == nil || !strings.Contains(err.Error(), "is a file") {
		t.Errorf("error = %v", err)
	}
}

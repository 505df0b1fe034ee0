// Package inventorytest lets real Ansible judge inventories, and makes random ones for it to judge.
package inventorytest

import (
	_ "embed" // for go:embed
	"encoding/json"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"originate/pinning/toolchain/toolchaintest"
)

// Reference is the Ansible that package inventory follows where versions differ. It runs on Python 2.7,
// whose dictionaries have no order, so YAML is judged by Newest.
const (
	Reference = "2.7.10"
	Newest    = "2.9.13"
)

//go:embed list.py
var listScript string

// List returns what `ansible-inventory --list` prints for each path, or nil where it refuses the inventory.
func List(t testing.TB, version string, paths ...string) []json.RawMessage {
	t.Helper()
	env := toolchaintest.Ansible(t, version)
	cmd := exec.Command(env.Interpreter, append([]string{"-c", listScript, toolchaintest.Program(t, version, "ansible-inventory")}, paths...)...)
	cmd.Dir = t.TempDir()
	cmd.Env = append(env.Environ(), "HOME="+cmd.Dir, "LC_ALL=C.UTF-8", "ANSIBLE_INVENTORY_UNPARSED_FAILED=true", "ANSIBLE_INVENTORY_ENABLED=yaml,ini")
	out, err := cmd.CombinedOutput()
	var listings []*json.RawMessage
	if err != nil || json.Unmarshal(out, &listings) != nil {
		t.Fatalf("running ansible-inventory: %v\n%s", err, out)
	}
	printed := make([]json.RawMessage, len(listings))
	for i, listing := range listings {
		if listing != nil {
			printed[i] = *listing
		}
	}
	return printed
}

// Decode makes a listing comparable. Ansible 2.9 leaves out the empty groups and hosts that 2.7 prints.
func Decode(t testing.TB, version string, text []byte) (decoded map[string]map[string]any) {
	t.Helper()
	if err := json.Unmarshal(text, &decoded); err != nil {
		t.Fatalf("%v in\n%s", err, text)
	}
	if version == Newest {
		maps.DeleteFunc(decoded, func(_ string, group map[string]any) bool { return len(group) == 0 })
		maps.DeleteFunc(decoded["_meta"]["hostvars"].(map[string]any), func(_ string, vars any) bool { return len(vars.(map[string]any)) == 0 })
	}
	return decoded
}

// Files maps paths to their text.
type Files map[string]string

// Write puts the files in a new folder, and returns the path of the one called main.
func (files Files) Write(t testing.TB, main string) string {
	t.Helper()
	dir := t.TempDir()
	for name, text := range files {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return filepath.Join(dir, main)
}

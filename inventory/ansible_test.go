package inventory_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"originate/internal/export"
	"originate/internal/testenv"
	"originate/inventory"
	"originate/inventory/inventorytest"
)

func listing(t *testing.T, path string) (inv *inventory.Inventory, printed []byte) {
	t.Helper()
	inv, err := inventory.Load(path, inventory.Verbatim())
	if err != nil {
		t.Fatal(err)
	}
	var out bytes.Buffer
	if err := export.List(&out, inv); err != nil {
		t.Fatal(err)
	}
	return inv, out.Bytes()
}

// agreeWithAnsible returns how many of the inventories Ansible accepts.
func agreeWithAnsible(t *testing.T, version string, paths []string) (accepted int) {
	t.Helper()
	for i, want := range inventorytest.List(t, version, paths...) {
		inv, got := listing(t, paths[i])
		source := inv.Files[0].Text[:min(len(inv.Files[0].Text), 2000)]
		if inv.Refused() != (want == nil) {
			t.Errorf("%s: refused = %v, but Ansible's is %v: %+v\n%s", paths[i], inv.Refused(), want == nil, inv.Problems, source)
		} else if want != nil {
			accepted++
			if diff := cmp.Diff(inventorytest.Decode(t, version, want), inventorytest.Decode(t, version, got)); diff != "" {
				t.Errorf("%s (-Ansible +ours):\n%s\n%s", paths[i], diff, source)
			}
		}
	}
	return accepted
}

func TestRandomInventoriesReadAsInAnsible(t *testing.T) {
	r := inventorytest.NewRandom()
	var ini, yaml []string
	for range 25 {
		ini = append(ini, r.INI().Write(t, "hosts"))
		path := r.YAML().Write(t, "hosts.yml")
		if inv, _ := listing(t, path); len(inv.Problems) == 0 || inv.Problems[0].ID != inventory.ProblemVersions {
			yaml = append(yaml, path)
		}
	}
	if accepted := agreeWithAnsible(t, inventorytest.Reference, ini) + agreeWithAnsible(t, inventorytest.Newest, yaml); accepted < 35 {
		t.Errorf("only %d inventories were valid", accepted)
	}
}

func TestRandomLiteralsReadAsInAnsible(t *testing.T) {
	r := inventorytest.NewRandom()
	text := bytes.NewBufferString("h\n[all:vars]\n")
	for i := range 3000 {
		fmt.Fprintf(text, "v%d=%s\n", i, r.Literal(0))
	}
	if agreeWithAnsible(t, inventorytest.Reference, []string{inventorytest.Files{"hosts": text.String()}.Write(t, "hosts")}) != 1 {
		t.Error("the inventory was not valid")
	}
}

func TestMistakesAreRefusedAsInAnsible(t *testing.T) {
	var paths []string
	for _, text := range inventory.AwkwardTexts() {
		paths = append(paths, inventorytest.Files{"hosts.ini": text}.Write(t, "hosts.ini"))
	}
	agreeWithAnsible(t, inventorytest.Reference, paths)
	paths = nil
	for _, text := range inventory.AwkwardYAML() {
		paths = append(paths, inventorytest.Files{"hosts.yml": text}.Write(t, "hosts.yml"))
	}
	agreeWithAnsible(t, inventorytest.Newest, paths)
}

func TestFolderReadsAsInAnsible(t *testing.T) {
	dir := inventorytest.Files{
		"10-hosts": "[web]\nh1\n", "20-more.yml": "db:\n  hosts:\n    h2:\n", "sub/30": "[p:children]\nweb\ndb\n[web:vars]\na=1\n",
		"skipped.ini": "h3\n", ".hidden": "h4\n", "group_vars/p.json": `{"a": 1e3, "b": [true, null]}`,
	}.Write(t, "")
	if agreeWithAnsible(t, inventorytest.Reference, []string{dir}) != 1 {
		t.Error("the folder was not valid")
	}
}

func TestReferenceInventoriesReadAsInAnsible(t *testing.T) {
	var paths []string
	for _, pattern := range []string{"upstream-inventories/3.*/*", "dialect/*.ini", "cases/*/*.ini"} {
		folder, rest, _ := strings.Cut(pattern, "/")
		found, _ := filepath.Glob(filepath.Join(testenv.Shared(t, folder), rest))
		paths = append(paths, found...)
	}
	t.Logf("Ansible accepts %d of %d", agreeWithAnsible(t, inventorytest.Reference, paths), len(paths))
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil || !bytes.Equal(inventory.NewDocument(text).Bytes(), text) {
			t.Errorf("%s is not printed as it was: %v", path, err)
		}
	}
}

package export

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"originate/inventory"
	"originate/inventory/inventorytest"
)

func load(t *testing.T, path string) *inventory.Inventory {
	t.Helper()
	inv, err := inventory.Load(path, inventory.Verbatim())
	if err != nil {
		t.Fatal(err)
	}
	return inv
}

func TestAnsibleReadsAnExportAsItsSource(t *testing.T) {
	r := inventorytest.NewRandom()
	var paths []string // each source, then its two exports
	for len(paths) < 3*12 {
		source := r.INI().Write(t, "hosts")
		inv := load(t, source)
		if inv.Refused() {
			continue
		}
		asINI, err := INI(inv)
		if err != nil {
			t.Fatal(err)
		}
		asYAML, err := YAML(inv)
		if err != nil {
			t.Fatal(err)
		}
		paths = append(paths, source, inventorytest.Files{"out.ini": string(asINI)}.Write(t, "out.ini"), inventorytest.Files{"out.yml": string(asYAML)}.Write(t, "out.yml"))
	}
	listings := inventorytest.List(t, inventorytest.Reference, paths...)
	for i, got := range listings {
		want := listings[i-i%3]
		if diff := cmp.Diff(inventorytest.Decode(t, inventorytest.Reference, want), inventorytest.Decode(t, inventorytest.Reference, got)); diff != "" {
			t.Errorf("(-source +export):\n%s\n%s", diff, load(t, paths[i]).Files[0].Text)
		}
	}
}

// The first master is where the playbooks do most, so the order of hosts matters as well.
func TestAnExportKeepsValuesAndOrder(t *testing.T) {
	summary := func(inv *inventory.Inventory) string {
		var b strings.Builder
		if err := List(&b, inv); err != nil {
			t.Fatal(err)
		}
		for _, h := range inv.Group("masters").Hosts() {
			b.WriteString(h.Name + "\n")
		}
		return b.String()
	}
	r := inventorytest.NewRandom()
	for range 150 {
		for _, inv := range []*inventory.Inventory{load(t, r.INI().Write(t, "hosts")), load(t, r.YAML().Write(t, "hosts.yml"))} {
			for name, convert := range map[string]func(*inventory.Inventory) ([]byte, error){"out.ini": INI, "out.yml": YAML} {
				text, err := convert(inv)
				if diff := cmp.Diff(summary(inv), summary(inventory.Parse(name, text, inventory.Verbatim()))); !inv.Refused() && (err != nil || diff != "") {
					t.Fatalf("%v (-source +export):\n%s\n%s\n%s", err, diff, inv.Files[0].Text, text)
				}
			}
		}
	}
}

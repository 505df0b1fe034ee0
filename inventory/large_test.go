package inventory_test

import (
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"originate/inventory"
	"originate/inventory/inventorytest"
)

// loadLarge also returns the bytes allocated in all, of which far less is held at once.
func loadLarge(t *testing.T, shape inventorytest.Large) (*inventory.Inventory, uint64) {
	path := shape.Write(t)
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	inv, err := inventory.Load(path)
	runtime.ReadMemStats(&after)
	if err != nil {
		t.Fatal(err)
	}
	return inv, after.TotalAlloc - before.TotalAlloc
}

func TestInputPastALimitIsRefused(t *testing.T) {
	const mostAllocated = 700 << 20
	for _, shape := range inventorytest.PastALimit() {
		t.Run(shape.Name, func(t *testing.T) {
			inv, allocated := loadLarge(t, shape)
			if len(inv.Problems) == 0 {
				t.Fatal("no problem")
			}
			if p := inv.Problems[len(inv.Problems)-1]; p.ID != inventory.ProblemLimit || !p.Refused || !strings.Contains(p.Cause, shape.Limit) {
				t.Errorf("%s: %s; want a limit on %s", p.ID, p.Cause, shape.Limit)
			}
			if file := inv.Problems[len(inv.Problems)-1].File; file != nil && !slices.Contains(inv.Files, file) {
				t.Errorf("%s is not among the files", file.Name)
			}
			if shape.Limit != "problems" && len(inv.Hosts)+len(inv.Vars) > 0 {
				t.Errorf("%d hosts and %d variables are left for the rules to work through", len(inv.Hosts), len(inv.Vars))
			}
			if allocated > mostAllocated {
				t.Errorf("allocated %d MB", allocated>>20)
			}
		})
	}
}

func TestAHundredThousandHosts(t *testing.T) {
	for _, shape := range inventorytest.HundredThousandHosts() {
		if shape.Name == "host-vars.ini" {
			continue // writing 100,000 files is left to the benchmark
		}
		t.Run(shape.Name, func(t *testing.T) {
			inv, _ := loadLarge(t, shape)
			if len(inv.Problems) > 0 {
				t.Fatal(inv.Problems[0].Cause)
			}
			last := inv.Group("nodes").Hosts()[99_999]
			if last.Value("labels").Get("rack").Text() != "r99999" || last.Value("openshift_node_group_name").Text() != "node-config-compute" {
				t.Errorf("%s has %v", last.Name, last.Value("labels"))
			}
		})
	}
}

func TestInputWithinTheLimitsIsRead(t *testing.T) {
	for _, shape := range inventorytest.WithinTheLimits() {
		t.Run(shape.Name, func(t *testing.T) {
			if inv, _ := loadLarge(t, shape); len(inv.Problems) > 0 {
				t.Error(inv.Problems[0].Cause)
			} else if len(inv.Hosts) == 0 || len(inv.Hosts[len(inv.Hosts)-1].Vars()) == 0 {
				t.Error("the last host is missing, or has no variables")
			}
		})
	}
}

func TestAHostWithManyVariablesKeepsTheirPrecedence(t *testing.T) {
	text := "[g]\nh" + strings.Repeat(" own=1", 500) + " own=2 secret=host\n[g:vars]\nown=0\ninherited=3\n"
	secrets := inventorytest.Files{"secrets.yml": "secret: extra\n"}.Write(t, "secrets.yml")
	inv, err := inventory.Load(inventorytest.Files{"hosts": text}.Write(t, "hosts"), inventory.ExtraVars(secrets))
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]string{"own": "2", "inherited": "3", "secret": "extra"} {
		if got := inv.Host("h").Value(name).Text(); got != want {
			t.Errorf("%s is %q, want %q", name, got, want)
		}
	}
}

func TestAHostCountsOnceTowardsTheLimit(t *testing.T) {
	// The last range spells x111 twice, as 1 and 11 and as 11 and 1.
	const full = "h[1:249880]\nh[1:1000]\nx[1:11][1:11]\n"
	if inv := inventory.Parse("hosts.ini", []byte(full)); len(inv.Hosts) != inventory.MaxHosts {
		t.Errorf("%d hosts", len(inv.Hosts))
	}
	if inv := inventory.Parse("hosts.ini", []byte(full+"y\n")); len(inv.Problems) != 1 || inv.Problems[0].ID != inventory.ProblemLimit {
		t.Errorf("one more is not refused: %v", inv.Problems)
	}
}

func TestTheFilesBesideALargeYAMLFileAreReadOnce(t *testing.T) {
	path := inventorytest.Files{
		"hosts.yml":            "nodes:\n  hosts:\n    n1:\n#" + strings.Repeat("x", 1<<20),
		"group_vars/all.yml":   "a: all\nb: all\nc: all\n",
		"group_vars/nodes.yml": "b: nodes\n",
		"host_vars/n1.yml":     "c: disk\n",
	}.Write(t, "hosts.yml")
	inv, err := inventory.Load(path, inventory.Revised(map[string]string{filepath.Join(filepath.Dir(path), "host_vars/n1.yml"): "c: revised\n"}))
	if err != nil {
		t.Fatal(err)
	}
	if len(inv.Files) != 4 || len(inv.Vars) != 5 {
		t.Errorf("%d files and %d variables", len(inv.Files), len(inv.Vars))
	}
	for name, want := range map[string]string{"a": "all", "b": "nodes", "c": "revised"} {
		if got := inv.Host("n1").Value(name).Text(); got != want {
			t.Errorf("%s is %q, want %q", name, got, want)
		}
	}
}

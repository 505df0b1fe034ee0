package inventory_test

import (
	"runtime"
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

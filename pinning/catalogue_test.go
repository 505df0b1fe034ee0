package pinning

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func release(t *testing.T, name string) *Release {
	t.Helper()
	r, err := Lookup(name)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestRangesCompareNumbersAndNotText(t *testing.T) {
	for _, c := range []struct {
		set     Range
		version string
		want    bool
	}{
		{">= 3.9", "3.10", true}, {"< 3.9", "3.11", false}, {"= 3.1", "3.10", false}, {">= 3.7, <= 3.9", "3.9", true},
		{"", "anything", true}, {">= 2", "unknown", false}, {"= 2.7.0", "2.7.0rc1", true}, {"< 2.3.2", "2.3.2.0", false},
		{"< 3.11.125", "3.11.1159-1", false}, {">= 2.8", "2.3.2.0", false},
	} {
		if got := c.set.Has(c.version); got != c.want {
			t.Errorf("%q has %q: %v", c.set, c.version, got)
		}
	}
}

func TestAnsibleLimits(t *testing.T) {
	for _, c := range []struct {
		release, ansible, playbooks string
		want                        LimitKind
	}{
		{"3.11", "2.7.0", "", KnownBad}, {"3.10", "2.7.0", "", KnownBad}, {"3.10", "2.7.1", "", ""},
		{"3.10", "2.8.6", "", TooNew}, {"3.11", "2.8.6", "", ""}, {"3.11", "2.10.0", "", TooNew}, {"3.11", "2.14.18", "", TooNew},
		{"3.7", "2.9.13", "", TooNew}, {"3.7", "2.3.1.0", "", TooOld}, {"3.6", "2.3.1.0", "", ""},
		{"3.9", "2.4.2.0", "", TooOld}, {"3.9", "2.4.3.0", "", ""}, {"3.11", "2.4.6", "", TooOld},
		{"3.11", "2.9.13", "3.11.22-1", KnownBad}, {"3.11", "2.6.5", "3.11.22-1", ""}, {"3.10", "2.7.10", "3.10.53-1", KnownBad},
	} {
		if limit, _ := release(t, c.release).Refuses(c.ansible, c.playbooks); limit.Kind != c.want {
			t.Errorf("%+v: got %q", c, limit.Kind)
		}
	}
	for _, r := range Releases() {
		if limit, refused := r.Refuses(r.Ansible, ""); refused {
			t.Errorf("%s refuses its own pin: %s", r.Name, limit.Why)
		}
	}
}

func TestEachPythonGetsOnePinOfEachLibrary(t *testing.T) {
	for _, r := range Releases() {
		for _, python := range r.Pin().Pythons {
			var names []string
			for _, l := range r.Pin().Libraries(python) {
				names = append(names, l.Name)
			}
			slices.Sort(names)
			if len(slices.Compact(slices.Clone(names))) != len(names) || !slices.Contains(names, "cryptography") || !slices.Contains(names, "setuptools") {
				t.Errorf("%s on Python %s: %v", r.Name, python, names)
			}
		}
	}
}

func TestEnabledFollowsDefaultsAndTheCatalog(t *testing.T) {
	byDefault := func(_ string, on bool) bool { return on }
	if diff := cmp.Diff([]Feature{RegistryConsole}, release(t, "3.6").Enabled(byDefault)); diff != "" {
		t.Error(diff)
	}
	noCatalog := func(name string, on bool) bool { return on && name != "openshift_enable_service_catalog" }
	if diff := cmp.Diff([]Feature{RegistryConsole, WebConsole, ClusterConsole, Monitoring}, release(t, "3.11").Enabled(noCatalog)); diff != "" {
		t.Error(diff)
	}
}

func TestExplainNamesTheValuesAndTheTraps(t *testing.T) {
	explained := release(t, "3.7").Versions(Origin).Explain()
	for _, want := range []string{"openshift_pkg_version=-3.7.2", "2.3.2.0", "2.7.0", "3.7.1-1", "byo/config.yml", "image mirror"} {
		if !strings.Contains(explained, want) {
			t.Errorf("no %q in:\n%s", want, explained)
		}
	}
	images := Recommended().Versions(Origin).ExplainImages()
	for _, want := range []string{"origin-deployer:v3.11\n", "origin-deployer:v3.11.0\n", "quay.io/coreos/etcd:v3.2.32\n"} {
		if !strings.Contains(images, want) {
			t.Errorf("no %q in:\n%s", want, images)
		}
	}
}

func BenchmarkLoadReleases(b *testing.B) {
	for b.Loop() {
		embedded[releasesFile]("releases.yml")()
	}
}

package pinning

import (
	"strings"
	"testing"

	"originate/internal/fault"
)

func triple(v Versions) string {
	return strings.Join([]string{string(v.Deployment), v.Series.Value, v.Package.Value, v.Tag.Value}, " ")
}

func TestEverySpellingGivesTheSameValues(t *testing.T) {
	for want, spellings := range map[string][]string{
		"origin v3.11 -3.11.0 v3.11": {
			"3.11", "v3.11", "V3.11.0", "-3.11.0", "-3.11*", "3.11.x", " '3.11'\r\n", "“3.11”", "\u20133.11.0", "OKD 3.11", "okd3.11", "release-3.11",
			"origin-3.11.0-1.el7.git.0.62803d0.x86_64.rpm", "quay.io/openshift/origin-node:v3.11", "registry.example.com:5000/origin-pod:v3.11.0",
			"openshift-ansible-3.11.1159-1", "openshift_release=v3.11", "oc v3.11.0+0cbc58b", "v3.11.0+62803d0-1",
		},
		"origin v3.10 -3.10.0 v3.10":      {"3.10", "v3.10.0", `"3.10"`, "-3.10.0*"},
		"origin v3.9 -3.9.0 v3.9.0":       {"3.9", "v3.9", "origin-node-3.9.0"},
		"origin v3.7 -3.7.2 v3.7.2":       {"3.7", "v3.7.2", "-3.7.2", "-3.7.2-1.el7"},
		"origin v3.7 -3.7.1-2.el7 v3.7.1": {"origin-3.7.1-2.el7", "3.7.1-2"},
		"origin v3.6 -3.6.1 v3.6.1":       {"3.6", "3.6.1-1.0.008f2d5"},
		"origin v3.6 -3.6.0 v3.6.0":       {"v3.6.0"},

		"openshift-enterprise v3.11 -3.11.154 v3.11.154":        {"atomic-openshift-3.11.154-1.git.0.7a097ad.el7", "registry.redhat.io/openshift3/ose-node:v3.11.154"},
		"openshift-enterprise v3.11 -3.11* v3.11":               {"OCP 3.11"},
		"openshift-enterprise v3.9 -3.9.40 v3.9.40-2":           {"openshift3/ose:v3.9.40-2"},
		"openshift-enterprise v3.9  ":                           {"ocp 3.9"},
		"openshift-enterprise v3.6 -3.6.173.0.21 v3.6.173.0.21": {"atomic-openshift-node-3.6.173.0.21"},
	} {
		for _, spelling := range spellings {
			if v, err := Derive(spelling, ""); err != nil || triple(v) != want {
				t.Errorf("%q: got %q, %v; want %q", spelling, triple(v), err, want)
			}
		}
	}
}

func TestRefusalsSayWhyAndWhatToUse(t *testing.T) {
	for _, c := range []struct {
		spelling   string
		deployment Deployment
		cause, use string
	}{
		{"origin-3.7.1-1.el7", "", "v3.10.0-alpha.0", "3.7.2"},
		{"-3.7.1", "", "two builds", "3.7.2"},
		{"v3.7.1", "", "two builds", "3.7.2"},
		{"3.7.0", "", "origin-sdn-ovs", "3.7.2"},
		{"3.8", "", "upgrade", "3.9"},
		{"3.8.46", Enterprise, "upgrade", "3.9"},
		{"3.1", "", "read as a number", "v3.10"},
		{"v1.5.1", "", "not covered", "3.11"},
		{"4.6", "", "openshift-install", "3.11"},
		{"3.12", "", "no OpenShift 3.12", "3.11"},
		{"3.11.154", Origin, "never published", "openshift-enterprise"},
		{"v3.10.0-rc.0", "", "pre-release", "3.10"},
		{"origin-3.11.0", Enterprise, "deployment type", "3.11"},
		{"latest", "", "names no version", "3.11"},
		{"", "", "names no version", "3.11"},
		{"3.11; rm -rf x", "", "names no version", "3.11"},
		{strings.Repeat("3", 1<<20), "", "at most", "3.11"},
	} {
		_, err := Derive(c.spelling, c.deployment)
		if err == nil || !strings.Contains(err.Error(), c.cause) || !strings.Contains(fault.HintOf(err), c.use) {
			t.Errorf("%.30q: got %v / %q", c.spelling, err, fault.HintOf(err))
		}
	}
}

// Whatever Derive accepts must pass the playbooks' own tests, and derive to itself again.
func FuzzDerive(f *testing.F) {
	for _, seed := range []string{"3.7", "v3.7.2", "-3.10*", "origin-3.7.1-2.el7", "ose:v3.9.40-2", "3.6.173.0.21", "v3.11-1", "3.011", "3.11.00"} {
		f.Add(seed, false)
		f.Add(seed, true)
	}
	f.Fuzz(func(t *testing.T, spelling string, enterprise bool) {
		d := Origin
		if enterprise {
			d = Enterprise
		}
		v, err := Derive(spelling, d)
		if err != nil {
			if fault.HintOf(err) == "" {
				t.Errorf("%q: no hint with %v", spelling, err)
			}
			return
		}
		for _, s := range v.Settings() {
			if !v.Release.Format(s.Variable, d).Accepts(s.Value) || !strings.Contains(s.Value, v.Release.Name) || strings.Trim(s.Value, "0123456789.-*vel") != "" {
				t.Errorf("%q gives %s=%s", spelling, s.Variable, s.Value)
			}
		}
		if v.Package.Value == "" {
			return
		}
		if again, err := Derive(v.Package.Value, d); err != nil || again.Package != v.Package {
			t.Errorf("%q gives %s, which gives %s, %v", spelling, v.Package.Value, again.Package.Value, err)
		}
	})
}

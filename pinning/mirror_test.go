package pinning

import (
	"slices"
	"strings"
	"testing"
)

func eachInstall(t *testing.T, test func(*testing.T, Versions)) {
	for _, r := range Releases() {
		for _, d := range []Deployment{Origin, Enterprise} {
			t.Run(r.Name+"/"+string(d), func(t *testing.T) { test(t, r.Versions(d)) })
		}
	}
}

func TestAMirrorLeavesNothingPublic(t *testing.T) {
	mirror := Mirror{Packages: "http://mirror.example.com/centos", Registry: "registry.example.com:5000/okd"}
	eachInstall(t, func(t *testing.T, v Versions) {
		settings := v.Workarounds(allFeatures(), mirror)
		vars := varsOf(v.Settings(), settings)
		for _, image := range (Install{v.Release, v.Deployment, allFeatures(), vars}).Images() {
			if !strings.HasPrefix(image.Reference, mirror.Registry+"/") || strings.Contains(image.Reference, "$") {
				t.Errorf("pulls %s", image.Reference)
			}
		}
		var names []string
		for _, s := range settings {
			if s.Variable == "" || s.Value == "" || s.Why == "" || slices.Contains(names, s.Variable) || strings.Contains(s.Value, ".org") {
				t.Errorf("writes %+v", s)
			}
			names = append(names, s.Variable)
		}
		if got := v.Release.MirrorOf(v.Release.Repositories(mirror).Origin, vars("oreg_url")); got != mirror {
			t.Errorf("reads back as %+v", got)
		}
	})
}

func TestPublicSourcesReadBackAsNoMirror(t *testing.T) {
	eachInstall(t, func(t *testing.T, v Versions) {
		oreg := varsOf(v.Workarounds(nil, Mirror{}))("oreg_url")
		if got := v.Release.MirrorOf(v.Release.Repositories(Mirror{}).Origin, oreg); got != (Mirror{}) {
			t.Errorf("reads back as %+v", got)
		}
	})
}

func TestMirrorsThatWouldNotStayTextAreRefused(t *testing.T) {
	for _, m := range []Mirror{
		{Packages: "mirror.example.com"}, {Packages: "http://x/a'b"}, {Packages: "http://x/{{a}}"}, {Packages: "http://u:p@x/"}, {Packages: "http://x/\n"},
		{Registry: "registry:5000"}, {Registry: "https://r.example.com"}, {Registry: "r.example.com/a b"},
	} {
		if m.Validate() == nil {
			t.Errorf("accepts %+v", m)
		}
	}
	if err := (Mirror{"https://192.0.2.1:8080/centos/7.9.2009/", "192.0.2.1:5000"}).Validate(); err != nil {
		t.Error(err)
	}
}

func TestRPMs(t *testing.T) {
	in := Install{Release: release(t, "3.9"), Deployment: Enterprise}
	if got := strings.Join(in.RPMs(Node), " "); got != "atomic-openshift atomic-openshift-node atomic-openshift-sdn-ovs" {
		t.Error(got)
	}
	if in.Features = []Feature{Containerized}; in.RPMs(Node) != nil {
		t.Error("a containerized host installs RPMs")
	}
}

package preflight_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"originate/internal/lab"
	"originate/inventory"
	"originate/inventory/openshift"
	"originate/pinning"
)

// scene is a lab with an inventory for it: h1 is the master, and the others are nodes.
type scene struct {
	*lab.Lab
	request
	t   testing.TB
	env []string
}

func newScene(t testing.TB, hosts int, release string) *scene {
	t.Helper()
	l := lab.Start(t, hosts)
	s := &scene{Lab: l, t: t, request: request{Inventory: filepath.Join(l.Home, "inventory.ini")}}
	r, err := pinning.Lookup(release)
	if err != nil {
		t.Fatal(err)
	}
	versions := r.Versions(pinning.Origin)
	s.add("[OSEv3:children]", "masters", "etcd", "nodes", "[masters]", "h1.example.test", "[etcd]", "h1.example.test",
		"[nodes]", "h1.example.test openshift_node_group_name=node-config-all-in-one")
	for _, host := range l.Hosts[1:] {
		s.add(host.Name + " openshift_node_group_name=node-config-compute")
	}
	s.set("openshift_deployment_type=origin", "openshift_master_default_subdomain=apps.example.test")
	for _, setting := range append(versions.Settings(), versions.Workarounds(nil, pinning.Mirror{})...) {
		s.add(setting.Variable + "=" + setting.Value)
	}
	return s
}

// add appends lines to the inventory, where a later definition wins.
func (s *scene) add(lines ...string) {
	before, _ := os.ReadFile(s.Inventory)
	s.write(s.Inventory, string(before)+strings.Join(lines, "\n")+"\n")
}

func (s *scene) set(variables ...string) { s.add(append([]string{"[OSEv3:vars]"}, variables...)...) }

func (s *scene) write(path, content string) {
	s.t.Helper()
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		s.t.Fatal(err)
	}
}

// on runs a script inside host number n.
func (s *scene) on(n int, script string) string {
	s.t.Helper()
	return s.Hosts[n-1].Run(s.t, script)
}

// poseProgram replaces a program on host n, for what a namespace cannot change.
func (s *scene) poseProgram(n int, name, body string) {
	s.on(n, fmt.Sprintf("cat >/usr/local/bin/%[1]s <<'END'\n#!/bin/sh\n%[2]s\nEND\nchmod +x /usr/local/bin/%[1]s", name, body))
}

// background starts a server inside host n, or on the control side for 0, and waits for its port.
func (s *scene) background(n, port int, command string) {
	script := fmt.Sprintf(`setsid %s </dev/null >/dev/null 2>&1 &
		for i in $(seq 600); do ss -ltn | grep -q ':%d ' && exit; sleep 0.05; done; exit 1`, command, port)
	if n == 0 {
		s.Run(s.t, script)
	} else {
		s.on(n, script)
	}
}

func (s *scene) look() outcome {
	s.t.Helper()
	encoded, _ := json.Marshal(s.request)
	self, _ := os.Executable()
	cmd := s.Command(self)
	cmd.Env = slices.Concat(cmd.Env, s.env, []string{"PREFLIGHT_REQUEST=" + string(encoded)})
	out, err := cmd.CombinedOutput()
	var o outcome
	if err != nil || json.Unmarshal(out, &o) != nil {
		s.t.Fatalf("preflight: %v\n%s", err, out)
	}
	return o
}

// expect looks at the hosts, and wants exactly these findings, each as "h1 error some-id".
func (s *scene) expect(want ...string) outcome {
	s.t.Helper()
	o := s.look()
	var got []string
	for _, f := range o.Findings {
		got = append(got, fmt.Sprint(strings.TrimSuffix(f.Host, ".example.test"), " ", f.Severity, " ", f.ID))
		if f.Message == "" || f.Why == "" || f.Fix == "" {
			s.t.Errorf("%s lacks its message, why or fix: %+v", f.ID, f)
		}
	}
	if diff := cmp.Diff(slices.Sorted(slices.Values(want)), slices.Sorted(slices.Values(got))); diff != "" {
		s.t.Fatalf("findings (-want +got):\n%s\n%s", diff, o.Findings.Render(0))
	}
	return o
}

// says wants each phrase somewhere in the findings.
func (s *scene) says(o outcome, phrases ...string) {
	s.t.Helper()
	for _, phrase := range phrases {
		if shown := o.Findings.Render(0); !strings.Contains(shown, phrase) {
			s.t.Errorf("no %q in:\n%s", phrase, shown)
		}
	}
}

// scenario is a fault posed in a lab. Its zero fields mean one host and 3.11.
type scenario struct {
	hosts   int
	release string
	pose    func(*scene)
	want    []string
	says    []string
}

func play(t *testing.T, scenarios map[string]scenario) {
	t.Parallel()
	for name, sc := range scenarios {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if sc.release == "" {
				sc.release = "3.11"
			}
			s := newScene(t, max(1, sc.hosts), sc.release)
			sc.pose(s)
			s.says(s.expect(sc.want...), sc.says...)
		})
	}
}

func list(items ...string) []string { return items }

// shell poses a fault with one script on h1.
func shell(script string) func(*scene) { return func(s *scene) { s.on(1, script) } }

// vars poses a fault with lines of [OSEv3:vars].
func vars(lines ...string) func(*scene) { return func(s *scene) { s.set(lines...) } }

func both(poses ...func(*scene)) func(*scene) {
	return func(s *scene) {
		for _, pose := range poses {
			pose(s)
		}
	}
}

func (s *scene) cluster() *openshift.Cluster {
	inv, err := inventory.Load(s.Inventory)
	if err != nil {
		s.t.Fatal(err)
	}
	return openshift.Read(inv, nil)
}

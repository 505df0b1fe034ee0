package install

import (
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"

	"originate/pinning"
)

func TestHealth(t *testing.T) {
	answer := func(healthz, server, kubelet, ready string) string {
		return fmt.Sprintf(`%s
---
oc v3.7.2+282e43f
Server https://m1:8443
%s
---
{"items": [{"metadata": {"name": "m1"}, "status": {"nodeInfo": {"kubeletVersion": %q},
  "conditions": [{"type": "DiskPressure", "status": "False"}, {"type": "Ready", "status": %q}]}}]}`, healthz, server, kubelet, ready)
	}
	release, err := pinning.Lookup("3.7")
	if err != nil {
		t.Fatal(err)
	}
	for name, tc := range map[string]struct {
		out   string
		nodes int
		want  []string
	}{
		"healthy":           {answer("ok", "openshift v3.7.2+282e43f", "v1.7.6+a08f5ee", "True"), 1, nil},
		"no server version": {answer("a warning\nok", "", "v1.7.6", "True"), 1, nil},
		"mislabelled build": {answer("ok", "openshift v3.10.0-alpha.0", "v1.7.6", "True"), 1, []string{wrongVersion.ID}},
		"newer node":        {answer("ok", "", "v1.9.1", "True"), 1, []string{wrongVersion.ID}},
		"not ready":         {answer("ok", "", "v1.7.6", "Unknown"), 1, []string{nodeNotReady.ID}},
		"node missing":      {answer("ok", "", "v1.7.6", "True"), 2, []string{nodeNotReady.ID}},
		"etcd down":         {answer("[-]etcd failed\n[+]ping ok", "", "v1.7.6", "True"), 1, []string{apiUnhealthy.ID}},
		"no oc":             {"sh: oc: not found\n---\nsh: oc: not found\n---\nsh: oc: not found", 1, []string{apiUnhealthy.ID}},
	} {
		h := parseHealth(tc.out)
		var got []string
		for _, f := range append(h.otherVersions(release), h.unready(tc.nodes)...) {
			got = append(got, f.ID)
		}
		if diff := cmp.Diff(tc.want, got); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}

package cluster

import (
	"regexp"
	"strings"
	"testing"

	"originate/internal/fault"
	"originate/inventory/openshift"
)

func labelsOf(files Files, host string) openshift.Labels {
	inv := parse(files)
	return openshift.Read(inv, nil).Node(inv.Host(host)).Labels
}

func wantLabels(t *testing.T, files Files, byHost map[string]string) {
	t.Helper()
	for host, text := range byHost {
		if want, _ := openshift.ParseLabels(text); !labelsOf(files, host).Match(want) {
			t.Errorf("%s has %s, want %s among them:\n%s", host, labelsOf(files, host), text, files.Inventory)
		}
	}
}

func withRelease(t *testing.T, files Files, release string) Files {
	t.Helper()
	return render(t, answer(t, open(t, files), "release", release))
}

func TestOwnLabelsFollowTheirNodes(t *testing.T) {
	files := Files{Inventory: []byte(handWritten + `gpu.example.com openshift_node_labels="{'region': 'primary', 'example.com/GPU': 'K80'}"` + "\n")}
	for _, release := range []string{"3.11", "3.7", "3.10", "3.11", "3.9"} {
		files = withRelease(t, files, release)
		wantLabels(t, files, map[string]string{
			"master.example.com": "zone=a," + open(t, files).Spec.release().Dialect.InfraLabel,
			"node2.example.com":  "region=primary",
			"gpu.example.com":    "region=primary,example.com/GPU=K80",
		})
		if labels := labelsOf(files, "node2.example.com"); labels["zone"] != "" || labels["example.com/GPU"] != "" {
			t.Errorf("%s: node2 has another node's labels: %s", release, labels)
		}
	}
	if strings.Contains(string(files.Inventory), "openshift_node_group") {
		t.Errorf("node groups are left in:\n%s", files.Inventory)
	}
}

func TestOwnLabelsOutlastAChangeOfRole(t *testing.T) {
	d := open(t, withRelease(t, Files{Inventory: []byte(handWritten)}, "3.11"))
	d.Spec.ToggleRole(1, Infra)
	wantLabels(t, render(t, d), map[string]string{"node1.example.com": "region=primary," + openshift.InfraLabel + "=true", "node2.example.com": "region=primary"})
}

func TestInfraLabelStaysOnlyWhereASelectorAsksForIt(t *testing.T) {
	selecting := handWritten + "[OSEv3:vars]\nopenshift_hosted_router_selector='region=infra'\n"
	wantLabels(t, withRelease(t, Files{Inventory: []byte(selecting)}, "3.11"), map[string]string{"master.example.com": "region=infra"})

	ours := render(t, fresh(t, "release", "3.9", "layout", "multi-node", "hosts", "master.example.com node.example.com"))
	if text := withRelease(t, ours, "3.11").Inventory; strings.Contains(string(text), openshift.NodeGroupsVariable) {
		t.Errorf("the stock node groups would do:\n%s", text)
	}
}

func TestWhatCannotBecomeALabelIsNotDropped(t *testing.T) {
	templated := strings.Replace(handWritten, "'zone': 'a'", "'zone': '{{ zone }}'", 1)
	if _, err := answer(t, open(t, Files{Inventory: []byte(templated)}), "release", "3.11").Render(); !strings.Contains(fault.HintOf(err), "without templates") {
		t.Errorf("templated labels gave %v", err)
	}

	const tuned = "openshift_node_groups=[{'name': 'node-config-all-in-one', 'labels': ['node-role.kubernetes.io/master=true'], 'edits': [{'key': 'kubeletArguments.max-pods', 'value': ['40']}]}]"
	files := render(t, fresh(t, "hosts", "192.0.2.10", "set", tuned))
	wantLines(t, withRelease(t, files, "3.9").Inventory, tuned)
}

func TestNodeGroupNamesAreValidAndDistinct(t *testing.T) {
	valid, seen := regexp.MustCompile(`^(-+[a-z0-9]+)*$`), map[string]bool{}
	for _, labels := range []string{"", "a=b", "a=B", "A=B", "a=", "a=b-c", "a-b=c", "a.b=c", "a=b,c=d", "a=b-c-d", "a=" + strings.Repeat("x", 60), "a=" + strings.Repeat("x", 61)} {
		suffix := nodeKind{labels: labels}.suffix()
		if !valid.MatchString(suffix) || seen[suffix] {
			t.Errorf("%q gives %q", labels, suffix)
		}
		seen[suffix] = true
	}
}

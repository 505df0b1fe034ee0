package diagnose

import (
	"slices"
	"strings"
	"testing"

	"originate/internal/event"
	"originate/internal/finding"
	"originate/inventory"
)

func inventoryWith(extra string) *inventory.Inventory {
	return inventory.Parse("hosts", []byte(`[OSEv3:children]
masters
nodes
etcd
[masters]
a.example.test ansible_host=192.0.2.11
[etcd]
a.example.test
[nodes]
a.example.test openshift_node_group_name=node-config-all-in-one
[OSEv3:vars]
openshift_deployment_type=origin
openshift_release=v3.11
`+extra+"\n"))
}

func TestTheInventoryPromotesACandidate(t *testing.T) {
	d := read(t, task("restart node")+fatal("a", "Job for origin-node.service failed"))
	guess := d.Findings(Known{Inventory: inventoryWith("")})
	if expect(t, guess, "node-service-failed"); !strings.Contains(guess[0].Fix, "Candidates") || !strings.Contains(guess[0].Why, "symptom") {
		t.Errorf("the candidates are not called so:\n%s", guess.Render(0))
	}
	sure := d.Findings(Known{Inventory: inventoryWith("osm_cluster_network_cidr=192.0.0.0/14")})
	if expect(t, sure, "networks-overlap"); sure[0].File != "hosts" || sure[0].Line == 0 {
		t.Errorf("no place in the inventory:\n%s", sure.Render(0))
	}
	etcd := read(t, task("Enable etcd")+fatal("b", "Job for etcd.service failed"))
	expect(t, etcd.Findings(Known{Inventory: inventoryWith("[etcd]\nb.example.test\nc.example.test")}), "etcd-hosts-mixed")
}

func TestOtherMistakesFollowAFailureOnly(t *testing.T) {
	known := Known{Inventory: inventoryWith("openshift_pkg_version=v3.11")}
	expect(t, read(t, healthyLog).Findings(known))
	expect(t, read(t, task("x")+fatal("a", "?")).Findings(known), unknownFailure, "version-format")
}

func TestInputStandsOnlyInEvidenceAndWithoutSecrets(t *testing.T) {
	known := Known{Inventory: inventoryWith("oreg_auth_password=plum-and-pear")}
	d := read(t, task("MARK \x1b]0;x\a plum-and-pear")+fatal("a", "MARK plum-and-pear bind_password=fig-and-date")+fatal("b", "MARK"))
	findings := d.Findings(known)
	f := findings[0]
	if want := []string{"hosts: a, b", "MARK REDACTED bind_password=REDACTED"}; !slices.Equal(f.Evidence[1:], want) || strings.Contains(f.Message+f.Why+f.Fix, "MARK") {
		t.Errorf("got %+v", f)
	}
	report, err := d.Report(known, findings, "")
	if err != nil || strings.Contains(report, "-and-") || strings.Contains(report, "\x1b") || !strings.Contains(report, "openshift_release=v3.11") {
		t.Errorf("%v\n%s", err, report)
	}
}

func fold(events ...event.Event) *Diagnoser {
	var d Diagnoser
	for _, e := range events {
		d.Add(e)
	}
	return &d
}

var (
	waitTask  = event.Event{Kind: event.Task, Name: "role : Wait for all control plane pods to come up and become ready"}
	waitRetry = event.Event{Kind: event.Retry, Host: "a"}
	hint      = event.Event{Kind: event.Hint, Findings: finding.List{{ID: "hostname-is-loopback", Severity: finding.Warning}}}
	nextTask  = event.Event{Kind: event.Task, Name: "Next"}
)

func resultOn(status event.Status, message string) event.Event {
	return event.Event{Kind: event.Result, Host: "a", Status: status, Message: message}
}

func endOfRun(end event.End) event.Event { return event.Event{Kind: event.RunEnd, End: &end} }

func TestAWaitGivesOnlyConfirmedHints(t *testing.T) {
	d := fold(waitTask, waitRetry)
	if !d.Waiting() || !slices.Contains(d.Suspects(), "a") {
		t.Fatalf("waiting %v on %v", d.Waiting(), d.Suspects())
	}
	expect(t, d.Hints(Known{}))
	seen := Looks{passages: []passage{{host: "a", text: "seen: the host name resolves to loopback: a is 127.0.0.1"}}}
	expect(t, d.Hints(Known{Looks: seen}), "hostname-is-loopback")
	pulling := fold(event.Event{Kind: event.Task, Name: "Check status of node image pre-pull"}, waitRetry)
	expect(t, pulling.Hints(Known{Looks: Looks{passages: []passage{{text: "seen: skopeo is not installed"}}}}))
	if d.Add(resultOn(event.OK, "")); d.Waiting() || fold(nextTask, waitRetry).Waiting() {
		t.Error("only a known wait that is still retrying counts")
	}
}

func TestHowARunEnds(t *testing.T) {
	failed := resultOn(event.Failed, "?")
	recorded := finding.List{{ID: "port-in-use", Severity: finding.Error}}
	for name, c := range map[string]struct {
		events []event.Event
		want   []string
	}{
		"rescued":            {[]event.Event{nextTask, failed, {Kind: event.PlaybookEnd}}, nil},
		"succeeded":          {[]event.Event{waitTask, waitRetry, hint, endOfRun(event.End{Outcome: event.Succeeded})}, nil},
		"stopped":            {[]event.Event{nextTask, endOfRun(event.End{Outcome: event.Stopped})}, nil},
		"interrupted":        {[]event.Event{nextTask, endOfRun(event.End{Outcome: event.Interrupted})}, []string{interrupted}},
		"only a reason":      {[]event.Event{endOfRun(event.End{Outcome: event.RunFailed, Reason: "no space left on device"})}, []string{"disk-full"}},
		"recorded causes":    {[]event.Event{waitTask, failed, endOfRun(event.End{Outcome: event.RunFailed, Findings: recorded})}, []string{"port-in-use"}},
		"a hint that held":   {[]event.Event{waitTask, waitRetry, hint, failed}, []string{"control-plane-down", "hostname-is-loopback"}},
		"a hint that passed": {[]event.Event{waitTask, waitRetry, hint, resultOn(event.OK, ""), nextTask, failed}, []string{unknownFailure}},
	} {
		t.Run(name, func(t *testing.T) { expect(t, fold(c.events...).Findings(Known{}), c.want...) })
	}
}

package cluster

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestNotes(t *testing.T) {
	for _, tc := range []struct {
		flag    string
		answers []string
		want    []string
	}{
		{"release", []string{"release", "3.7"}, []string{"openshift_pkg_version -3.7.2", "openshift_image_tag v3.7.2", "Ansible 2.3.2.0", "No public registry"}},
		{"subdomain", []string{"layout", "ha", "hosts", "h[1:8].example.com", "api-name", "okd.example.com"}, []string{"okd.example.com CNAME h4.example.com", "*.apps.example.com CNAME h5.example.com"}},
		{"subdomain", []string{"hosts", "192.0.2.7", "subdomain", "apps.example.com"}, []string{"*.apps.example.com A 192.0.2.7", "needs no record"}},
		{"pod-network", nil, []string{"Nodes 512", "Pods per node 510", "Services 65534"}},
		{"pod-network", []string{"pod-network", "10.0.0.0/16", "host-subnet-length", "8"}, []string{"Nodes 256", "Pods per node 254"}},
		{"logging", []string{"logging", "yes"}, []string{"Memory 8 GiB", "8.2 GiB"}},
		{"client-id", []string{"hosts", "okd.example.com", "identity-provider", "github"}, []string{"https://okd.example.com:8443/oauth2callback/github"}},
	} {
		var b strings.Builder
		for _, note := range question(t, tc.flag).Notes(&fresh(t, tc.answers...).Spec) {
			fmt.Fprintln(&b, note.Label, note.Value, note.Detail)
		}
		shown := b.String()
		for _, want := range tc.want {
			if !strings.Contains(shown, want) {
				t.Errorf("%s after %q lacks %q:\n%s", tc.flag, tc.answers, want, shown)
			}
		}
	}
}

func TestReleaseChanges(t *testing.T) {
	s := &fresh(t, "hosts", "okd.example.com", "monitoring", "yes", "service-catalog", "yes").Spec
	changes := s.ReleaseChanges(&answer(t, &Draft{Spec: s.Clone()}, "release", "3.9").Spec)
	for _, want := range []string{
		"Ansible 2.9.13 becomes 2.7.10", "nodes take openshift_node_labels instead of openshift_node_group_name", "Monitoring is not offered in 3.9",
		"openshift_image_tag becomes v3.9.0", "okd.example.com serves NFS, for the broker's volume", "openshift_hosted_registry_storage_kind is removed",
	} {
		if !slices.Contains(changes, want) {
			t.Errorf("no %q in %q", want, changes)
		}
	}
	if same := s.ReleaseChanges(s); same != nil || s.Version.Release != "3.11" {
		t.Errorf("the same release changes %q", same)
	}
}

func TestVariablesKeepTheirTextAndFindTheirQuestion(t *testing.T) {
	d := fresh(t, "hosts", "okd.example.com")
	for _, assignment := range []string{
		"mine=3.10", "pin=123456", "word=false", "poem=one\ntwo # three", "openshift_clock_enabled=false", "openshift_hosted_router_replicas=2",
		`labels={"a": true}`, "openshift_release=3.10", "openshift_master_api_port=9443", "openshift_epel_rpm_url=x", "os_sdn_network_plugin_name=cni",
	} {
		if err := d.Spec.SetVariable(assignment); err != nil {
			t.Fatal(err)
		}
	}
	q := question(t, "set")
	if err := q.Set(&d.Spec, q.Get(&d.Spec)+"\nlast=1"); err != nil {
		t.Fatal(err)
	}
	wantLines(t, render(t, d).Inventory, "mine='3.10'", "pin='123456'", "word=false", `poem='one\ntwo \x23 three'`, "openshift_clock_enabled=False",
		"openshift_hosted_router_replicas=2", "labels={'a': True}", "openshift_release=v3.10", "openshift_pkg_version=-3.10.0",
		"openshift_master_console_port=9443", "openshift_epel_rpm_url=x", "os_sdn_network_plugin_name=cni")
	if got := q.Complete(&d.Spec, "openshift_clock_enabled=T"); !slices.Equal(got, []string{"openshift_clock_enabled=True"}) {
		t.Errorf("completion gives %q", got)
	}
}

func BenchmarkRender(b *testing.B) {
	for _, hosts := range []string{"h[1:1000].example.com", "h[1:1000].example.com=10.0.[1:4].[1:250]"} {
		d := fresh(b, "layout", "ha", "hosts", hosts)
		opened := answer(b, open(b, render(b, d)), "subdomain", "apps.example.org")
		for name, d := range map[string]*Draft{"new": d, "opened": opened} {
			b.Run(name+either(strings.Contains(hosts, "="), " with addresses", ""), func(b *testing.B) {
				for b.Loop() {
					render(b, d)
				}
			})
		}
	}
}

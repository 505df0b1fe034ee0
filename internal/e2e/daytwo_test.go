package e2e

import (
	"testing"

	"originate/internal/event"
	"originate/internal/termtest"
	"originate/inventory"
)

func TestScaleThenUninstall(t *testing.T) {
	t.Parallel()
	r := allInOne(t, 2)
	first, second := r.Hosts[0], r.Hosts[1]
	contains(t, r.exits(0, "install", clusterName), "https://", "/console", "-u admin")
	contains(t, first.Run(t, "cat /var/log/oc.log"), "add-cluster-role-to-user cluster-admin -- admin")

	contains(t, r.exits(2, "scale", clusterName), "no hosts to add")
	contains(t, r.exits(2, "scale", clusterName, "--node", first.Name), "already a node")
	r.edit("inventory.ini", "openshift_image_tag=v3.11", "openshift_image_tag=v3.11.0")
	contains(t, r.exits(1, "scale", clusterName, "--node", second.Name), "cluster-wrong-version")
	r.edit("inventory.ini", "openshift_image_tag=v3.11.0", "openshift_image_tag=v3.11")
	contains(t, r.exits(1, "install", clusterName), "[new_nodes] lists", "originate scale")
	r.exits(0, "scale", clusterName, "--node", second.Name)
	if got := second.Run(t, "cat joined"); got != "node-config-compute v3.11" {
		t.Errorf("the new node joined as %q", got)
	}
	inv, err := inventory.Load(r.path("inventory.ini"))
	must(t, err)
	if host := inv.Host(second.Name); !host.In("nodes") || host.In("new_nodes") || host.Value("openshift_node_group_name").Text() != "node-config-compute" {
		t.Errorf("the new node has not settled:\n%s", r.read("inventory.ini"))
	}
	r.exits(0, "check", clusterName)

	contains(t, r.exits(2, "uninstall", clusterName, "--yes"), first.Name, second.Name, "--confirm")
	contains(t, r.exits(1, "uninstall", clusterName, "--confirm", "yes"), "nothing was removed")
	first.Run(t, "test -e /etc/origin")
	term, _ := r.terminal("uninstall", clusterName)
	term.WaitFor("Type the cluster's name")
	term.Send(clusterName, termtest.Enter)
	if status := term.ExitStatus(); status != 0 {
		t.Fatalf("exit status %d\n%s", status, term.Screen())
	}
	r.ends(event.Succeeded)
	first.Run(t, "test ! -e /etc/origin")
	contains(t, r.exits(2, "install", clusterName, "--resume"), "no install to resume")
}

func TestScaleAddsAMaster(t *testing.T) {
	t.Parallel()
	r := newRig(t, 4)
	joining := r.Hosts[3]
	r.create("--master", r.Hosts[0].Name, "--infra", r.Hosts[1].Name, "--node", r.Hosts[1].Name, "--lb", r.Hosts[2].Name)
	r.exits(0, "install", clusterName)
	r.exits(0, "scale", clusterName, "--master", joining.Name)
	if got := joining.Run(t, "cat joined"); got != "node-config-master" {
		t.Errorf("the new master joined as %q", got)
	}
	inv, err := inventory.Load(r.path("inventory.ini"))
	must(t, err)
	if host := inv.Host(joining.Name); !host.In("masters") || !host.In("nodes") || host.In("new_masters") || host.In("new_nodes") {
		t.Errorf("the new master has not settled:\n%s", r.read("inventory.ini"))
	}
}

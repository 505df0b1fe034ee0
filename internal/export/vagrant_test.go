package export

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"originate/assets"
	"originate/internal/lab"
	"originate/internal/testenv"
	"originate/inventory"
	"originate/inventory/inventorytest"
	"originate/inventory/openshift"
	"originate/pinning/toolchain/toolchaintest"
)

const layout = `# It's "#{raise}" \ #$x é
[OSEv3:children]
masters
etcd
nodes
lb
glusterfs
[OSEv3:vars]
ansible_user=root
openshift_deployment_type=origin
openshift_master_cluster_hostname=api.example.com
[masters]
m[1:3].example.com:2222
[etcd:children]
masters
[lb]
192.0.2.9
[glusterfs]
n1.example.com glusterfs_devices="['/dev/vdc', '/dev/vdd']"
[nodes]
m[1:3].example.com
n1.example.com ansible_host=192.0.2.7 openshift_public_ip=192.0.2.7
`

func newLab(t *testing.T, release string) (*Lab, *inventory.Inventory) {
	t.Helper()
	source := inventory.Parse("hosts", []byte(layout+"[all:vars]\nopenshift_release=v"+release+"\n"))
	l, err := NewLab(openshift.Read(source, nil))
	if err != nil {
		t.Fatal(err)
	}
	return l, source
}

func TestLabInventoryMatchesItsMachines(t *testing.T) {
	for release, want := range map[string][2]bool{"3.6": {true, true}, "3.9": {true, true}, "3.10": {true, false}, "3.11": {false, false}} {
		l, _ := newLab(t, release)
		inv := inventory.Parse("hosts", l.Inventory)
		if len(inv.Problems) > 0 || len(inv.Hosts) != len(l.Machines) || bytes.Contains(l.Inventory, []byte("192.0.2.")) {
			t.Fatalf("%s: %+v\n%s", release, inv.Problems, l.Inventory)
		}
		for _, m := range l.Machines {
			h := inv.Host(m.Name)
			port, _ := h.Value("ansible_port").Int()
			if openshift.Endpoint(h) != m.Address.String() || port == 2222 || h.Value("ansible_user").Text() != "vagrant" ||
				h.In("etcd") != (h.Value("etcd_ip").Text() == m.Address.String()) || h.Value("glusterfs_devices").Len() != m.Disks ||
				[2]bool{h.Value("openshift_ip").Text() == m.Address.String(), h.Value("openshift_set_node_ip").Bool()} != want {
				t.Errorf("%s: %s does not match\n%s", release, m.Name, l.Inventory)
			}
		}
	}
}

func TestVagrantAcceptsTheLab(t *testing.T) {
	vagrant := testenv.Program(t, "vagrant")
	l, source := newLab(t, "3.11")
	var alone bytes.Buffer
	if err := l.Print(&alone); err != nil {
		t.Fatal(err)
	}
	saved, err := l.Write(filepath.Join(t.TempDir(), "it's [100%] a lab")+"/", source)
	if err != nil {
		t.Fatal(err)
	}
	// Vagrant checks a provider's settings only if the provider seems to be installed.
	home := inventorytest.Files{".ssh/id_rsa.pub": "ssh-rsa AAAA it's me\n", "VBoxManage": "#!/bin/sh\necho 6.1.50r1\n"}.Write(t, "")
	if err := os.Chmod(filepath.Join(home, "VBoxManage"), 0o755); err != nil {
		t.Fatal(err)
	}
	for _, dir := range []string{saved, inventorytest.Files{"Vagrantfile": alone.String()}.Write(t, "")} {
		cmd := exec.Command(vagrant, "validate")
		cmd.Dir, cmd.Env = dir, append(os.Environ(), "HOME="+home, "PATH="+home+":"+os.Getenv("PATH"), "VAGRANT_CHECKPOINT_DISABLE=1", "VAGRANT_DEFAULT_PROVIDER=virtualbox")
		if out, err := cmd.CombinedOutput(); err != nil {
			t.Fatalf("%v\n%s", err, out)
		}
		if got, err := os.ReadFile(filepath.Join(dir, LabFolder, "inventory.ini")); !bytes.Equal(got, l.Inventory) {
			t.Errorf("%v; the inventory beside it is\n%s", err, got)
		}
	}
}

// The lab's host has the default route, as a VirtualBox machine's NAT interface does, and gets a second interface.
func TestSetupMakesAnsibleSeeThePrivateAddress(t *testing.T) {
	env := toolchaintest.Ansible(t, inventorytest.Reference)
	l := lab.Start(t, 1)
	_, setup, _ := strings.Cut(assets.Vagrantfile, "<<~'SHELL'\n")
	setup, _, _ = strings.Cut(setup, "\nSHELL\n")
	machine := `ip link add eth1 type veth peer name wire; ip address add 192.168.56.10/24 dev eth1; ip link set eth1 up; ip link set wire up
		mkdir -p /home/vagrant/.ssh /etc/sysconfig/network-scripts; echo old >/home/vagrant/.ssh/authorized_keys
		echo NM_CONTROLLED=no >/etc/sysconfig/network-scripts/ifcfg-eth1; nmcli() { :; }
		address=192.168.56.10 hosts="192.168.56.10 m1" public_keys=new
	`
	if got := l.Hosts[0].Run(t, machine+setup+"\n"+setup+"\ncat $authorized; getent hosts m1"); strings.Join(strings.Fields(got), " ") != "old new 192.168.56.10 m1" {
		t.Errorf("after two runs: %s", got)
	}
	out, err := l.Command(filepath.Join(filepath.Dir(env.AnsiblePlaybook), "ansible"), "all", "-i", l.Hosts[0].Name+",", "-u", "root",
		"-m", "setup", "-a", "gather_subset=!all,network filter=ansible_default_ipv4").CombinedOutput()
	if err != nil || !strings.Contains(string(out), `"address": "192.168.56.10"`) {
		t.Errorf("%v\n%s", err, out)
	}
}

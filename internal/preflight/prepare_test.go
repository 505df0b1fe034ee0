package preflight_test

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"originate/assets"
	"originate/pinning"
	"originate/pinning/toolchain/toolchaintest"
)

// prepare runs the playbook under real Ansible, and returns how many tasks changed something.
func (s *scene) prepare(ansible string, variables []byte) (changed int) {
	s.t.Helper()
	env := toolchaintest.Ansible(s.t, ansible)
	s.write(s.Home+"/prepare.yml", string(assets.PreparePlaybook))
	s.write(s.Home+"/ansible.cfg", strings.Replace(string(assets.AnsibleConfig), "[defaults]", "[defaults]\nlibrary = ~/.ansible/plugins/modules", 1))
	cmd := s.Command(env.Interpreter, env.AnsiblePlaybook, "prepare.yml", "-e", "originate_reboot_delay=0")
	if variables != nil {
		cmd.Args = append(cmd.Args, "-e", string(variables))
	}
	cmd.Dir = s.Home
	out, err := cmd.CombinedOutput()
	if err != nil {
		s.t.Fatalf("prepare.yml: %v\n%s", err, out)
	}
	return len(regexp.MustCompile(`(?m)^changed: `).FindAll(out, -1))
}

// stock is a CentOS 7 machine as its installer leaves it.
const stock = deadMirrors + `
	hostname localhost.localdomain; echo localhost.localdomain >/etc/hostname
	systemctl stop NetworkManager; rm /var/lib/lab/rpms/NetworkManager
	` + unmanaged

func TestPrepareMendsStockHostsOnEveryAnsible(t *testing.T) {
	t.Parallel()
	for _, ansible := range list("2.3.2.0", "2.7.10", "2.9.13") {
		t.Run(ansible, func(t *testing.T) {
			t.Parallel()
			s := newScene(t, 2, "3.11")
			// One host is listed by a name that DNS does not know, the other by its address.
			text, _ := os.ReadFile(s.Inventory)
			s.write(s.Inventory, strings.NewReplacer("h1.example.test", "master.example.test", "h2.example.test", "192.0.2.12").Replace(string(text)))
			s.add("[masters]", "master.example.test ansible_host=192.0.2.11")
			s.set("openshift_master_cluster_public_hostname=192.0.2.11.nip.io")
			s.on(1, stock)
			s.on(2, stock)
			before := s.look()
			if len(before.Unmended) > 0 || !before.Findings.HasErrors() {
				t.Fatalf("the plan leaves:\n%s", before.Unmended.Render(0))
			}

			s.prepare(ansible, before.Steps)
			s.expect()
			for n, name := range list("master.example.test", "node-192-0-2-12.originate.internal") {
				if got := s.on(n+1, "cat /etc/hostname"); got != name || !strings.Contains(before.Plan, " to "+name+"\n") {
					t.Errorf("the host is called %s, and the plan was:\n%s", got, before.Plan)
				}
			}
			s.on(1, `grep -q '^mirrorlist=.*infra' /etc/yum.repos.d/CentOS-Base.repo.originate-saved
				grep -qx 'baseurl=https://vault.centos.org/7.9.2009/centosplus/$basearch/' /etc/yum.repos.d/CentOS-Base.repo`)
			if changed := s.prepare(ansible, nil); changed > 0 {
				t.Errorf("a second run changed %d things", changed)
			}
		})
	}
}

func TestPrepareNeedsOnlyTheInventory(t *testing.T) {
	t.Parallel()
	s := newScene(t, 2, "3.11")
	s.set("originate_package_mirror=http://mirror.example.test/centos/7/")
	s.on(1, deadMirrors+"; echo '127.0.1.1 h1.example.test h1' >>/etc/hosts; rm /usr/bin/skopeo")
	s.on(2, "hostname h2; echo '192.0.2.12 h2.example.test h2' >>/etc/hosts")
	s.expect("h1 error centos-mirrors-gone", "h1 error name-resolves-to-loopback", "h1 warning tool-missing", "h2 warning host-name-mismatch")
	s.on(1, "rm /var/lib/lab/rpms/skopeo")
	s.prepare("2.9.13", nil)
	s.on(1, "rpm -q skopeo; cp /usr/bin/yum /usr/bin/skopeo; grep -q '^127.0.0.1 localhost ' /etc/hosts")
	s.expect()
	for n := range 2 {
		s.on(n+1, `grep -qx 'baseurl=http://mirror.example.test/centos/7/os/$basearch/' /etc/yum.repos.d/CentOS-Base.repo`)
	}
}

func TestDestructiveStepsRunOnlyWhenListed(t *testing.T) {
	t.Parallel()
	for _, ansible := range list("2.3.2.0", "2.9.13") {
		t.Run(ansible, func(t *testing.T) {
			t.Parallel()
			s := newScene(t, 1, "3.11")
			both(gluster(`["/dev/sdb", "/dev/sdc"]`), shell(disabled+";"+kubeconfig))(s)
			destructive := list("h1 error glusterfs-device", "h1 warning selinux-not-enforcing")
			if changed := s.prepare(ansible, nil); changed > 0 {
				t.Errorf("unasked, it changed %d things", changed)
			}
			o := s.expect(append(slices.Clone(destructive), "h1 error leftover-kubeconfig")...)
			s.prepare(ansible, o.Harmless)
			s.expect(destructive...)
			s.prepare(ansible, o.Steps)
			s.expect()
			s.on(1, "test -e /.autorelabel; test -s /root/.kube/config.originate-saved")
		})
	}
}

func TestPrepareRunsOnTheHostItself(t *testing.T) {
	t.Parallel()
	s := newScene(t, 1, "3.11")
	env := toolchaintest.Ansible(t, "2.9.13")
	s.on(1, stock)
	s.write(s.Hosts[0].Path("/root/prepare.yml"), string(assets.PreparePlaybook))
	s.on(1, `printf '[masters]\n192.0.2.11 ansible_connection=local ansible_python_interpreter=/usr/bin/python\n[nodes]\n192.0.2.11\n' >inventory
		`+env.Interpreter+" "+env.AnsiblePlaybook+" -i inventory prepare.yml")
	s.set("openshift_master_cluster_public_hostname=192.0.2.11.nip.io")
	s.expect()
}

func TestPlaybookAgreesWithTheCatalogue(t *testing.T) {
	if vault := pinning.Recommended().Repositories(pinning.Mirror{}).Vault; !strings.Contains(string(assets.PreparePlaybook), "default('"+vault+"'") {
		t.Errorf("prepare.yml does not default to %s", vault)
	}
}

package e2e

import (
	"testing"

	"originate/internal/lab"
	"originate/internal/termtest"
	"originate/internal/testenv"
	"originate/pinning"
	"originate/pinning/toolchain/toolchaintest"
)

// stockMachine is a fresh, small CentOS 7.
func stockMachine(t *testing.T, playbooks string) *lab.Host {
	toolchaintest.Ansible(t, pinning.Recommended().Ansible)
	host := lab.Start(t, 1, playbooks).Hosts[0]
	host.Run(t, `printf '%s\n' '[base]' 'mirrorlist=http://mirrorlist.centos.org/?repo=os' \
			'#baseurl=http://mirror.centos.org/centos/$releasever/os/$basearch/' >/etc/yum.repos.d/CentOS-Base.repo
		hostname localhost.localdomain; rm -rf /root/.ssh /usr/bin/git; echo 'MemTotal: 7990000 kB' >/var/lib/lab/meminfo`)
	return host
}

// installOnAStockMachine runs the wizard on the cluster's only host.
func installOnAStockMachine(t *testing.T, playbooks string) {
	host := stockMachine(t, playbooks)
	cmd := host.Command(testenv.Binary(t))
	cmd.Env = append(cmd.Env, "XDG_CACHE_HOME="+testenv.Cache(t), "ORIGINATE_PLAYBOOKS="+playbooks)
	term := termtest.Start(t, cmd, 80, 24)
	term.Patience = 3 * patience
	answer(term, "localhost")

	contains(t, term.WaitFor("Go ahead?"), "point the CentOS 7 repositories at", "rename the host", "openshift_check_min_host_memory_gb=8")
	term.Send("y", termtest.Enter)
	if status := term.ExitStatus(); status != 0 {
		t.Fatalf("exit status %d\n%s", status, term.Screen())
	}
	contains(t, term.Screen(), "oc login https://console."+host.Address+".nip.io:8443 -u admin")
	lacks(t, host.Run(t, "hostname -f"), "localhost")
}

func TestStockMachineNeedsOneConfirmation(t *testing.T) {
	t.Parallel()
	installOnAStockMachine(t, smallPlaybooks(t))
}

func TestRealPlaybooksOnAStockMachine(t *testing.T) {
	testenv.WholeInstalls(t)
	installOnAStockMachine(t, toolchaintest.Playbooks(t, pinning.Recommended()))
}

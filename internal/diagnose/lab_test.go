package diagnose

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"originate/internal/finding"
	"originate/internal/lab"
	"originate/internal/testenv"
	"originate/pinning/toolchain/toolchaintest"
)

func write(t *testing.T, l *lab.Lab, name, content string) string {
	t.Helper()
	path := filepath.Join(l.Home, name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

const labPlaybook = `
- hosts: all
  gather_facts: false
  tasks:
  - name: Ignored
    shell: echo no space left on device >&2; exit 1
    ignore_errors: true
  - block:
    - name: Rescued
      fail: msg="SELinux is disabled"
    rescue:
    - debug: msg=fine
  - name: Retried
    shell: test -e /tmp/flag && rm /tmp/flag || { touch /tmp/flag; exit 1; }
    register: flag
    until: flag.rc == 0
    delay: 0
- hosts: all
  gather_facts: false
  tasks:
  - name: Pull
    shell: echo "$(echo toomany)requests" >&2; exit {{ status }}
    with_items: [one]
`

func TestWhatRealAnsiblePrints(t *testing.T) {
	l := lab.Start(t, 1)
	playbook := write(t, l, "site.yml", labPlaybook)
	for _, c := range []struct{ version, callback, verbosity string }{
		{"2.9.13", "default", "-vvv"}, {"2.9.13", "yaml", "-v"}, {"2.7.10", "debug", "-vvvv"}, {"2.3.2.0", "default", "-vvv"},
	} {
		for status, want := range map[string][]string{"0": nil, "1": {"registry-rate-limit"}} {
			t.Run(c.version+" "+c.callback+" "+status, func(t *testing.T) {
				logPath := filepath.Join(l.Home, c.version+c.callback+status)
				run := l.Command(toolchaintest.Program(t, c.version, "ansible-playbook"), "-i", l.Hosts[0].Name+",", c.verbosity, "-e", "status="+status, playbook)
				run.Env = append(run.Env, "ANSIBLE_STDOUT_CALLBACK="+c.callback, "ANSIBLE_FORCE_COLOR=1", "ANSIBLE_SSH_PIPELINING=1", "ANSIBLE_LOG_PATH="+logPath)
				printed, err := run.CombinedOutput()
				if (err == nil) != (want == nil) || !strings.Contains(string(printed), "TASK [Pull]") {
					t.Fatalf("%v\n%s", err, printed)
				}
				for _, log := range []string{string(printed), readFile(t, logPath)} {
					findings := read(t, log).Findings(Known{})
					if expect(t, findings, want...); want != nil && (!slices.Contains(findings[0].Evidence, "task: Pull") ||
						!slices.Contains(findings[0].Evidence, "toomanyrequests") || len(findings[0].Evidence) > 8) {
						t.Errorf("got %s", findings.Render(0))
					}
				}
			})
		}
	}
}

const labInventory = `[OSEv3:children]
masters
nodes
etcd
[OSEv3:vars]
openshift_deployment_type=origin
openshift_release=v3.11
[masters]
h1.example.test
[etcd]
h1.example.test
[nodes]
h1.example.test openshift_node_group_name=node-config-master-infra
h2.example.test openshift_node_group_name=node-config-compute
`

// A master as the playbooks leave it before they wait for its pods.
const configuredMaster = `mkdir -p /etc/origin/master /etc/etcd /root/.kube && cd /etc/origin/master
touch master-config.yaml master.etcd-ca.crt master.etcd-client.crt /var/lib/lab/services/docker
echo '    certificate-authority-data: NEW' | tee admin.kubeconfig >/root/.kube/config
echo ETCD_LISTEN_CLIENT_URLS=https://192.0.2.11:2379 >/etc/etcd/etcd.conf
pose() { printf '#!/bin/sh\n%s\n' "$2" >/usr/local/bin/$1; chmod +x /usr/local/bin/$1; }
`

// One pod has got over its warning, and one has not.
const events = `case $* in
*pods*) echo x router-1 1/1 Running; echo x asb-1 0/1 Pending;;
*events*) echo router-1.1 Warning 0/1 nodes are available: 1 MatchNodeSelector; echo asb-1.1 Warning pod has unbound PersistentVolumeClaims;;
esac`

func TestLookingAtHosts(t *testing.T) {
	binary := testenv.Binary(t)
	const controlPlane, csr = "Control plane pods didn't come up", "Could not find csr for nodes: h2.example.test"
	for _, c := range []struct{ task, message, master, node, want, host string }{
		{message: controlPlane, want: "control-plane-down"},
		{message: csr, want: "node-csr-not-approved"},
		{message: controlPlane, master: "echo 127.0.1.1 $(hostname) >/etc/hosts", want: "hostname-is-loopback"},
		{message: controlPlane, master: "sed -i s/192.0.2.11/10.0.2.15/ /etc/etcd/etcd.conf", want: "etcd-on-another-interface"},
		{message: controlPlane, master: "rm master.etcd-ca.crt", want: "ansible-2-7-0-skips-etcd"},
		{message: controlPlane, master: "rm /var/lib/lab/services/docker", want: "docker-not-running"},
		{message: controlPlane, master: `pose journalctl 'echo E0101 ErrImagePull: toomanyrequests'`, want: "registry-rate-limit"},
		{message: controlPlane, master: `pose docker 'case $* in ps*=api) echo c1;; logs*c1) echo auditConfig.policyFile: bad >&2;; esac'`, want: "audit-policy-missing"},
		{message: "no", master: `pose journalctl 'echo cni config uninitialized'; pose oc '` + events + `'`, want: "volume-claim-unbound", task: "Verify that TSB is running"},
		{message: "[-]etcd failed", master: "echo search apps.example.test >>/etc/resolv.conf", want: "wildcard-search-domain"},
		{message: "x509: certificate signed by unknown authority", master: "sed -i s/NEW/OLD/ /root/.kube/config", want: "stale-kubeconfig"},
		{message: csr, node: "ip route add unreachable 192.0.2.11", want: "firewall-between-hosts", host: "h2.example.test"},
	} {
		t.Run(c.want, func(t *testing.T) {
			l := lab.Start(t, 2)
			l.Hosts[0].Run(t, configuredMaster+c.master)
			l.Hosts[1].Run(t, "touch /var/lib/lab/services/docker\n"+c.node)
			// The tests' cache is shared with the other packages.
			const files = "find /etc /root /usr/local -name .cache -prune -o -newer /tmp/before -print"
			l.Hosts[0].Run(t, "touch /tmp/before")
			log := write(t, l, "run.log", task(c.task)+fatal("h1.example.test", c.message))
			out, _ := l.Command(binary, "diagnose", log, "--look", "--json", "--inventory", write(t, l, "hosts", labInventory)).CombinedOutput()
			var got struct{ Findings finding.List }
			if err := json.Unmarshal(out, &got); err != nil {
				t.Fatalf("%v\n%s", err, out)
			}
			if expect(t, got.Findings, c.want); !strings.Contains(strings.Join(got.Findings[0].Evidence, "\n"), c.host) {
				t.Errorf("the evidence does not say that it is from %s:\n%s", c.host, out)
			}
			if changed := l.Hosts[0].Run(t, files); changed != "" {
				t.Errorf("looking changed %s", changed)
			}
		})
	}
}

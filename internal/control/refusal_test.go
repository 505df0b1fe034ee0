package control_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"originate/internal/lab"
	"originate/internal/testenv"
	"originate/pinning/toolchain/toolchaintest"
)

func TestABadAnsibleIsRefusedBeforeAnyHostIsTouched(t *testing.T) {
	refusals := map[string]string{
		toolchaintest.Ansible(t, "2.7.0").AnsiblePlaybook: "silently skips the etcd tasks",
		toolchaintest.Ansible(t, "2.8.6").AnsiblePlaybook: "Ansible 2.8.6 is too new",
		testenv.Program(t, "/usr/bin/ansible-playbook"):   "is too new for OpenShift 3.10",
	}
	m := newMachine(t, "")
	c := cluster{lab.Start(t, 1), t, m.binary, filepath.Join(m.dir, "new"), filepath.Join(m.dir, "right")}
	c.must(c.binary, "new", c.dir, "--release", "3.10", "--all-in-one", c.Hosts[0].Name)
	logins := func() int {
		log, _ := os.ReadFile(c.Hosts[0].Path("/var/log/secure"))
		return strings.Count(string(log), "Accepted")
	}
	for program, reason := range refusals {
		out, err := c.run(c.binary, "install", c.dir, "--yes", "--plain", "--playbooks", c.playbooks, "--ansible-playbook", program)
		if err == nil || !strings.Contains(out, reason) || !strings.Contains(out, "originate pin "+c.dir) {
			t.Errorf("%s: %v\n%s", program, err, out)
		}
	}
	c.must("ssh", c.Hosts[0].Name, "true")
	if got := logins(); got != 1 {
		t.Errorf("the host saw %d logins, and only the test's own was expected", got)
	}
}

package lab

import (
	"os"
	"os/exec"
	"runtime"
	"strings"
	"testing"

	"originate/internal/testenv"
	"originate/pinning/toolchain/toolchaintest"
)

// Start gives a test a lab of its own, or skips it where there can be none.
// The hosts see the tests' cache, which holds the built binary, and the folders to share.
func Start(t testing.TB, hosts int, share ...string) *Lab {
	t.Helper()
	testenv.Require(t, runtime.GOOS == "linux" && os.Geteuid() == 0, "root on Linux, for the lab")
	for _, program := range []string{"/usr/sbin/sshd", "ssh", "ip", "nsenter", "setpriv", "curl", "openssl"} {
		testenv.Program(t, program)
	}
	testenv.Require(t, exec.Command("unshare", "--net", "--mount", "true").Run() == nil, "the right to create namespaces, for the lab")
	l, err := New(Config{Hosts: hosts, Python: toolchaintest.HostPython(t), Share: append(share, testenv.Cache(t))})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := l.Close(); err != nil {
			t.Error(err)
		}
	})
	return l
}

// Run runs a shell script on the control side and returns its trimmed output. It must succeed.
func (l *Lab) Run(t testing.TB, script string) string {
	t.Helper()
	return mustRun(t, l.Command("sh", "-ec", script), script)
}

// Run runs a shell script inside the host and returns its trimmed output. It must succeed.
func (h *Host) Run(t testing.TB, script string) string {
	t.Helper()
	return mustRun(t, h.Command("sh", "-ec", script), script)
}

func mustRun(t testing.TB, cmd *exec.Cmd, script string) string {
	t.Helper()
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", script, err, out)
	}
	return strings.TrimSpace(string(out))
}

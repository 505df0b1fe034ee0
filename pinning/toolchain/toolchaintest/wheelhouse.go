package toolchaintest

import (
	_ "embed" // for go:embed
	"os/exec"
	"testing"

	"originate/pinning"
)

//go:embed repack.py
var repack string

// Wheelhouse repacks the recommended release's environment as wheels, for real pip to install
// without an index. It returns their folder and the Python that they are for.
func Wheelhouse(t testing.TB) (dir, python string) {
	t.Helper()
	dir, python = t.TempDir(), Ansible(t, pinning.Recommended().Ansible).Interpreter
	if out, err := exec.Command(python, "-c", repack, dir).CombinedOutput(); err != nil {
		t.Fatalf("repack: %v\n%s", err, out)
	}
	return dir, python
}

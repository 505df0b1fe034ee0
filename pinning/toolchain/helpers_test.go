package toolchain_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"originate/internal/fault"
	"originate/pinning"
	"originate/pinning/toolchain"
)

func release(t *testing.T, name string) *pinning.Release {
	t.Helper()
	r, err := pinning.Lookup(name)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// emptyCache has an awkward path, and an upstream where nothing listens.
func emptyCache(t *testing.T) *toolchain.Cache {
	t.Setenv("ORIGINATE_PLAYBOOKS", "")
	t.Setenv("ORIGINATE_MITOGEN", "")
	cache := toolchain.At(filepath.Join(t.TempDir(), "my cache"))
	cache.Upstream("unreachable:")
	return cache
}

func write(t *testing.T, path, content string) string {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o755); err != nil {
		t.Fatal(err)
	}
	return path
}

func run(t *testing.T, program string, args ...string) string {
	t.Helper()
	out, err := exec.Command(program, args...).CombinedOutput()
	if err != nil {
		t.Fatalf("%s %v: %v\n%s", program, args, err, out)
	}
	return strings.TrimSpace(string(out))
}

func wantFault(t *testing.T, err error, cause, hint string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), cause) || !strings.Contains(fault.HintOf(err), hint) {
		t.Errorf("got %v\nhint %q\nwant %q and %q", err, fault.HintOf(err), cause, hint)
	}
}

// bareMachine leaves the test no Python and no conda but what it puts into the folder returned.
func bareMachine(t *testing.T) (bin string) {
	bin = t.TempDir()
	t.Setenv("PATH", bin)
	t.Setenv("HOME", t.TempDir())
	for _, name := range []string{"PYENV_ROOT", "UV_PYTHON_INSTALL_DIR", "XDG_DATA_HOME", "MAMBA_EXE", "CONDA_EXE"} {
		t.Setenv(name, "")
	}
	return bin
}

func link(t *testing.T, target, path string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.Symlink(target, path); err != nil {
		t.Fatal(err)
	}
}

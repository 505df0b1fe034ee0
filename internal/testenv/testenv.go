// Package testenv finds what tests need from the machine, and skips those that cannot run.
package testenv

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/gofrs/flock"
)

// Require skips the test unless ok. With ORIGINATE_TEST_STRICT set, as in CI, it fails instead.
func Require(t testing.TB, ok bool, need string) {
	t.Helper()
	switch {
	case ok:
	case os.Getenv("ORIGINATE_TEST_STRICT") != "":
		t.Fatalf("needs %s", need)
	default:
		t.Skipf("needs %s", need)
	}
}

// Program returns the path of a program that the test cannot do without.
func Program(t testing.TB, name string) string {
	t.Helper()
	path, err := exec.LookPath(name)
	Require(t, err == nil, name+" on PATH")
	return path
}

// Playbooks returns the clone of openshift-ansible that ORIGINATE_PLAYBOOKS names.
// CI has none, so its absence is always a skip.
func Playbooks(t testing.TB) string {
	t.Helper()
	clone := os.Getenv("ORIGINATE_PLAYBOOKS")
	if clone == "" {
		t.Skip("needs ORIGINATE_PLAYBOOKS to name a clone of openshift-ansible")
	}
	return clone
}

// WholeInstalls skips a test that runs the real playbooks for minutes, unless ORIGINATE_TEST_INSTALLS asks for those.
// Such tests take turns: every lab has the same host names, and the playbooks fill and delete /tmp/HOST.
func WholeInstalls(t testing.TB) {
	t.Helper()
	if os.Getenv("ORIGINATE_TEST_INSTALLS") == "" {
		t.Skip("runs whole installs; set ORIGINATE_TEST_INSTALLS, and raise -timeout")
	}
	turn := flock.New(filepath.Join(Cache(t), "installs.lock"))
	if err := turn.Lock(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = turn.Unlock() })
}

// Shared returns a path in the optional reference material beside the checkout.
func Shared(t testing.TB, name string) string {
	t.Helper()
	path := filepath.Join(Checkout(t), "..", "shared", name)
	if _, err := os.Stat(path); err != nil {
		t.Skipf("needs the reference material ../shared/%s", name)
	}
	return path
}

// Tests may change directory, so the start is noted first.
var startDir, _ = os.Getwd()

// Checkout returns the root of the source tree.
func Checkout(t testing.TB) string {
	t.Helper()
	for dir := startDir; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return dir
		}
	}
	t.Fatalf("no go.mod above %s", startDir)
	return ""
}

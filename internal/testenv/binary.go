package testenv

import (
	"crypto/sha256"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"

	"github.com/gofrs/flock"
)

// Scripts and lab tests change HOME, so the cache is located first.
var userCache, _ = os.UserCacheDir()

// Cache returns a folder that outlives the test run, for what is slow to build.
func Cache(t testing.TB) string {
	t.Helper()
	Require(t, userCache != "", "a cache folder; set HOME")
	dir := filepath.Join(userCache, "originate-test")
	if err := os.MkdirAll(dir, 0o755); err != nil {
		t.Fatal(err)
	}
	return dir
}

var built struct {
	sync.Once
	path string
	err  error
}

// Binary builds originate from this checkout and returns its path.
func Binary(t testing.TB) string {
	t.Helper()
	checkout, cache := Checkout(t), Cache(t)
	built.Do(func() {
		sum := sha256.Sum256([]byte(checkout))
		dir := filepath.Join(cache, fmt.Sprintf("bin-%x", sum[:6]))
		built.path = filepath.Join(dir, "originate")
		// Packages are tested side by side; go build leaves a current binary alone.
		lock := flock.New(dir + ".lock")
		if built.err = lock.Lock(); built.err != nil {
			return
		}
		defer lock.Close()
		build := exec.Command("go", "build", "-o", built.path, "./cmd/originate")
		build.Dir = checkout
		if out, err := build.CombinedOutput(); err != nil {
			built.err = fmt.Errorf("go build: %w\n%s", err, out)
		}
	})
	if built.err != nil {
		t.Fatal(built.err)
	}
	return built.path
}

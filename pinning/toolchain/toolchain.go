// Package toolchain builds the Ansible environments and playbook checkouts that the catalogue pins,
// keeps them in the user's cache folder, and judges whether an Ansible may run a release.
package toolchain

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"github.com/gofrs/flock"

	"originate/internal/fault"
)

// Progress is a step that has begun or, with Line set, a line that the step's program printed.
// Line is outside text.
type Progress struct{ Step, Line string }

// Cache is a folder of environments and checkouts, shared between clusters and between processes.
type Cache struct {
	Dir string
	// Report, if set, is told of slow work, from one goroutine at a time. What is already there reports nothing.
	Report func(Progress)
	// Confirm, if set, is asked before micromamba is downloaded. Otherwise it never is.
	Confirm func(question string) bool

	platform                           string
	playbooksURL, mitogenURL, mambaURL string
	step                               string
}

// Open returns the cache in the user's cache folder.
func Open() (*Cache, error) {
	dir, err := os.UserCacheDir()
	// Go ignores the variable on macOS.
	if named := os.Getenv("XDG_CACHE_HOME"); filepath.IsAbs(named) {
		dir, err = named, nil
	}
	if err != nil {
		return nil, fault.Failed("there is no cache folder: %w", err).Hint("Set HOME, or XDG_CACHE_HOME to an absolute path.")
	}
	return At(filepath.Join(dir, "originate")), nil
}

// At returns the cache in an absolute path.
func At(dir string) *Cache {
	return &Cache{
		Dir:          dir,
		platform:     runtime.GOOS + "/" + runtime.GOARCH,
		playbooksURL: "https://github.com/openshift/openshift-ansible",
		mitogenURL:   "https://github.com/mitogen-hq/mitogen",
		mambaURL:     "https://github.com/mamba-org/micromamba-releases/releases/latest/download",
	}
}

func (c *Cache) begin(format string, args ...any) {
	c.step = fmt.Sprintf(format, args...)
	c.say("")
}

func (c *Cache) say(line string) {
	if c.Report != nil {
		c.Report(Progress{c.step, line})
	}
}

// lock keeps other processes away from path until the returned function is called.
func (c *Cache) lock(ctx context.Context, path string) (unlock func(), err error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return nil, fault.Failed("cannot write to the cache: %w", err).Hint("Set XDG_CACHE_HOME to a folder that you can write to.")
	}
	lock := flock.New(path + ".lock")
	held, err := lock.TryLock()
	if err == nil && !held {
		c.begin("Waiting for another originate, which is preparing %s", filepath.Base(path))
		_, err = lock.TryLockContext(ctx, 100*time.Millisecond)
	}
	return func() { _ = lock.Close() }, err
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

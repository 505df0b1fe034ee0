package toolchain

import (
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/google/renameio/v2"

	"originate/internal/fault"
	"originate/pinning"
)

func (c *Cache) ownMicromamba() string { return filepath.Join(c.Dir, "bin", "micromamba") }

func (c *Cache) offerMicromamba(ctx context.Context, pin pinning.Pin, nearMiss string) error {
	question := fmt.Sprintf("Ansible %s needs Python %s. Download micromamba (under 20 MB) from its makers' GitHub release into %s, to fetch that Python?",
		pin.Ansible, pin.PythonList(), filepath.Dir(c.ownMicromamba()))
	if c.Confirm == nil || !c.Confirm(question) {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		return fault.Failed("Ansible %s needs Python %s, and there is no micromamba, mamba or conda to fetch it with", pin.Ansible, pin.PythonList()).
			Hint("%sRun 'originate pin DIR --yes' to download micromamba into the cache. The system's Python is left alone.", nearMiss)
	}
	c.begin("Downloading micromamba")
	if err := c.downloadChecked(ctx, c.mambaURL+"/micromamba-"+pinning.PlatformOf(c.platform).Conda, c.ownMicromamba()); err != nil {
		return fault.Failed("cannot download micromamba: %w", err).Hint("Try again, or install micromamba, mamba or conda yourself.")
	}
	return nil
}

// downloadChecked saves a program only if it matches the SHA-256 published beside it.
func (c *Cache) downloadChecked(ctx context.Context, url, path string) error {
	const largestSum, largestProgram = 1 << 10, 100 << 20
	published, err := c.downloadAll(ctx, url+".sha256", largestSum)
	if err != nil {
		return err
	}
	program, err := c.downloadAll(ctx, url, largestProgram)
	if err != nil {
		return err
	}
	want := strings.ToLower(firstGroup(`\b([0-9a-fA-F]{64})\b`, string(published)))
	if got := fmt.Sprintf("%x", sha256.Sum256(program)); got != want {
		return fmt.Errorf("its SHA-256 is %s, but the published one is %q", got, want)
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return renameio.WriteFile(path, program, 0o755)
}

func (c *Cache) downloadAll(ctx context.Context, url string, limit int64) (content []byte, err error) {
	err = c.download(ctx, url, func(body io.Reader) error {
		content, err = io.ReadAll(io.LimitReader(body, limit))
		return err
	})
	return content, err
}

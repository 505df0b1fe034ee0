package toolchain

import (
	"testing"
	"time"
)

// PoseAs makes the cache take this machine for another.
func (c *Cache) PoseAs(platform string) { c.platform = platform }

// Upstream points every download at a test's own server.
func (c *Cache) Upstream(url string) { c.playbooksURL, c.mitogenURL, c.mambaURL = url, url, url }

// Impatient shortens the wait for a silent server.
func Impatient(t *testing.T) {
	before := stallTimeout
	stallTimeout = 200 * time.Millisecond
	t.Cleanup(func() { stallTimeout = before })
}

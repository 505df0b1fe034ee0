package remote

import (
	"context"
	"os"
	"os/user"
	"path/filepath"
	"strings"
)

// Identity is a private key file that ssh would offer to a host.
type Identity struct {
	Path string
	// Locked is set for a key with a passphrase that no agent holds.
	Locked bool
	// Exposed is set for a key that ssh ignores because others can read it.
	Exposed bool
}

// Identities lists the key files that exist, to explain a denied login.
func (c Connection) Identities(ctx context.Context) []Identity {
	if c.flaw != nil {
		return nil
	}
	inAgent, _ := c.command(ctx, "ssh-add", "-l").Output()
	var found []Identity
	for _, path := range c.settings(ctx)["identityfile"] {
		key := Identity{Path: c.locate(path)}
		info, err := os.Stat(key.Path)
		if err != nil {
			continue
		}
		key.Exposed = info.Mode().Perm()&0o077 != 0
		if out, err := c.command(ctx, "ssh-keygen", "-y", "-P", "", "-f", key.Path).CombinedOutput(); err != nil && strings.Contains(string(out), "passphrase") {
			listing, _ := c.command(ctx, "ssh-keygen", "-l", "-f", key.Path).Output()
			words := strings.Fields(string(listing))
			key.Locked = len(words) < 2 || !strings.Contains(string(inAgent), words[1])
		}
		found = append(found, key)
	}
	return found
}

// locate finds a file that ssh names. For ssh, ~ is the account's home, whatever HOME says.
func (c Connection) locate(path string) string {
	if rest, ok := strings.CutPrefix(path, "~/"); ok {
		if me, err := user.Current(); err == nil {
			return filepath.Join(me.HomeDir, rest)
		}
	}
	if filepath.IsAbs(path) || strings.HasPrefix(path, "~") {
		return path
	}
	return filepath.Join(c.dir, path)
}

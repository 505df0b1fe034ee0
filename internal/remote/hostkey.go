package remote

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// HostKey is the key that a host presents, before anyone has accepted it.
type HostKey struct {
	Type        string // such as ED25519
	Fingerprint string // such as SHA256:...

	entry      []byte
	knownHosts string
}

// HostKey fetches the host's key by the same route as a login, without logging in.
func (c Connection) HostKey(ctx context.Context, timeout time.Duration) (HostKey, error) {
	if c.flaw != nil {
		return HostKey{}, c.flaw
	}
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	scratch, err := os.CreateTemp("", "originate-host-key")
	if err != nil {
		return HostKey{}, err
	}
	defer os.Remove(scratch.Name())
	scratch.Close()

	// ssh notes the key as it would in known_hosts, and then has no way to log in.
	complaints, _ := c.ssh(ctx, c.program, c.arguments(connectTimeout(timeout), "-oBatchMode=yes", "-oStrictHostKeyChecking=no",
		`-oUserKnownHostsFile="`+strings.ReplaceAll(scratch.Name(), "%", "%%")+`"`, "-oPreferredAuthentications=none")...).CombinedOutput()
	listing, _ := c.command(ctx, "ssh-keygen", "-l", "-f", scratch.Name()).Output()
	first, _, _ := strings.Cut(string(listing), "\n")
	words := strings.Fields(first) // bits, fingerprint, name, (type)
	if len(words) < 4 {
		return HostKey{}, classify(string(complaints), nil, JumpFailed)
	}
	key := HostKey{Fingerprint: words[1], Type: strings.Trim(words[len(words)-1], "()"), knownHosts: c.knownHosts(c.settings(ctx))}
	key.entry, err = os.ReadFile(scratch.Name())
	return key, err
}

const usualKnownHosts = "~/.ssh/known_hosts"

// ForgetKey is the command that removes the host's key. ssh files a key by where its own
// configuration leads, which need not be the name or port in the inventory.
func (c Connection) ForgetKey(ctx context.Context) []string {
	s := c.settings(ctx)
	name := cmp.Or(s.first("hostname"), c.Address)
	if port := cmp.Or(s.first("port"), "22"); port != "22" {
		name = fmt.Sprintf("[%s]:%s", name, port)
	}
	words := []string{"ssh-keygen", "-R", cmp.Or(s.first("hostkeyalias"), name)}
	if file := c.knownHosts(s); file != c.locate(usualKnownHosts) {
		words = append(words, "-f", file)
	}
	return words
}

// knownHosts is the file to which ssh itself would add a key. ssh lists several with only a
// space between them, so the next one is told by how it starts.
func (c Connection) knownHosts(s settings) string {
	first, _, _ := strings.Cut(s.first("userknownhostsfile"), " /")
	first, _, _ = strings.Cut(first, " ~")
	return c.locate(cmp.Or(first, usualKnownHosts))
}

// Accept adds exactly this key to the user's known hosts.
func (k HostKey) Accept() error {
	if err := os.MkdirAll(filepath.Dir(k.knownHosts), 0o700); err != nil {
		return err
	}
	entry := k.entry
	if known, _ := os.ReadFile(k.knownHosts); len(known) > 0 && known[len(known)-1] != '\n' {
		entry = append([]byte{'\n'}, entry...)
	}
	file, err := os.OpenFile(k.knownHosts, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	_, err = file.Write(entry)
	return errors.Join(err, file.Close())
}

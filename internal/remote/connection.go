// Package remote runs shell scripts on an inventory's hosts. It goes through the system's ssh,
// as Ansible does, so the same configuration, agent, jump hosts and known hosts apply.
package remote

import (
	"cmp"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"unicode"

	"github.com/kballard/go-shellquote"

	"originate/inventory"
)

// Connection is how Ansible would reach a host and become root there.
type Connection struct {
	Address string
	Port    int // 0 leaves it to ssh
	User    string
	Key     string // a private key file; empty leaves it to ssh
	// Password, if set, is tried as well as the keys.
	Password string
	Local    bool
	Become   bool
	// BecomePassword may be set by a caller that has asked for it.
	BecomePassword string

	program    string
	options    []string
	becomeUser string
	noAgent    bool
	// flaw says why the host cannot be reached this way; every use returns it.
	flaw *Error
}

// For reads a host's connection variables. Where they cannot be followed, Run says so.
func For(host *inventory.Host) Connection {
	v := variables{host: host}
	// Of two spellings the first wins, as in Ansible.
	c := Connection{
		Address:        cmp.Or(v.text("ansible_ssh_host", "ansible_host"), host.Name),
		User:           cmp.Or(v.text("ansible_ssh_user", "ansible_user"), "root"),
		Key:            v.text("ansible_ssh_private_key_file", "ansible_private_key_file"),
		Become:         inventory.String(v.text("ansible_become", "ansible_sudo")).Bool(),
		BecomePassword: v.text("ansible_become_password", "ansible_become_pass", "ansible_sudo_password", "ansible_sudo_pass"),
		Password:       v.text("ansible_ssh_pass", "ansible_password"),
		program:        cmp.Or(v.text("ansible_ssh_executable"), "ssh"),
		becomeUser:     cmp.Or(v.text("ansible_become_user", "ansible_sudo_user"), "root"),
	}
	// A cluster's Ansible runs in its folder, wherever originate was started.
	if beside := filepath.Join(filepath.Dir(host.FileName()), c.Key); c.Key != "" && !filepath.IsAbs(c.Key) {
		if _, err := os.Stat(beside); err == nil {
			c.Key = beside
		}
	}
	for _, name := range []string{"ansible_ssh_common_args", "ansible_ssh_extra_args"} {
		words, err := shellquote.Split(v.text(name))
		if err != nil {
			v.refuse(Invalid, "%s has a quote that is not closed", name)
		}
		c.options = append(c.options, words...)
	}
	if port := v.text("ansible_ssh_port", "ansible_port"); port != "" {
		number, err := strconv.ParseUint(port, 10, 16)
		if err != nil {
			v.refuse(Invalid, "ansible_port is not a port number")
		}
		c.Port = int(number)
	}
	switch kind := v.text("ansible_connection"); kind {
	case "local":
		c.Local = true
	case "", "ssh", "smart", "paramiko", "paramiko_ssh":
		if !isPlainWord(c.Address) || !isPlainWord(c.User) {
			v.refuse(Invalid, "the host's address or user starts with a dash, or holds a character that no such name can have")
		}
	default:
		v.refuse(Unsupported, "ansible_connection is %s, and only ssh and local are followed", kind)
	}
	if method := v.text("ansible_become_method"); c.Become && method != "" && method != "sudo" {
		v.refuse(Unsupported, "ansible_become_method is %s, and only sudo is followed", method)
	}
	c.flaw = v.flaw
	return c
}

// isPlainWord keeps a name from becoming an option, or shell code by way of a ProxyCommand's %h.
func isPlainWord(name string) bool {
	return !strings.HasPrefix(name, "-") && !strings.Contains(name, "@-") && !strings.ContainsFunc(name, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("._-:@%+", r)
	})
}

// WithoutAgent is the same connection with no SSH agent to ask for keys.
func (c Connection) WithoutAgent() Connection {
	c.noAgent = true
	return c
}

// Package remote runs shell scripts on an inventory's hosts. It goes through the system's ssh,
// as Ansible does, so the same configuration, agent, jump hosts and known hosts apply.
package remote

import (
	"cmp"
	"os"
	"os/user"
	"path/filepath"
	"strconv"
	"strings"
	"unicode"

	"originate/internal/workspace"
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

	program string
	// dir is where ssh runs, and so where relative paths start. Empty is this process's own.
	dir string
	// keyAsWritten is Key before dir was put in front of it.
	keyAsWritten string
	// configured come from ansible.cfg and options from the inventory.
	configured, options []string
	becomeUser          string
	noAgent             bool
	// flaw says why the host cannot be reached this way; every use returns it.
	flaw *Error
}

// For reads a host's connection variables, and its cluster's ansible.cfg. Where they cannot be
// followed, Run says so.
func For(host *inventory.Host) Connection {
	target, _ := workspace.Resolve(host.FileName())
	v, cfg := variables{host: host}, target.Config()
	// Of two spellings the first wins, as in Ansible.
	c := Connection{
		Address:        cmp.Or(v.text("ansible_ssh_host", "ansible_host"), host.Name),
		User:           cmp.Or(v.text("ansible_ssh_user", "ansible_user"), cfg.Text("defaults", "remote_user"), "root"),
		Become:         inventory.String(cmp.Or(v.text("ansible_become", "ansible_sudo"), cfg.Text("privilege_escalation", "become"))).Bool(),
		BecomePassword: v.text("ansible_become_password", "ansible_become_pass", "ansible_sudo_password", "ansible_sudo_pass"),
		Password:       v.text("ansible_ssh_pass", "ansible_password"),
		program:        cmp.Or(v.text("ansible_ssh_executable"), cfg.Text("ssh_connection", "ssh_executable"), "ssh"),
		dir:            target.Dir,
		keyAsWritten:   cmp.Or(v.text("ansible_ssh_private_key_file", "ansible_private_key_file"), cfg.Text("defaults", "private_key_file")),
		configured:     withoutSharing(v.words("ssh_args in ansible.cfg", cfg.Text("ssh_connection", "ssh_args"))),
		becomeUser:     cmp.Or(v.text("ansible_become_user", "ansible_sudo_user"), cfg.Text("privilege_escalation", "become_user"), "root"),
	}
	c.findKey(filepath.Dir(host.FileName()))
	if !inventory.String(cmp.Or(cfg.Text("defaults", "host_key_checking"), "True")).Bool() {
		c.configured = append(c.configured, "-o", "StrictHostKeyChecking=no")
	}
	for _, name := range []string{"ansible_ssh_common_args", "ansible_ssh_extra_args"} {
		c.options = append(c.options, v.words(name, v.text(name))...)
	}
	if port := cmp.Or(v.text("ansible_ssh_port", "ansible_port"), cfg.Text("defaults", "remote_port")); port != "" {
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
	// Ansible runs no sudo for a user who is already the one wanted.
	c.Become = c.Become && c.becomeUser != c.loginName()
	method := cmp.Or(v.text("ansible_become_method"), cfg.Text("privilege_escalation", "become_method"), "sudo")
	if method == "sudo" && c.Become {
		method = filepath.Base(cmp.Or(v.text("ansible_become_exe", "ansible_sudo_exe"), method))
	}
	if c.Become && method != "sudo" {
		v.refuse(Unsupported, "Ansible would become root with %s, and only sudo is followed", method)
	}
	c.flaw = v.flaw
	return c
}

// findKey looks beside an inventory on its own too, since that is where its Ansible is likely to run.
func (c *Connection) findKey(inventoryDir string) {
	// Ansible expands this ~ itself, and by HOME.
	if home, err := os.UserHomeDir(); err == nil && strings.HasPrefix(c.keyAsWritten, "~/") {
		c.keyAsWritten = filepath.Join(home, c.keyAsWritten[2:])
	}
	if c.keyAsWritten == "" {
		return
	}
	if _, err := os.Stat(filepath.Join(inventoryDir, c.keyAsWritten)); err == nil && !filepath.IsAbs(c.keyAsWritten) {
		c.dir = inventoryDir
	}
	c.Key = c.locate(c.keyAsWritten)
}

func (c Connection) loginName() string {
	if !c.Local {
		return c.User
	}
	me, err := user.Current()
	if err != nil {
		return ""
	}
	return me.Username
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

// withoutSharing drops the options for sharing a connection, which have no part in a login of ours.
func withoutSharing(words []string) (kept []string) {
	for i := 0; i < len(words); i++ {
		if words[i] == "-o" && i+1 < len(words) && strings.HasPrefix(words[i+1], "Control") {
			i++
		} else {
			kept = append(kept, words[i])
		}
	}
	return kept
}

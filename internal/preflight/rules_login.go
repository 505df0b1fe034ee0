package preflight

import (
	"strings"

	"al.essio.dev/pkg/shellescape"

	"originate/internal/finding"
	"originate/internal/remote"
)

const stopsAtOnce = "Ansible stops at its first task on this host, and nothing else about the host could be checked."

// whenFailed judges a host whose login failed in one way; say words the verdict.
func whenFailed(kind remote.Kind, say func(*host, report) *verdict) func(*host, report) {
	return func(h *host, found report) {
		if h.access.failed(kind) {
			say(h, found).quoting(strings.Split(h.access.failure.Detail, "\n")...)
		}
	}
}

func loginRules() []rule {
	return []rule{{
		id: "connection-invalid", area: Login, summary: "A host's connection variables cannot work", why: stopsAtOnce,
		judge: whenFailed(remote.Invalid, func(_ *host, found report) *verdict {
			return found("ssh cannot use this host's connection settings.").fix("Correct its ansible_* variables, or your ssh configuration.")
		}),
	}, {
		id: "host-not-checked", area: Login, severity: finding.Warning, summary: "Only Ansible can work out how to reach a host",
		why: "The install may well work, but a mistake on this host will show only during the run.",
		judge: whenFailed(remote.Unsupported, func(_ *host, found report) *verdict {
			return found("This host was not checked.").fix("To have it checked, give its connection variables plain values.")
		}),
	}, {
		id: "ssh-client-missing", area: Login, summary: "This machine lacks ssh, or sshpass for a password", why: stopsAtOnce,
		judge: whenFailed(remote.NoClient, func(_ *host, found report) *verdict {
			return found("The program to log in with cannot be started.").fix("Install the OpenSSH client here, and sshpass if the inventory logs in by password.")
		}),
	}, {
		id: "host-unknown", area: Login, summary: "This machine cannot resolve a host's name", why: stopsAtOnce,
		judge: whenFailed(remote.Unresolved, func(h *host, found report) *verdict {
			return found("This machine cannot resolve %s.", h.connection.Address).
				fix("Check the spelling. If the name is not in DNS, add ansible_host=ADDRESS to the host's line.")
		}),
	}, {
		id: "jump-host-failed", area: Login, summary: "The jump host does not lead to a host", why: stopsAtOnce,
		judge: whenFailed(remote.JumpFailed, func(h *host, found report) *verdict {
			return found("The connection through the jump host failed.").
				fix("Try it by hand, which also lets you accept the jump host's key:\n%s", h.connection)
		}),
	}, {
		id: "ssh-refused", area: Login, summary: "Nothing listens on a host's SSH port", why: stopsAtOnce,
		judge: whenFailed(remote.Refused, func(_ *host, found report) *verdict {
			return found("The host is up, but refuses the SSH connection.").fix("Start sshd there, or set ansible_port to the port that it listens on.")
		}),
	}, {
		id: "host-unreachable", area: Login, summary: "A host does not answer", why: stopsAtOnce,
		judge: whenFailed(remote.Unreachable, func(h *host, found report) *verdict {
			return found("The host does not answer over SSH.").fix("See that it is running and that no firewall is in the way, then try:\n%s", h.connection)
		}),
	}, {
		id: "host-key-new", area: Login, summary: "ssh has not seen a host's key before",
		why: "Host keys are checked, so that the cluster's secrets go to no impostor. Ansible would stop here.",
		judge: func(h *host, found report) {
			if key := h.access.newKey; key != nil {
				found("The host's key is new: %s %s", key.Type, key.Fingerprint).
					fix("If it is the host's own, run 'originate preflight' in a terminal and accept it, or pass --accept-host-keys.")
			}
		},
	}, {
		id: "host-key-changed", area: Login, summary: "A host's key is not the one that ssh knows",
		why: "Either the machine was rebuilt, or another is answering in its place. ssh refuses to go on.",
		judge: whenFailed(remote.ChangedHostKey, func(h *host, found report) *verdict {
			return found("The host's key has changed since ssh last saw it.").
				fix("If you rebuilt the host, forget the old key with:\n%s", shellescape.QuoteCommand(h.access.forgetKey))
		}),
	}, {
		id: "login-denied", area: Login, summary: "A host accepts none of your SSH keys", why: stopsAtOnce,
		judge: whenFailed(remote.Denied, judgeDenial),
	}, {
		id: "host-hangs", area: Login, summary: "A host lets you in, but does not finish the probe",
		why: "What holds up a few shell commands will hold up the playbooks too.",
		judge: func(h *host, found report) {
			if h.access.failed(remote.TimedOut) || h.access.failed(remote.ScriptFailed) {
				found("The host let us in, but did not finish answering.").quoting(h.access.failure.Error()).
					fix("Log in and look for a full disk, a stuck mount or a heavy load. For a host that is only slow, raise --timeout.")
			}
		},
	}, {
		id: "agent-forwarded", area: Login, severity: finding.Warning, summary: "Logins depend on an agent that ends with this SSH session",
		why: "The install outlives this session, but could open no new connection after it.",
		judge: func(h *host, found report) {
			if h.access.forwarded {
				found("The login works only through this SSH session's agent.").
					fix("Stay connected until the install ends, or give this machine a key of its own with ssh-keygen and ssh-copy-id.")
			}
		},
	}}
}

func (a access) lockedKeys() []string {
	var paths []string
	for _, key := range a.identities {
		if key.Locked {
			paths = append(paths, key.Path)
		}
	}
	return paths
}

func judgeDenial(h *host, found report) *verdict {
	user, copyID := h.connection.User, shellescape.QuoteCommand(h.connection.CopyID())
	for _, key := range h.access.identities {
		if key.Exposed {
			return found("ssh ignores the key %s, because other users can read it.", key.Path).fix("Run: chmod 600 %s", shellescape.Quote(key.Path))
		}
	}
	switch locked := h.access.lockedKeys(); {
	case h.connection.Password != "":
		return found("The host refused the inventory's password for %s.", user).fix("Correct ansible_password, or better, log in by key:\n%s", copyID)
	case len(locked) > 0:
		return found("The login as %s was denied, and the key %s is locked by a passphrase.", user, locked[0]).
			fix("Unlock it for this session:\neval $(ssh-agent) && ssh-add %s", shellescape.Quote(locked[0]))
	case len(h.access.identities) == 0 && h.connection.Key != "":
		return found("The login as %s was denied, and the key file %s is not there.", user, h.connection.Key).fix("Correct ansible_ssh_private_key_file.")
	case len(h.access.identities) == 0:
		return found("The login as %s was denied, and this machine has no SSH key.", user).fix("Make one with ssh-keygen, then run:\n%s", copyID)
	}
	return found("The host does not accept your SSH key for %s.", user).
		fix("Add the key to its authorized_keys, even if the host is this very machine:\n%s\nIf you log in as another user, set ansible_user and ansible_become=True.", copyID)
}

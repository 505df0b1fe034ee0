package preflight

import (
	"strings"

	"originate/internal/remote"
	"originate/pinning"
)

const (
	needsRoot           = "The playbooks need root for nearly every task."
	interpreterVariable = "ansible_python_interpreter"
	python2, python3    = "/usr/bin/python", "/usr/bin/python3"
)

func rootRules() []rule {
	return []rule{{
		id: "sudo-password", area: Login, summary: "sudo on a host wants a password", why: needsRoot,
		judge: func(h *host, found report) {
			const fix = "Run 'originate install' in a terminal, which asks for it; or put '%s ALL=(ALL) NOPASSWD: ALL' in a file in /etc/sudoers.d there."
			if h.access.failed(remote.SudoPassword) {
				found("sudo asks for a password.").fix(fix, h.connection.User)
			} else if h.access.failed(remote.SudoWrong) {
				found("sudo refused the password that it was given.").fix(fix, h.connection.User)
			}
		},
	}, {
		id: "sudo-needs-terminal", area: Login, summary: "sudo on a host is set to require a terminal",
		why: "Ansible sends its modules through a pipe, with no terminal, so every task fails.",
		judge: whenFailed(remote.SudoTerminal, func(_ *host, found report) *verdict {
			return found("sudo refuses to run without a terminal.").fix("Remove the line 'Defaults requiretty' with visudo.")
		}),
	}, {
		id: "sudo-denied", area: Login, summary: "The login user may not use sudo", why: needsRoot,
		judge: whenFailed(remote.SudoDenied, func(h *host, found report) *verdict {
			return found("%s cannot become root with sudo.", h.connection.User).
				fix("Install sudo there and add the user to the group wheel, or log in as root.")
		}),
	}, {
		id: "not-root", area: Login, summary: "The inventory logs in as an ordinary user and does not become root", why: needsRoot,
		judge: func(h *host, found report) {
			if h.access.failure == nil && h.facts.uid != "0" {
				found("Commands on this host do not run as root.").fix("Set ansible_become=True in [OSEv3:vars].")
			}
		},
	}, {
		id: "python-missing", area: Login, summary: "A host lacks the Python that Ansible would use",
		why: "Ansible runs every task through Python on the host.",
		judge: func(h *host, found report) {
			if h.facts == nil || h.python() != "" {
				return
			}
			v := found("%s does not run on this host.", h.interpreters()[0]).fix("Install the package python there, or correct %s.", interpreterVariable)
			if h.facts.os.id == "fedora" {
				v.fix("Set %s=%s for Fedora hosts.", interpreterVariable, python3)
			}
		},
	}, {
		id: "python-wrong-major", area: Login, summary: "Ansible would use the wrong Python for a host's distribution",
		why: "The playbooks insist on Python 3 on Fedora. Elsewhere yum works only from Python 2.",
		judge: func(h *host, found report) {
			switch {
			case h.facts == nil:
			case h.facts.os.id == "fedora" && strings.HasPrefix(h.python(), "2."):
				found("This is Fedora, and Ansible would use Python 2.").fix("Set %s=%s for this host.", interpreterVariable, python3)
			case h.facts.os.isEL7() && strings.HasPrefix(h.python(), "3."):
				found("This is not Fedora, and Ansible would use Python 3.").fix("Set %s=%s for this host.", interpreterVariable, python2)
			}
		},
	}}
}

// interpreters lists the Pythons that Ansible would try, in its order.
func (h *host) interpreters() []string {
	if named := h.text(interpreterVariable); named != "" && !strings.HasPrefix(named, "auto") {
		return []string{named}
	}
	if pinning.Range(">= 2.8").Has(h.cluster.Release.Ansible) {
		return []string{python2, python3}
	}
	return []string{python2}
}

// python is the version that Ansible would get, or empty.
func (h *host) python() string {
	for _, interpreter := range h.interpreters() {
		if version := h.facts.pythons[interpreter]; version != "" {
			return version
		}
	}
	return ""
}

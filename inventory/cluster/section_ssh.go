package cluster

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"originate/internal/fault"
	"originate/inventory"
)

const (
	sshUser      = "ansible_user"
	sshKey       = "ansible_ssh_private_key_file"
	sshPort      = "ansible_port"
	sshArguments = "ansible_ssh_common_args"
	become       = "ansible_become"
	jumpOption   = "-o ProxyJump="
	usualSSHPort = 22
)

func sshSection() *Section {
	remote := func(s *Spec) bool { return !s.local() }
	const hop = `([A-Za-z0-9_][\w.-]*@)?[A-Za-z0-9][\w.-]*(:\d{1,5})?`
	questions := []*Question{
		textOf(Question{
			Flag: "ssh-user", Title: "SSH user", when: "with hosts other than this machine", Variables: []string{sshUser}, direct: true, applies: remote,
			Help:  "Who Ansible logs in as, with a key. Anyone but root needs sudo without a password.",
			blank: (*Spec).usualUser,
		}, func(s *Spec) *string { return &s.SSH.User }, matching(`[A-Za-z0-9_][\w.@-]*`, "a user name", "root or centos")),
		textOf(Question{
			Flag: "ssh-key", Title: "SSH key", when: "with hosts other than this machine", Variables: []string{sshKey}, direct: true, applies: remote,
			Help: "The private key file. Leave it blank to use your SSH agent and ~/.ssh/config.", without: "your SSH agent and usual keys",
		}, func(s *Spec) *string { return &s.SSH.Key }, privateKeyPath),
		numberOf(Question{
			Flag: "ssh-port", Title: "SSH port", when: "with hosts other than this machine", Variables: []string{sshPort}, direct: true, applies: remote,
			Help:  "The port of sshd. A host written as NAME:PORT keeps its own.",
			blank: always(strconv.Itoa(usualSSHPort)),
		}, func(s *Spec) *int { return &s.SSH.Port }, 1, highestPort),
		textOf(Question{
			Flag: "ssh-jump", Title: "Jump host", Variables: []string{sshArguments},
			Help: "A host through which the others are reached, as in admin@bastion.example.com:22.",
		}, func(s *Spec) *string { return &s.SSH.Jump }, matching(hop+`(,`+hop+`)*`, "a jump host", "admin@bastion.example.com:22")),
		toggleFor(Question{
			Flag: "sudo", Title: "Use sudo", Variables: []string{become}, direct: true,
			Help:    "Become root with sudo after logging in. It is on for every user but root.",
			missing: (*Spec).checkSudo,
		}, func(s *Spec) *Toggle { return &s.SSH.Sudo }, (*Spec).sudo),
	}
	return &Section{ID: "ssh", Title: "SSH", Questions: questions, summary: (*Spec).sshSummary, write: (*Spec).writeSSH, read: (*Spec).readSSH}
}

func privateKeyPath(answer string) (string, error) {
	if private, public := strings.CutSuffix(answer, ".pub"); public {
		return "", fault.Usage("%s is the public half of a key", answer).Hint("Type the private one: %s.", private)
	}
	return localPath(answer)
}

func (s *Spec) usualUser() string { return either(s.source.omits(sshUser), "", "root") }

// user is who the playbooks start as, and empty where ssh decides.
func (s *Spec) user() string {
	if s.local() {
		return s.machine.User
	}
	return cmp.Or(s.SSH.User, s.usualUser())
}

func (s *Spec) needsSudo() bool { return s.user() != "root" && (s.user() != "" || s.local()) }

func (s *Spec) sudo() bool { return s.SSH.Sudo.or(s.needsSudo()) }

func (s *Spec) checkSudo() error {
	if s.needsSudo() && !s.sudo() {
		return fault.Usage("the playbooks need root, and %s has no sudo", s.user()).Hint("Answer yes, or log in as root.")
	}
	return nil
}

func (s *Spec) sshSummary() string {
	line := "none: this machine"
	if !s.local() {
		line = fmt.Sprintf("%s, port %d", cmp.Or(s.user(), "your own user"), cmp.Or(s.SSH.Port, usualSSHPort))
	}
	return line + either(s.SSH.Jump == "", "", ", through "+s.SSH.Jump) + either(s.sudo(), ", with sudo", "")
}

func (s *Spec) writeSSH(out *sheet) {
	// On a local connection ansible_user=root would make Ansible think that it needs no sudo.
	if !s.local() {
		out.text(sshUser, s.user(), "Ansible logs in to every host as this user, with a key.")
		out.text(sshKey, s.SSH.Key, "The key to log in with.")
		if s.SSH.Port != 0 {
			out.add(sshPort, inventory.Int(s.SSH.Port), "Where sshd listens.")
		}
	}
	out.text(sshArguments, either(s.SSH.Jump == "", "", jumpOption+s.SSH.Jump), "The hosts are reached through this one.")
	if s.sudo() {
		out.add(become, inventory.Bool(true), "The playbooks need root, so they use sudo, which must not ask for a password.")
	}
}

// hopArguments is for a host that is itself a jump host: ssh refuses to reach it through itself.
func (c SSH) hopArguments(h Host) (arguments string, isHop bool) {
	before := ""
	for hop := range strings.SplitSeq(c.Jump, ",") {
		name, _, _ := strings.Cut(hop[strings.LastIndex(hop, "@")+1:], ":")
		if name != "" && (strings.EqualFold(name, h.Name) || name == h.Address) {
			return cmp.Or(before, jumpOption+"none"), true
		}
		before += either(before == "", jumpOption, ",") + hop
	}
	return "", false
}

func (s *Spec) readSSH(in *source) {
	if jump, ok := strings.CutPrefix(in.value(sshArguments).Text(), jumpOption); ok && !strings.Contains(jump, " ") {
		s.SSH.Jump = jump
	}
	if in.omits(become) && s.needsSudo() {
		s.SSH.Sudo = Off
	}
}

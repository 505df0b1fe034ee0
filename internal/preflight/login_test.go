package preflight_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"al.essio.dev/pkg/shellescape"

	"originate/internal/preflight"
	"originate/internal/testenv"
)

// operator logs in as an ordinary user whose password is "s3cr't pass", with a line of sudoers.
func operator(sudoers string) func(*scene) {
	return func(s *scene) {
		testenv.Program(s.t, "sudo")
		s.on(1, `useradd -m -p "$(openssl passwd -6 "s3cr't pass")" operator1; cp -r /root/.ssh /home/operator1; chown -R operator1 /home/operator1
			printf '`+sudoers+`\n' >/etc/sudoers`)
		s.set("ansible_user=operator1", "ansible_become=True")
	}
}

func byPassword(password string) func(*scene) {
	return func(s *scene) {
		testenv.Program(s.t, "sshpass")
		s.on(1, "rm -r /home/operator1/.ssh")
		s.set("ansible_ssh_pass=" + password)
	}
}

func control(script string) func(*scene) { return func(s *scene) { s.Run(s.t, script) } }

// configured makes the inventory part of a cluster folder, with an ansible.cfg.
func configured(config string) func(*scene) {
	return func(s *scene) {
		dir := filepath.Join(s.Home, `100% "mine"`)
		s.Run(s.t, "mkdir "+shellescape.Quote(dir)+"; mv ~/inventory.ini "+shellescape.Quote(dir))
		s.Inventory = filepath.Join(dir, "inventory.ini")
		s.write(filepath.Join(dir, "originate.ini"), "")
		s.write(filepath.Join(dir, "ansible.cfg"), config)
	}
}

func TestLoginGoesAsAnsibles(t *testing.T) {
	const free = "operator1 ALL=(ALL) NOPASSWD: ALL"
	const unchecked = "ansible_ssh_common_args=-o StrictHostKeyChecking=no -o UserKnownHostsFile=/dev/null"
	play(t, map[string]scenario{
		"mistyped key beside a good one": {pose: vars("ansible_ssh_private_key_file=/nowhere"), want: list("h1 error login-denied"), says: list("/nowhere is not there")},
		"root needs no sudo":             {pose: both(program("sudo", "exit 1"), vars("ansible_become=True"))},
		"password and unchecked keys":    {pose: both(operator(free), byPassword(`"s3cr't pass"`), vars(unchecked))},
		"password and a new key":         {pose: both(operator(free), byPassword(`"s3cr't pass"`), control("rm ~/.ssh/known_hosts")), want: list("h1 error host-key-new")},
		"passwords preferred":            {pose: control("echo PreferredAuthentications password >~/.ssh/config")},
		"changed key of an alias": {want: list("h1 error host-key-changed"), says: list("ssh-keygen -R 192.0.2.11 -f /etc/known"),
			pose: control(`echo "* $(cat ~/.ssh/id_ed25519.pub)" >/etc/known; printf 'HostName 192.0.2.11\nUserKnownHostsFile /etc/known\n' >~/.ssh/config`)},
		"another HOME": {want: list("h1 error login-denied"), says: list("chmod 600"),
			pose: both(control("chmod 644 ~/.ssh/id_ed25519"), func(s *scene) { s.env = list("HOME=/nowhere") })},
		"key in ansible.cfg":               {pose: both(configured("[defaults]\nprivate_key_file = key\n"), control("mv ~/.ssh/id_ed25519 ~/100*/ && cd ~/100* && mv id_ed25519 key"))},
		"port in ansible.cfg":              {pose: configured("[defaults]\nremote_port: 2222\n"), want: list("h1 error ssh-refused")},
		"the inventory's port comes first": {pose: both(configured("[defaults]\nremote_port = 2222\n"), vars("ansible_port=22"))},
		"no checking in ansible.cfg":       {pose: both(configured("[defaults]\nhost_key_checking = False\n"), control("rm ~/.ssh/known_hosts"))},
		"relative file in ssh_args": {want: list("h1 error ssh-refused"),
			pose: both(configured("[ssh_connection]\nssh_args = -o ControlMaster=auto\n  -F ssh.cfg\n"), control("cd ~/100* && echo Port 2222 >ssh.cfg"))},
	})
}

func TestLogin(t *testing.T) {
	const free, guarded = "operator1 ALL=(ALL) NOPASSWD: ALL", "operator1 ALL=(ALL) ALL"
	const throughH2 = `h1.example.test ansible_ssh_common_args='-o ProxyJump=root@%s'`
	jump := func(name string) func(*scene) {
		return func(s *scene) { s.add("[nodes]", strings.Replace(throughH2, "%s", name, 1)) }
	}
	play(t, map[string]scenario{
		"unknown name":             {pose: vars("ansible_host=nowhere.example.test"), want: list("h1 error host-unknown")},
		"closed port":              {pose: vars("ansible_ssh_port=2222"), want: list("h1 error ssh-refused")},
		"dead address":             {pose: vars("ansible_host=192.0.2.250"), want: list("h1 error host-unreachable")},
		"name as option":           {pose: vars("ansible_host=-oProxyCommand=x"), want: list("h1 error connection-invalid")},
		"bad ssh option":           {pose: vars("ansible_ssh_common_args=-o Nonsense=1"), want: list("h1 error connection-invalid")},
		"filtered value":           {pose: vars(`ansible_user={{ lookup("env", "USER") }}`), want: list("h1 warning host-not-checked")},
		"plain reference":          {pose: vars("who=root", "ansible_user={{ who }}", "ansible_host={{ inventory_hostname }}")},
		"key beside the inventory": {pose: both(control("mv ~/.ssh/id_ed25519 ~/'my key'"), vars("ansible_ssh_private_key_file=my key"))},
		"changed host key": {want: list("h1 error host-key-changed"), says: list("ssh-keygen -R h1.example.test"),
			pose: control(`echo "* $(cat ~/.ssh/id_ed25519.pub)" >~/.ssh/known_hosts`)},
		"readable key":      {pose: control("chmod 644 ~/.ssh/id_ed25519"), want: list("h1 error login-denied"), says: list("chmod 600")},
		"no key":            {pose: control("rm ~/.ssh/id_*"), want: list("h1 error login-denied"), says: list("ssh-keygen")},
		"locked key":        {pose: control("ssh-keygen -qp -N passphrase -f ~/.ssh/id_ed25519"), want: list("h1 error login-denied"), says: list("ssh-add")},
		"talkative shell":   {pose: shell("echo 'echo Welcome; echo oops >&2' >/root/.bashrc")},
		"jump host":         {hosts: 2, pose: jump("h2.example.test")},
		"dead jump host":    {pose: jump("nowhere.example.test"), want: list("h1 error jump-host-failed")},
		"sudo":              {pose: operator(free)},
		"login by password": {pose: both(operator(free), byPassword(`"s3cr't pass"`))},
		"wrong password":    {pose: both(operator(free), byPassword("wrong")), want: list("h1 error login-denied"), says: list("ansible_password")},
		"no become":         {pose: both(operator(free), vars("ansible_become=False")), want: list("h1 error not-root")},
		"sudo not allowed":  {pose: both(operator("root ALL=(ALL) ALL"), vars(`ansible_become_pass="s3cr't pass"`)), want: list("h1 error sudo-denied")},
		"requiretty":        {pose: operator(`Defaults requiretty\n` + free), want: list("h1 error sudo-needs-terminal")},
		"sudo password":     {pose: both(operator(guarded), vars(`ansible_become_pass="s3cr't pass"`))},
		"needless password": {pose: both(operator(free), vars(`ansible_become_pass=exit`))},
		"the rest without sudo": {pose: both(operator(guarded), shell("systemctl stop NetworkManager")),
			want: list("h1 error sudo-password", "h1 error networkmanager-inactive")},
		"no python":          {release: "3.10", pose: shell("rm /usr/bin/python"), want: list("h1 error python-missing")},
		"python 3 on centos": {pose: both(vars("ansible_python_interpreter=py3"), program("py3", "echo Python 3.6.8")), want: list("h1 error python-wrong-major")},
		"only the login":     {pose: both(shell("systemctl stop NetworkManager"), func(s *scene) { s.Purpose = preflight.LogIn })},
		"forwarded agent": {want: list("h1 warning agent-forwarded"), pose: func(s *scene) {
			s.Run(s.t, "ssh-agent -a ~/agent >/dev/null 2>&1; SSH_AUTH_SOCK=~/agent ssh-add; rm ~/.ssh/id_*")
			s.env = list("SSH_AUTH_SOCK="+s.Home+"/agent", "SSH_CONNECTION=192.0.2.99 1 192.0.2.1 22")
		}},
	})
}

func TestSudoPasswordIsAskedForAndNeverShown(t *testing.T) {
	t.Parallel()
	s := newScene(t, 1, "3.11")
	operator("operator1 ALL=(ALL) ALL")(s)
	s.SudoPassword = "not-the-password"
	if o := s.expect("h1 error sudo-password"); !o.NeedsSudoPassword || strings.Contains(o.Findings.Render(0), s.SudoPassword) {
		t.Errorf("got %+v", o)
	}
	s.SudoPassword = "s3cr't pass"
	s.expect()
}

func TestNewHostKeyIsShownAndAcceptedOnce(t *testing.T) {
	t.Parallel()
	s := newScene(t, 2, "3.11")
	s.add("[nodes]", "h1.example.test ansible_ssh_common_args='-o ProxyJump=root@192.0.2.12'")
	s.Run(t, `sed -i 's/^\*/192.0.2.12/' ~/.ssh/known_hosts; truncate -s -1 ~/.ssh/known_hosts`)
	fingerprint := strings.Fields(s.on(1, "ssh-keygen -lf /etc/ssh/ssh_host_ed25519_key"))[1]
	s.says(s.expect("h1 error host-key-new", "h2 error host-key-new"), fingerprint)
	s.Agree = true
	s.expect("h1 error host-key-new", "h2 error host-key-new")
	s.expect()
	if known, _ := os.ReadFile(s.Home + "/.ssh/known_hosts"); strings.Count(string(known), "\n") != 3 {
		t.Errorf("known_hosts:\n%s", known)
	}
}

func TestKeylessHostGetsTheCommandThatMendsIt(t *testing.T) {
	t.Parallel()
	s := newScene(t, 1, "3.11")
	s.set("ansible_port=22", "ansible_ssh_extra_args=-o Compression=no")
	s.on(1, "rm /root/.ssh/authorized_keys")
	o := s.expect("h1 error login-denied")
	if want := list("ssh-copy-id", "-p", "22", "-o", "Compression=no", "root@h1.example.test"); len(o.Keyless) != 1 || !slices.Equal(o.Keyless[0].Command, want) {
		t.Errorf("got %v", o.Keyless)
	}
}

func TestBusyJumpHostIsTriedAgain(t *testing.T) {
	s := newScene(t, 5, "3.11")
	s.Purpose = preflight.LogIn
	s.on(1, `sed -i 's/^MaxStartups.*/MaxStartups 3/' /etc/ssh/sshd_config; /usr/sbin/sshd -p 2222 -o PidFile=none`)
	s.set("ansible_ssh_common_args=-J root@h1.example.test:2222")
	s.expect()
}

func TestHangingHostsDoNotHoldUpTheOthers(t *testing.T) {
	s := newScene(t, 4, "3.11")
	s.Timeout = 8 * time.Second
	s.on(1, "kill -STOP $(cat /run/sshd.pid)")
	s.poseProgram(2, "uname", "sleep 600")
	o := s.expect("h1 error host-unreachable", "h2 error host-hangs")
	if first := slices.Sorted(slices.Values(o.Order[:2])); !slices.Equal(first, list("h3.example.test", "h4.example.test")) {
		t.Errorf("the hosts answered in the order %v", o.Order)
	}
}

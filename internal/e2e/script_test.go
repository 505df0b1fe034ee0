package e2e

import (
	"os/exec"
	"path/filepath"
	"testing"

	"originate/pinning/toolchain/toolchaintest"
)

func TestBundleInstallsWithoutOriginate(t *testing.T) {
	t.Parallel()
	r := allInOne(t, 1)
	r.exits(0, "export", clusterName, "--format", "bundle", "-o", "bundle.tar.gz")
	elsewhere := filepath.Join(t.TempDir(), "unpacked $(here), 100%")
	must(t, exec.Command("sh", "-ec", `mkdir "$0"; tar -xzf "$1" -C "$0" --strip-components=1`, elsewhere, filepath.Join(r.work, "bundle.tar.gz")).Run())

	script := r.Command(filepath.Join(elsewhere, "install.sh"), "-v")
	wheels, python := toolchaintest.Wheelhouse(t)
	archive := filepath.Join(t.TempDir(), "playbooks.tar.gz")
	must(t, exec.Command("tar", "-czf", archive, "-C", filepath.Dir(r.playbooks), filepath.Base(r.playbooks)).Run())
	script.Env = append(script.Env, "PLAYBOOKS="+archive, "PYTHON="+python, "PIP_NO_INDEX=1", "PIP_FIND_LINKS="+wheels)
	out, err := script.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	contains(t, string(out), "Using "+elsewhere+"/ansible.cfg", "PLAY [Package repositories]")
	if got := r.Hosts[0].Run(t, "cat firewall phases"); got != "root\netcd\nmaster" {
		t.Errorf("what ran on the host: %q", got)
	}
}

func TestEnvironmentCannotChangeAPinnedRun(t *testing.T) {
	t.Parallel()
	r := allInOne(t, 1)
	write(t, filepath.Join(r.Home, ".ansible.cfg"), "[defaults]\nstrategy = absent\n[tags]\nskip = untagged\n")
	cmd := r.command("install", clusterName)
	cmd.Env = append(cmd.Env, "ANSIBLE_STRATEGY=absent", "ANSIBLE_CONFIG="+filepath.Join(r.Home, ".ansible.cfg"), "PYTHONHOME=/absent")
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	contains(t, r.Hosts[0].Run(t, "cat phases"), "master")
}

func TestSudoPasswordIsAskedOnceAndKeptNowhere(t *testing.T) {
	t.Parallel()
	const password = "pa ss'{{ word }}"
	r := allInOne(t, 1, "--ssh-user", "centos")
	r.Hosts[0].Run(t, `useradd -m centos; cp -r .ssh ~centos; chown -R centos ~centos; echo "centos:`+password+`" | chpasswd
echo 'centos ALL=(ALL) ALL' >/etc/sudoers.d/centos; touch hold-firewall`)
	contains(t, r.exits(1, "install", clusterName), "sudo")

	term, _ := r.terminal("install", clusterName)
	term.WaitFor("Password for sudo")
	term.Send(password, "\r")
	term.WaitFor("of 600")
	lacks(t, r.processes(), password)
	r.Hosts[0].Run(t, "rm hold-firewall")
	if status := term.ExitStatus(); status != 0 {
		t.Fatalf("exit status %d\n%s", status, term.Screen())
	}
	contains(t, r.Hosts[0].Run(t, "cat firewall"), "root")
	if found, _ := exec.Command("grep", "-rlF", password, r.work).Output(); len(found) > 0 {
		t.Errorf("the password is in %s", found)
	}
}

package main

import (
	"os/exec"
	"testing"

	"originate/internal/lab"
	"originate/internal/termtest"
	"originate/internal/testenv"
	"originate/pinning"
	"originate/pinning/toolchain/toolchaintest"
)

// withAnsible lets the command find the pinned Ansible that the tests keep.
func withAnsible(t *testing.T, cmd *exec.Cmd) *exec.Cmd {
	toolchaintest.Ansible(t, pinning.Recommended().Ansible)
	cmd.Env = append(cmd.Env, "XDG_CACHE_HOME="+testenv.Cache(t))
	return cmd
}

func TestPrepareWipesNoDiskForYes(t *testing.T) {
	l := lab.Start(t, 3)
	dir := labCluster(t, l)
	l.Run(t, `printf '%s\n' '[OSEv3:children]' glusterfs '[glusterfs]' "h[1:3].example.test glusterfs_devices='[\"/dev/sdb\"]'" >>`+dir+"/inventory.ini")
	for _, host := range l.Hosts {
		host.Run(t, "truncate -s 20M /dev/sdb")
	}
	l.Hosts[1].Run(t, "mkswap /dev/sdb")
	for _, answer := range []struct {
		typed  string
		status int
		holds  string
	}{{"", 1, "swap"}, {"y", 0, ""}} {
		term := termtest.Start(t, withAnsible(t, l.Command(testenv.Binary(t), "prepare", dir, "--plain", "--yes")), 120, 80)
		term.WaitFor("On h2.example.test, wipe /dev/sdb")
		term.Send(answer.typed, termtest.Enter)
		status := term.ExitStatus()
		if holds := l.Hosts[1].Run(t, "blkid -p -o value -s TYPE /dev/sdb || :"); status != answer.status || holds != answer.holds {
			t.Fatalf("after %q: exit status %d, and the disk holds %q\n%s", answer.typed, status, holds, term.Screen())
		}
	}
}

func TestPrepareOffersToCopyTheKey(t *testing.T) {
	testenv.Program(t, "ssh-copy-id")
	l := lab.Start(t, 1)
	dir := labCluster(t, l)
	l.Hosts[0].Run(t, `rm /root/.ssh/authorized_keys; usermod -p "$(openssl passwd -6 sesame)" root`)
	term := termtest.Start(t, withAnsible(t, l.Command(testenv.Binary(t), "prepare", dir, "--plain")), 120, 80)
	term.WaitFor("ssh-copy-id")
	term.Send("y", termtest.Enter)
	term.WaitFor("password:")
	term.Send("sesame", termtest.Enter)
	term.WaitFor("Hosts: ready.")
}

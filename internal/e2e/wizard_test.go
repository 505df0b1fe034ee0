package e2e

import (
	"testing"

	"originate/internal/termtest"
)

func (r *rig) throughTheWizard() *termtest.Terminal {
	term, _ := r.terminal()
	answer(term, r.Hosts[0].Name)
	return term
}

// answer answers the four questions of an all-in-one, and chooses Install.
func answer(term *termtest.Terminal, host string) {
	term.WaitFor("All-in-one")
	term.Send(termtest.Enter)
	term.WaitFor("openshift_pkg_version")
	term.Send(termtest.Enter, termtest.CtrlU, host, termtest.Enter)
	term.Send(adminPassword, termtest.Enter, adminPassword, termtest.Enter)
	term.WaitFor("[ Install ]")
	term.Send(termtest.Enter)
}

func TestFromTheFirstQuestionToAFinishedRun(t *testing.T) {
	t.Parallel()
	r := newRig(t, 1)
	host := r.Hosts[0]
	host.Run(t, "touch hold-etcd")
	term := r.throughTheWizard()
	contains(t, term.WaitFor("retry 2 of 600"), "etcd Install", "Wait for etcd", host.Name, "Node Join", "Verify the Cluster")
	host.Run(t, "rm hold-etcd")
	if status := term.ExitStatus(); status != 0 {
		t.Fatalf("exit status %d\n%s", status, term.Screen())
	}
	contains(t, term.Screen(), "https://"+host.Name+":8443/console", "oc login")
	lacks(t, term.Output(), adminPassword)
	if got := host.Run(t, "cat firewall phases"); got != "root\netcd\nmaster" {
		t.Errorf("what ran on the host: %q", got)
	}
}

func TestFromTheFirstQuestionToAFailedPhase(t *testing.T) {
	t.Parallel()
	r := newRig(t, 1)
	r.Hosts[0].Run(t, "echo 'no room at the inn' >fail-etcd")
	term := r.throughTheWizard()
	contains(t, term.WaitFor("r resume"), "no room at the inn", "etcd Install", "Set up etcd")
	term.Send("q")
	if status := term.ExitStatus(); status != 1 {
		t.Fatalf("exit status %d\n%s", status, term.Screen())
	}
	contains(t, term.Screen(), "--resume")
	lacks(t, term.Output(), "oc login")
}

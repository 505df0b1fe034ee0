package lab_test

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"originate/internal/lab"
	"originate/internal/termtest"
)

func TestHostsPoseAsCentOSAndKeepTheirChanges(t *testing.T) {
	l := lab.Start(t, 2)
	got := l.Run(t, `ssh h2.example.test 'hostname -f; cat /etc/redhat-release; touch /etc/lab-was-here; python -c "import dbus, yaml"'`)
	if want := "h2.example.test\nCentOS Linux release 7.9.2009 (Core)"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	for path, want := range map[string]bool{
		l.Hosts[1].Path("/etc/lab-was-here"): true,
		l.Hosts[0].Path("/etc/lab-was-here"): false,
		"/etc/lab-was-here":                  false,
	} {
		if _, err := os.Stat(path); (err == nil) != want {
			t.Errorf("%s: exists = %v, want %v", path, err == nil, want)
		}
	}
	if routes := l.Run(t, "ip -o route"); !strings.HasPrefix(routes, "192.0.2.0/24") || strings.Contains(routes, "\n") {
		t.Errorf("the control side has a way out: %s", routes)
	}
}

func TestAPIRefusesWhileMarkedDown(t *testing.T) {
	l := lab.Start(t, 2)
	if got := l.Hosts[1].Run(t, "oc get nodes -o json"); strings.Count(got, "kubeletVersion") != 2 {
		t.Errorf("want two nodes: %s", got)
	}
	l.Hosts[0].Run(t, "touch /var/lib/lab/cluster/api-down")
	if out, err := l.Hosts[1].Command("oc", "get", "--raw", "/healthz").CombinedOutput(); err == nil || !strings.Contains(string(out), "was refused") {
		t.Errorf("got %q, %v", out, err)
	}
}

func TestCommandAnswersItsOwnSignals(t *testing.T) {
	l := lab.Start(t, 0)
	for _, name := range []string{"terminal", "Signal"} {
		cmd := l.Command("sh", "-c", `trap 'exit 42' INT; echo "in $PWD"; while :; do sleep 0.05; done`)
		cmd.Dir = l.Home
		term := termtest.Start(t, cmd, 80, 24)
		term.WaitFor("in " + l.Home)
		if name == "terminal" {
			term.Send("\x03")
		} else if err := lab.Signal(cmd, syscall.SIGINT); err != nil {
			t.Fatal(err)
		}
		if got := term.ExitStatus(); got != 42 {
			t.Errorf("%s: exit status %d, want 42", name, got)
		}
	}
}

func TestDetachedProcessLivesOn(t *testing.T) {
	l := lab.Start(t, 0)
	pid := l.Run(t, "setsid sleep 600 </dev/null >/dev/null 2>&1 & echo $!")
	l.Run(t, "kill -0 "+pid)
}

func TestLabEndsWithAKilledTest(t *testing.T) {
	if os.Getenv("LAB_VICTIM") != "" {
		l := lab.Start(t, 1)
		fmt.Println(filepath.Dir(l.Home), l.Hosts[0].Path("/etc"))
		time.Sleep(time.Minute)
		return
	}
	lab.Start(t, 0) // skips where the victim would
	victim := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
	victim.Env = append(os.Environ(), "LAB_VICTIM=1")
	out, _ := victim.StdoutPipe()
	if err := victim.Start(); err != nil {
		t.Fatal(err)
	}
	line, _ := bufio.NewReader(out).ReadString('\n')
	_ = victim.Process.Kill()
	_ = victim.Wait()
	if !strings.HasPrefix(line, "/") {
		t.Fatalf("the victim said %q", line)
	}
	deadline := time.Now().Add(time.Minute)
	for path := range strings.FieldsSeq(line) {
		for _, err := os.Stat(path); err == nil; _, err = os.Stat(path) {
			if time.Now().After(deadline) {
				t.Fatalf("%s is still there", path)
			}
			time.Sleep(20 * time.Millisecond)
		}
	}
}

package remote_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"originate/internal/remote"
	"originate/inventory"
)

// Real ssh, sshd and sudo are tried in package preflight's lab tests. Here a script stands in for ssh.
func connect(t *testing.T, hostLine, ssh string) (c remote.Connection, dir string) {
	t.Helper()
	dir = t.TempDir()
	program := filepath.Join(dir, "ssh")
	if err := os.WriteFile(program, []byte("#!/bin/sh\ncd \"${0%/*}\"; printf '%s\\n' \"$@\" >args\n"+ssh), 0o700); err != nil {
		t.Fatal(err)
	}
	inv := inventory.Parse("hosts.ini", []byte("[nodes]\n"+hostLine+"\n[nodes:vars]\nansible_ssh_executable="+program+"\n"))
	return remote.For(inv.Hosts[0]), dir
}

func TestConnectionVariablesReachSSH(t *testing.T) {
	for line, want := range map[string]string{
		"a":      "-oUser=root -- a /bin/sh",
		"a:2222": "-oPort=2222 -oUser=root -- a /bin/sh",
		"a ansible_host=new ansible_ssh_host=old ansible_ssh_user=u":                 "-oUser=u -- old",
		"a ansible_private_key_file=/k ansible_ssh_extra_args='-J b'":                `-oIdentityFile="/k" -oUser=root -J b -- a`,
		`a domain=example.test ansible_host="{{ inventory_hostname }}.{{ domain }}"`: "-- a.example.test",
	} {
		c, dir := connect(t, line, "exec sh")
		if out, err := c.Run(t.Context(), "echo hello", time.Minute); out != "hello\n" || err != nil {
			t.Fatalf("%s: got %q, %v", line, out, err)
		}
		args, _ := os.ReadFile(filepath.Join(dir, "args"))
		if got := strings.ReplaceAll(string(args), "\n", " "); !strings.Contains(got, want) {
			t.Errorf("%s: ssh got %q, want %q in it", line, got, want)
		}
	}
}

func TestWhatCannotBeFollowedNeverReachesSSH(t *testing.T) {
	for line, want := range map[string]remote.Kind{
		"a ansible_host=-oProxyCommand=x":                              remote.Invalid,
		"a ansible_host='$(reboot)'":                                   remote.Invalid,
		"a ansible_host=root@-F":                                       remote.Invalid,
		"a ansible_user='x;y'":                                         remote.Invalid,
		"a ansible_port=99999":                                         remote.Invalid,
		`a ansible_ssh_common_args="-o 'open"`:                         remote.Invalid,
		"a ansible_connection=winrm":                                   remote.Unsupported,
		"a ansible_user=u ansible_become=yes ansible_become_method=su": remote.Unsupported,
		"a ansible_user=u ansible_become=yes ansible_become_exe=dzdo":  remote.Unsupported,
		`a ansible_host="{{ ansible_host }}"`:                          remote.Unsupported,
		`a ansible_host="{{ missing | default('x') }}"`:                remote.Unsupported,
	} {
		c, dir := connect(t, line, "")
		if _, err := c.Run(t.Context(), "", time.Minute); remote.KindOf(err) != want {
			t.Errorf("%s: got %v, want %q", line, err, want)
		}
		if _, err := os.Stat(filepath.Join(dir, "args")); err == nil {
			t.Errorf("%s: ssh ran", line)
		}
	}
}

func TestScriptKeepsItsInputAndItsFailure(t *testing.T) {
	c, _ := connect(t, "a", "echo a banner; exec sh")
	out, err := c.Run(t.Context(), "cat\necho after\nprintf '\\033[2Jbad\\n' >&2\nexit 255", time.Minute)
	if out != "after\n" || remote.KindOf(err) != remote.ScriptFailed || !strings.HasSuffix(err.Error(), ": bad") {
		t.Errorf("got %q, %q", out, err)
	}
}

func TestTimeoutAndCancellationAreToldApart(t *testing.T) {
	c, _ := connect(t, "a", "sleep 600")
	if _, err := c.Run(t.Context(), "", 50*time.Millisecond); remote.KindOf(err) != remote.Unreachable {
		t.Errorf("timeout: got %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	time.AfterFunc(50*time.Millisecond, cancel)
	if _, err := c.Run(ctx, "", time.Minute); !errors.Is(err, context.Canceled) {
		t.Errorf("cancellation: got %v", err)
	}
}

// The complaints are those of real clients: 7.4p1, 9.2p1 and 10.5p1.
func TestComplaintsOfEachOpenSSH(t *testing.T) {
	const (
		lost74  = "ssh_exchange_identification: Connection closed by remote host"
		lost10  = "Connection closed by UNKNOWN port 65535"
		lost9   = "kex_exchange_identification: Connection closed by remote host\n" + lost10
		unknown = "ssh: Could not resolve hostname b: Name or service not known\n"
		jump    = "proxyjump b"
	)
	for _, c := range []struct {
		setting, complaint string
		want               remote.Kind
		passing            bool
	}{
		{"", lost74, remote.Unreachable, false},
		{jump, unknown + lost74, remote.JumpFailed, false},
		{"proxycommand ssh -qW %h:%p b", lost74, remote.JumpFailed, false},
		{jump, unknown + lost9, remote.JumpFailed, false},
		{jump, unknown + lost10, remote.JumpFailed, false},
		{jump, "ssh_exchange_identification: read: Connection reset by peer\n" + lost74, remote.JumpFailed, true},
		{jump, "Connection reset by 192.0.2.11 port 2222\n" + lost10, remote.JumpFailed, true},
		{jump, "Permission denied (publickey).", remote.Denied, false},
		{"", "ssh: connect to host a port 22: Permission denied", remote.Unreachable, false},
	} {
		connection, _ := connect(t, "a", fmt.Sprintf("case $* in *' -G '*) echo '%s' ;; *) echo '%s' >&2; exit 255 ;; esac", c.setting, c.complaint))
		_, err := connection.Run(t.Context(), "", time.Minute)
		if e, ok := errors.AsType[*remote.Error](err); !ok || e.Kind != c.want || e.Passing() != c.passing {
			t.Errorf("%q: got %v, want %q and passing %v", c.complaint, err, c.want, c.passing)
		}
	}
}

func TestLongerTimeoutWaitsAsLongAsAnsibleToConnect(t *testing.T) {
	for timeout, want := range map[time.Duration]string{30 * time.Second: "10", time.Minute: "20", time.Hour: "30"} {
		c, dir := connect(t, "a", "exec sh")
		_, err := c.Run(t.Context(), "", timeout)
		if args, _ := os.ReadFile(filepath.Join(dir, "args")); err != nil || !strings.Contains(string(args), "ConnectTimeout="+want+"\n") {
			t.Errorf("%v: ssh got %q, %v", timeout, args, err)
		}
	}
}

func TestFloodIsCutShort(t *testing.T) {
	c, _ := connect(t, "a", "exec sh")
	if out, err := c.Run(t.Context(), "head -c 20000000 /dev/zero", time.Minute); err != nil || len(out) > 8<<20 {
		t.Errorf("got %d bytes, %v", len(out), err)
	}
}

package lab

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
)

// machine is a set of namespaces. Its first process waits for the end of a pipe that only
// this process holds, and the kernel ends all the others with it.
type machine struct {
	unshare  *exec.Cmd
	lifeline io.Closer
}

const systemPath = "PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin"

// boot runs one of the lab's scripts as a machine's first process, until it prints a line.
func boot(dir, script string, args ...string) (*machine, error) {
	cmd := exec.Command("unshare", "--net", "--mount", "--uts", "--ipc", "--pid", "--fork", "--kill-child", "--mount-proc",
		"bash", "-euo", "pipefail", filepath.Join(dir, "scripts", script))
	cmd.Args = append(cmd.Args, args...)
	cmd.Env = []string{systemPath, "LAB=" + dir}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	var complaints bytes.Buffer
	cmd.Stderr = &complaints
	lifeline, err := cmd.StdinPipe()
	if err != nil {
		return nil, err
	}
	out, err := cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	m := &machine{cmd, lifeline}
	if _, err := bufio.NewReader(out).ReadString('\n'); err != nil {
		m.halt()
		return nil, fmt.Errorf("%s: %s", script, complaints.Bytes())
	}
	return m, nil
}

func (m *machine) halt() {
	if m != nil {
		m.lifeline.Close()
		_ = m.unshare.Wait()
	}
}

func (m *machine) proc(name string) string {
	return fmt.Sprintf("/proc/%d/%s", m.unshare.Process.Pid, name)
}

// command enters the machine. nsenter stays behind as the program's parent; it ignores the
// terminal's signals so that it can pass on the status with which the program answers them.
func (m *machine) command(options, name string, args ...string) *exec.Cmd {
	enter := fmt.Sprintf(`trap '' INT QUIT; exec nsenter --target %d --net --mount --uts --ipc --pid=%s %s env --default-signal=INT,QUIT "$@"`,
		m.unshare.Process.Pid, m.proc("ns/pid_for_children"), options)
	return exec.Command("/bin/sh", append([]string{"-c", enter, "sh", name}, args...)...)
}

// ip runs ip(8) commands, one a line, in the machine's network.
func (m *machine) ip(format string, args ...any) error {
	cmd := exec.Command("nsenter", "--net="+m.proc("ns/net"), "env", systemPath, "ip", "-batch", "-")
	cmd.Stdin = strings.NewReader(fmt.Sprintf(format, args...))
	if out, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("ip: %w: %s", err, out)
	}
	return nil
}

// Signal signals the program of a started Command. Its Process is only the way into the lab.
func Signal(cmd *exec.Cmd, signal syscall.Signal) error {
	children, err := os.ReadFile(fmt.Sprintf("/proc/%[1]d/task/%[1]d/children", cmd.Process.Pid))
	if err != nil {
		return err
	}
	pid, err := strconv.Atoi(strings.TrimSpace(string(children)))
	if err != nil {
		return os.ErrProcessDone
	}
	return syscall.Kill(pid, signal)
}

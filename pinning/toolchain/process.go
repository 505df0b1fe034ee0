package toolchain

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"
)

// Variables that Ansible, Python, Mitogen or the playbooks obey. The 3.6 playbooks read the
// lower-case ones through their oo_option lookup, and oc on a local host reads KUBECONFIG.
var (
	scrubbedPrefixes = []string{"ANSIBLE_", "_ANSIBLE_", "PYTHON", "MITOGEN_", "OO_", "openshift_", "docker_"}
	scrubbedNames    = []string{"DISPLAY_SKIPPED_HOSTS", "NETWORK_GROUP_MODULES", "KUBECONFIG", "ose_version"}
)

func isScrubbed(variable string) bool {
	name, _, _ := strings.Cut(variable, "=")
	return slices.Contains(scrubbedNames, name) ||
		slices.ContainsFunc(scrubbedPrefixes, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
}

func scrubbedEnviron() []string { return slices.DeleteFunc(os.Environ(), isScrubbed) }

// Ignored names the user's settings that are present and that a run leaves out.
func Ignored() []string {
	var names []string
	for _, variable := range os.Environ() {
		if name, _, _ := strings.Cut(variable, "="); isScrubbed(variable) {
			names = append(names, name)
		}
	}
	if home, err := os.UserHomeDir(); err == nil && exists(filepath.Join(home, ".ansible.cfg")) {
		names = append(names, "~/.ansible.cfg")
	}
	return names
}

// Environ is this process's environment, made fit to run the Ansible in: without what would change
// a run, and with the system's programs first on PATH, since a local connection inherits it. An
// activated conda environment or venv, and then the Ansible's own bin, come last.
// The caller adds ANSIBLE_CONFIG.
func (e *Environment) Environ() []string {
	var system, last []string
	for _, dir := range filepath.SplitList(os.Getenv("PATH")) {
		if parent := filepath.Dir(dir); parent == os.Getenv("CONDA_PREFIX") || parent == os.Getenv("VIRTUAL_ENV") {
			last = append(last, dir)
		} else {
			system = append(system, dir)
		}
	}
	path := slices.Concat(system, last, []string{filepath.Dir(e.AnsiblePlaybook)})
	environ := slices.DeleteFunc(scrubbedEnviron(), func(v string) bool { return strings.HasPrefix(v, "PATH=") })
	return append(environ, "PATH="+strings.Join(path, string(os.PathListSeparator)))
}

// command prepares a program whose children end with it when ctx is cancelled.
func command(ctx context.Context, program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Env = scrubbedEnviron()
	// A session of its own has no terminal, so a password prompt fails instead of hanging unseen.
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	cmd.WaitDelay = time.Second
	return cmd
}

// run reports what the program prints, and quotes the end of it if the program fails.
func (c *Cache) run(ctx context.Context, cmd *exec.Cmd) error {
	out := &lastLines{report: c.say}
	cmd.Stderr = out
	if cmd.Stdout == nil {
		cmd.Stdout = out
	}
	err := cmd.Run()
	switch {
	case err == nil:
		return nil
	case ctx.Err() != nil:
		return ctx.Err()
	}
	_, _ = out.Write([]byte("\n"))
	return fmt.Errorf("%s: %w%s", filepath.Base(cmd.Path), err, strings.Join(out.lines, ""))
}

func (c *Cache) output(ctx context.Context, cmd *exec.Cmd) (string, error) {
	var out strings.Builder
	cmd.Stdout = &out
	err := c.run(ctx, cmd)
	return strings.TrimSpace(out.String()), err
}

type lastLines struct {
	report  func(string)
	partial []byte
	lines   []string
}

func (l *lastLines) Write(p []byte) (int, error) {
	const keep = 12
	l.partial = append(l.partial, p...)
	for {
		end := bytes.IndexAny(l.partial, "\r\n")
		if end < 0 {
			return len(p), nil
		}
		if line := strings.TrimSpace(string(l.partial[:end])); line != "" {
			l.report(line)
			l.lines = append(l.lines[max(0, len(l.lines)-keep+1):], "\n  | "+line)
		}
		l.partial = l.partial[end+1:]
	}
}

package remote

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"al.essio.dev/pkg/shellescape"
)

// command runs a program with no terminal to prompt on. Its children, such as a jump host's
// ssh, end with it.
func (c Connection) command(ctx context.Context, program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Env = slices.DeleteFunc(os.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return name == "DISPLAY" || name == "WAYLAND_DISPLAY" || name == "SSH_ASKPASS_REQUIRE" || name == "SSH_AUTH_SOCK" && c.noAgent
	})
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	cmd.WaitDelay = time.Second
	return cmd
}

// arguments puts ours before the inventory's, since ssh keeps the first value of each option.
func (c Connection) arguments(ours ...string) []string {
	always := []string{"-T", "-oControlPath=none", "-oClearAllForwardings=yes", "-l", c.User}
	return slices.Concat(always, ours, c.keyAndPort(), c.options, []string{"--", c.Address})
}

func (c Connection) keyAndPort() (words []string) {
	if c.Key != "" {
		words = append(words, "-i", expandHome(c.Key))
	}
	if c.Port != 0 {
		words = append(words, "-p", strconv.Itoa(c.Port))
	}
	return words
}

func connectTimeout(timeout time.Duration) string {
	const longest = 10 // seconds, as in upstream's ansible.cfg
	return fmt.Sprintf("-oConnectTimeout=%d", min(longest, max(1, int(timeout.Seconds()))))
}

// login prepares ssh to start a shell. The caller closes its ExtraFiles.
func (c Connection) login(ctx context.Context, timeout time.Duration) (*exec.Cmd, error) {
	if c.Password == "" {
		return c.command(ctx, c.program, append(c.arguments(connectTimeout(timeout), "-oBatchMode=yes"), "/bin/sh")...), nil
	}
	// Ansible too hands a password to sshpass through a pipe.
	read, write, err := os.Pipe()
	if err != nil {
		return nil, failure(NoClient, "%v", err)
	}
	go func() {
		defer write.Close()
		fmt.Fprintln(write, c.Password)
	}()
	ssh := c.arguments(connectTimeout(timeout), "-oNumberOfPasswordPrompts=1", "-oStrictHostKeyChecking=yes")
	cmd := c.command(ctx, "sshpass", slices.Concat([]string{"-d3", c.program}, ssh, []string{"/bin/sh"})...)
	cmd.ExtraFiles = []*os.File{read}
	return cmd, nil
}

func closeAll(files []*os.File) {
	for _, file := range files {
		file.Close()
	}
}

// setting returns each value that ssh would use for one of its options, named in lower case.
func (c Connection) setting(ctx context.Context, option string) []string {
	out, _ := c.command(ctx, c.program, c.arguments("-G")...).Output()
	var values []string
	for line := range strings.Lines(string(out)) {
		if value, ok := strings.CutPrefix(strings.TrimSpace(line), option+" "); ok {
			values = append(values, value)
		}
	}
	return values
}

// CopyID is the command that installs the user's public key on the host. It asks for a password.
func (c Connection) CopyID() []string {
	words := append([]string{"ssh-copy-id"}, c.keyAndPort()...)
	// It takes ssh's options only in the -o form.
	for i, word := range c.options {
		switch {
		case len(word) > 2 && strings.HasPrefix(word, "-o"):
			words = append(words, "-o", word[2:])
		case i > 0 && c.options[i-1] == "-o":
			words = append(words, "-o", word)
		case i > 0 && c.options[i-1] == "-J":
			words = append(words, "-o", "ProxyJump="+word)
		}
	}
	return append(words, c.User+"@"+c.Address)
}

// String is the command with which a person can try the same login.
func (c Connection) String() string {
	return shellescape.QuoteCommand(slices.Concat([]string{c.program}, c.keyAndPort(), c.options, []string{c.User + "@" + c.Address}))
}

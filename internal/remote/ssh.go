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

// ssh prepares the client in the folder where Ansible would run it.
func (c Connection) ssh(ctx context.Context, program string, args ...string) *exec.Cmd {
	cmd := c.command(ctx, program, args...)
	cmd.Dir = c.dir
	return cmd
}

// arguments has ours first, since ssh keeps the first value of each option. The rest are in
// Ansible's order and spelling: after -i, unlike IdentityFile, a missing key lets the usual ones in.
func (c Connection) arguments(ours ...string) []string {
	words := slices.Concat([]string{"-T", "-oControlPath=none", "-oClearAllForwardings=yes"}, ours, c.configured)
	if c.Port != 0 {
		words = append(words, "-oPort="+strconv.Itoa(c.Port))
	}
	if c.keyAsWritten != "" {
		words = append(words, `-oIdentityFile="`+c.keyAsWritten+`"`)
	}
	return slices.Concat(words, []string{"-oUser=" + c.User}, c.options, []string{"--", c.Address})
}

func (c Connection) keyAndPort() (words []string) {
	if c.Key != "" {
		words = append(words, "-i", c.Key)
	}
	if c.Port != 0 {
		words = append(words, "-p", strconv.Itoa(c.Port))
	}
	return words
}

// connectTimeout gives up on a dead host early, but lets a longer timeout reach Ansible's own.
func connectTimeout(timeout time.Duration) string {
	const usual, ansibles = 10, 30 // seconds
	seconds := max(1, int(timeout.Seconds()))
	return fmt.Sprintf("-oConnectTimeout=%d", min(seconds, max(usual, seconds/3), ansibles))
}

// login prepares ssh to start a shell. The caller closes its ExtraFiles.
func (c Connection) login(ctx context.Context, timeout time.Duration) (*exec.Cmd, error) {
	if c.Password == "" {
		const byKey = "-oPreferredAuthentications=gssapi-with-mic,gssapi-keyex,hostbased,publickey"
		return c.ssh(ctx, c.program, append(c.arguments(connectTimeout(timeout), "-oBatchMode=yes", byKey), "/bin/sh")...), nil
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
	ours := []string{connectTimeout(timeout), "-oNumberOfPasswordPrompts=1"}
	// sshpass ends without a word where ssh asks about a new key.
	if c.settings(ctx).first("stricthostkeychecking") == "ask" {
		ours = append(ours, "-oStrictHostKeyChecking=yes")
	}
	cmd := c.ssh(ctx, "sshpass", slices.Concat([]string{"-d3", c.program}, c.arguments(ours...), []string{"/bin/sh"})...)
	cmd.ExtraFiles = []*os.File{read}
	return cmd, nil
}

func closeAll(files []*os.File) {
	for _, file := range files {
		file.Close()
	}
}

// settings has each value that ssh would use for each of its options, named in lower case.
type settings map[string][]string

func (c Connection) settings(ctx context.Context) settings {
	out, _ := c.ssh(ctx, c.program, c.arguments("-G")...).Output()
	all := settings{}
	for line := range strings.Lines(string(out)) {
		option, value, _ := strings.Cut(strings.TrimSpace(line), " ")
		all[option] = append(all[option], value)
	}
	return all
}

func (s settings) first(option string) string {
	if len(s[option]) == 0 {
		return ""
	}
	return s[option][0]
}

// CopyID is the command that installs the user's public key on the host. It asks for a password.
func (c Connection) CopyID() []string {
	words := append([]string{"ssh-copy-id"}, c.keyAndPort()...)
	// It takes ssh's options only in the -o form.
	options := slices.Concat(c.configured, c.options)
	for i, word := range options {
		switch {
		case len(word) > 2 && strings.HasPrefix(word, "-o"):
			words = append(words, "-o", word[2:])
		case i > 0 && options[i-1] == "-o":
			words = append(words, "-o", word)
		case i > 0 && options[i-1] == "-J":
			words = append(words, "-o", "ProxyJump="+word)
		}
	}
	return append(words, c.User+"@"+c.Address)
}

// String is the command with which a person can try the same login.
func (c Connection) String() string {
	return shellescape.QuoteCommand(slices.Concat([]string{c.program}, c.configured, c.keyAndPort(), c.options, []string{c.User + "@" + c.Address}))
}

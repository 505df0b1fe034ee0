package remote

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"strings"
	"time"

	"al.essio.dev/pkg/shellescape"
)

// Marks in the output show how far a call came, and part the script's output from a login banner.
const (
	loggedIn = "originate-logged-in"
	started  = "originate-started"
)

// Run runs a POSIX sh script on the host, as root where the inventory says to become it, and
// returns its standard output: also with an error, as far as it came. The script travels on
// standard input, so it may hold secrets. Nothing ever prompts. The error is an *Error, or ctx's.
func (c Connection) Run(ctx context.Context, script string, timeout time.Duration) (string, error) {
	if c.flaw != nil {
		return "", c.flaw
	}
	limited, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	cmd := c.command(limited, "/bin/sh")
	if !c.Local {
		var err error
		if cmd, err = c.login(limited, timeout); err != nil {
			return "", err
		}
		defer closeAll(cmd.ExtraFiles)
	}
	var stdout, stderr capped
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(c.wrap(script)), &stdout, &stderr
	err := cmd.Run()
	before, output, ran := strings.Cut(stdout.kept.String(), started+"\n")
	complaints := stderr.kept.String()
	switch in := strings.Contains(before, loggedIn); {
	case ran && (err == nil || errors.Is(err, exec.ErrWaitDelay)):
		return output, nil
	case ctx.Err() != nil:
		return output, ctx.Err()
	case cmd.Process == nil && limited.Err() == nil:
		return "", failure(NoClient, "%v", err)
	case limited.Err() != nil && in:
		return output, failure(TimedOut, "gave up after %v", timeout)
	case limited.Err() != nil:
		return "", failure(Unreachable, "no login after %v", timeout)
	case ran:
		return output, classify(complaints, nil, ScriptFailed)
	case in:
		return "", classify(complaints, sudoSymptoms, SudoDenied)
	default:
		return "", c.whyNoLogin(limited, before+complaints)
	}
}

func (c Connection) whyNoLogin(ctx context.Context, complaints string) *Error {
	e := classify(complaints, sshSymptoms, Unreachable)
	// CentOS 7's ssh reports the loss of a jump host in the words that it has for any host.
	if e.Kind != JumpFailed && strings.Contains(complaints, "ssh_exchange_identification") {
		if s := c.settings(ctx); s.first("proxyjump")+s.first("proxycommand") != "" {
			e.Kind = JumpFailed
		}
	}
	return e
}

// wrap gives what the first shell reads. The braces make a shell read all of the script before
// it runs any, so that no command in it can swallow the rest.
func (c Connection) wrap(script string) string {
	const prologue = "export LC_ALL=C PATH=\"$PATH:/usr/sbin:/sbin:/usr/local/bin\"\n"
	body := fmt.Sprintf("%secho %s\n{\n:\n%s\n} </dev/null\n", prologue, started, script)
	if !c.Become {
		return "echo " + loggedIn + "\n" + body
	}
	sudo := "sudo -H -u " + shellescape.Quote(c.becomeUser)
	if c.BecomePassword == "" {
		return fmt.Sprintf("%secho %s\nprintf %%s %s | %s -n /bin/sh\n", prologue, loggedIn, shellescape.Quote(body), sudo)
	}
	// The password is tried alone first, or sudo would take the script for further attempts.
	// Where sudo does not ask for it, the second shell skips it.
	return fmt.Sprintf(`%[1]secho %[2]s
password=%[3]s
printf '%%s\n' "$password" | %[4]s -S -p '' /bin/sh -c : || exit
printf '%%s\n' "$password" %[5]s %[6]s | %[4]s -S -p '' /bin/sh -c 'while read -r line && [ "$line" != %[5]s ]; do :; done; exec /bin/sh'
`, prologue, loggedIn, shellescape.Quote(c.BecomePassword), sudo, started, shellescape.Quote(body))
}

// capped keeps the start of a stream, so that no host can fill this machine's memory.
type capped struct{ kept bytes.Buffer }

func (c *capped) Write(p []byte) (int, error) {
	const most = 8 << 20
	c.kept.Write(p[:min(len(p), most-c.kept.Len())])
	return len(p), nil
}

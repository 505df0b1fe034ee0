package run

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"

	"originate/assets"
)

// Command is how to call ansible-playbook, apart from the playbook.
type Command struct {
	Program string
	Args    []string
	Env     []string
	// Callbacks is the user's own search path for callback plugins, if any.
	Callbacks string
	// Mitogen is a checkout of it, for a run with the fast strategy.
	Mitogen string
	// Dir is empty for the supervisor's own, the cluster folder.
	Dir string
}

// Ansible runs the playbooks of one run.
type Ansible struct {
	Command
	lock *Lock
	// scratch holds the plugins, ssh's control sockets and Ansible's temporary files.
	scratch string
}

// NewAnsible prepares for a run. The caller must Close it.
func NewAnsible(command Command, lock *Lock) (*Ansible, error) {
	// A local connection inherits the umask, and a tight one would reach the cluster's files.
	syscall.Umask(0o022)
	// TMPDIR can be too long for a socket's path.
	scratch, err := os.MkdirTemp("/tmp", "originate-")
	if err != nil {
		return nil, err
	}
	a := &Ansible{command, lock, scratch}
	return a, os.CopyFS(scratch, assets.Plugins)
}

func (a *Ansible) sockets() string { return filepath.Join(a.scratch, "ssh") }

func (a *Ansible) plugins(kind string) string { return filepath.Join(a.scratch, "plugins", kind) }

func (a *Ansible) environment() []string {
	env := slices.Clone(a.Env)
	if a.Mitogen != "" {
		env = append(env, "ORIGINATE_MITOGEN="+a.Mitogen, "ANSIBLE_STRATEGY_PLUGINS="+a.plugins("strategy"), "ANSIBLE_STRATEGY=originate_fast")
	}
	return append(env,
		strings.TrimSuffix("ANSIBLE_CALLBACK_PLUGINS="+a.plugins("callback")+":"+a.Callbacks, ":"),
		"ANSIBLE_SSH_CONTROL_PATH_DIR="+a.sockets(),
		"ANSIBLE_LOCAL_TEMP="+filepath.Join(a.scratch, "tmp"),
		"ANSIBLE_NOCOLOR=1",
		"PYTHONUNBUFFERED=1",
	)
}

// Close ends the ssh connections that Ansible left open for reuse.
func (a *Ansible) Close() {
	ctx, cancel := context.WithTimeout(context.Background(), stopGrace)
	defer cancel()
	sockets, _ := os.ReadDir(a.sockets())
	var closing sync.WaitGroup
	for _, socket := range sockets {
		closing.Go(func() {
			// With -O, ssh talks to the socket alone; the name is only there to be parsed.
			_ = exec.CommandContext(ctx, "ssh", "-O", "exit", "-S", filepath.Join(a.sockets(), socket.Name()), "unused").Run()
		})
	}
	closing.Wait()
	_ = os.RemoveAll(a.scratch)
}

package run

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"sync"
	"syscall"

	"originate/assets"
)

// Command is how to call ansible-playbook, apart from the playbook.
type Command struct {
	Program string
	Args    []string
	Env     []string
	// Dir is empty for the supervisor's own, the cluster folder.
	Dir string
}

// Ansible runs the playbooks of one run.
type Ansible struct {
	Command
	lock *Lock
	// scratch holds the callback plugin and ssh's control sockets.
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
	return a, os.WriteFile(filepath.Join(scratch, "originate.py"), assets.CallbackPlugin, 0o600)
}

func (a *Ansible) sockets() string { return filepath.Join(a.scratch, "ssh") }

func (a *Ansible) environment() []string {
	return append(slices.Clone(a.Env),
		"ANSIBLE_CALLBACK_PLUGINS="+a.scratch,
		"ANSIBLE_SSH_CONTROL_PATH_DIR="+a.sockets(),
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

package run

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"syscall"
	"time"

	"originate/internal/event"
	"originate/pinning/phase"
)

const (
	// stopGrace is how long Ansible gets to end by itself once asked.
	stopGrace = 3 * time.Second
	// exitFailedHosts is ansible-playbook's status after failed tasks, and for wrong usage. Its
	// status for unreachable hosts tells nothing, being that of a file that does not parse too.
	exitFailedHosts = 2
	// exitInterrupted is its status after a keyboard interrupt.
	exitInterrupted = 99
)

// Step is one playbook of a run.
type Step struct {
	Name   string
	Path   string
	Phases []phase.Phase
}

// Watcher receives everything that a playbook does.
type Watcher interface {
	Emit(event.Event)
	Log(line string)
	// Describe words a module's result for a person.
	Describe(resultJSON string) string
	// Accept judges a phase that the playbook calls finished. False ends the run there.
	Accept(context.Context, phase.Phase) bool
}

// Result is how a playbook ended.
type Result struct {
	Outcome event.Outcome
	// Reason is Ansible's own complaint, when it ended for another cause than a failed task.
	Reason string
}

// Play runs one playbook to its end, or until ctx is cancelled. None of its processes outlive it.
func (a *Ansible) Play(ctx context.Context, step Step, watcher Watcher) (Result, error) {
	ours, theirs, err := socketPair()
	if err != nil {
		return Result{}, err
	}
	defer ours.Close()
	lifeline, held, err := os.Pipe()
	if err != nil {
		return Result{}, errors.Join(err, theirs.Close())
	}
	defer held.Close()
	running, stop := context.WithCancel(ctx)
	defer stop()
	stdout, stderr := &lineWriter{emit: watcher.Log}, &lineWriter{emit: watcher.Log}
	cmd := a.command(running, step.Path)
	cmd.Stdout, cmd.Stderr, cmd.ExtraFiles = stdout, stderr, []*os.File{theirs, a.lock.file, lifeline}

	f := feed{watcher: watcher}
	f.phases = tracker{expected: step.Phases, emit: watcher.Emit, accept: func(p phase.Phase) bool { return watcher.Accept(ctx, p) }}
	watcher.Emit(event.Event{Kind: event.PlaybookStart, Name: step.Name})
	f.phases.begin()
	if err := errors.Join(cmd.Start(), theirs.Close(), lifeline.Close()); err != nil {
		return Result{}, err
	}
	accepted := make(chan bool)
	go func() {
		ok := f.read(ours)
		if !ok {
			stop()
		}
		accepted <- ok
	}()
	_ = cmd.Wait() // ProcessState tells more
	_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL)
	// A process that left the group could hold the socket open for ever.
	_ = syscall.Shutdown(int(ours.Fd()), syscall.SHUT_RD)
	stdout.flush()
	stderr.flush()

	exit := cmd.ProcessState.ExitCode()
	ok := <-accepted && (exit != 0 || f.phases.finish())
	watcher.Emit(event.Event{Kind: event.PlaybookEnd, Name: step.Name, Exit: exit})
	switch {
	case ok && exit == 0:
		return Result{Outcome: event.Succeeded}, nil
	case ctx.Err() != nil:
		return Result{Outcome: event.Stopped}, nil
	case !ok:
		return Result{Outcome: event.RunFailed}, nil
	case exit < 0 || exit == exitInterrupted:
		return Result{event.Interrupted, "ansible-playbook was ended from outside (" + cmd.ProcessState.String() + ")."}, nil
	case f.taskFailed && (exit == exitFailedHosts || !stderr.hasError()):
		return Result{Outcome: event.RunFailed}, nil
	}
	return Result{event.RunFailed, "ansible-playbook ended with " + cmd.ProcessState.String() + ":\n" + stderr.complaint()}, nil
}

func (a *Ansible) command(ctx context.Context, playbook string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, a.Program, append(slices.Clone(a.Args), playbook)...)
	cmd.Dir = a.Dir
	cmd.Env = append(a.environment(), "ORIGINATE_SUPERVISOR="+strconv.Itoa(os.Getpid()))
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGTERM) }
	cmd.WaitDelay = stopGrace
	return cmd
}

func socketPair() (ours, theirs *os.File, err error) {
	// The lock keeps a concurrent fork from inheriting the pair; macOS has no SOCK_CLOEXEC.
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	pair, err := syscall.Socketpair(syscall.AF_UNIX, syscall.SOCK_STREAM, 0)
	if err != nil {
		return nil, nil, os.NewSyscallError("socketpair", err)
	}
	syscall.CloseOnExec(pair[0])
	syscall.CloseOnExec(pair[1])
	return os.NewFile(uintptr(pair[0]), "callback"), os.NewFile(uintptr(pair[1]), "supervisor"), nil
}

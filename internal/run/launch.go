package run

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"syscall"

	"originate/internal/event"
)

// The descriptors on which a supervisor inherits its locks.
const (
	inheritedFolderLock = 3 + iota
	inheritedSupervisorLock
)

// Draft is a run that has a folder, and is not yet visible.
type Draft struct {
	Record
	lock *Lock
}

// NewRun makes the folder for a run.
func (l *Lock) NewRun() (Draft, error) {
	// The supervisor works in another directory.
	cluster, err := filepath.Abs(l.cluster)
	if err != nil {
		return Draft{}, err
	}
	record, err := newRecord(cluster)
	return Draft{record, l}, err
}

// Add puts a file into the run's folder and returns its path.
func (d Draft) Add(name string, content []byte) (string, error) {
	path := filepath.Join(d.Dir, name)
	return path, os.WriteFile(path, content, 0o600)
}

// Launch starts the supervisor in a session of its own, where no hang-up reaches it.
// Its orders may hold secrets, so they go through its standard input.
func (d Draft) Launch(supervisor *exec.Cmd, start event.Run, orders []byte) error {
	alive, err := openLocked(filepath.Join(d.Dir, supervisorFile), os.O_CREATE|os.O_WRONLY, syscall.LOCK_EX)
	if err != nil {
		return err
	}
	defer alive.Close()
	log, err := os.OpenFile(d.LogPath(), os.O_CREATE|os.O_WRONLY|os.O_APPEND, 0o600)
	if err != nil {
		return err
	}
	defer log.Close()
	start.Format = event.Format
	if _, err := d.Add(eventsFile, encode(event.Event{At: event.Now(), Kind: event.RunStart, Run: &start})); err != nil {
		return err
	}

	supervisor.Stderr = log
	supervisor.ExtraFiles = []*os.File{d.lock.file, alive}
	supervisor.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	stdin, err := supervisor.StdinPipe()
	if err != nil {
		return err
	}
	if err := supervisor.Start(); err != nil {
		return fmt.Errorf("start the supervisor: %w", err)
	}
	_, pidErr := alive.WriteString(strconv.Itoa(supervisor.Process.Pid))
	_, ordersErr := stdin.Write(orders)
	err = errors.Join(pidErr, ordersErr, stdin.Close())
	go func() { _ = supervisor.Wait() }()
	return err
}

// Inherit is called by the supervisor, to take over the locks that Launch handed it.
func Inherit(record Record) *Lock {
	syscall.CloseOnExec(inheritedFolderLock)
	syscall.CloseOnExec(inheritedSupervisorLock)
	return &Lock{record.Cluster(), os.NewFile(inheritedFolderLock, folderLockFile)}
}

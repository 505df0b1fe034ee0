package run

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"syscall"

	"originate/internal/fault"
)

// These locks are handed from process to process as open files, which a lock library does
// not allow. The kernel frees each when its last holder ends, however that happens.
const (
	folderLockFile = ".lock"
	supervisorFile = "supervisor.pid"
)

// Lock is the right to start runs in a cluster folder.
type Lock struct {
	cluster string
	file    *os.File
}

// Acquire takes a cluster folder's lock without waiting.
func Acquire(cluster string) (*Lock, error) {
	if err := os.MkdirAll(filepath.Join(cluster, runsDir), 0o700); err != nil {
		return nil, err
	}
	file, err := openLocked(filepath.Join(cluster, runsDir, folderLockFile), os.O_CREATE|os.O_RDWR, syscall.LOCK_EX)
	if errors.Is(err, syscall.EWOULDBLOCK) {
		return nil, fault.Failed("another run is under way in %s", cluster).
			Hint("Watch it, or stop it, with 'originate attach %s'.", cluster)
	}
	return &Lock{cluster, file}, err
}

// Release gives up this process's hold. A supervisor that was started keeps its own.
func (l *Lock) Release() { _ = l.file.Close() }

func openLocked(path string, flag, how int) (*os.File, error) {
	file, err := os.OpenFile(path, flag, 0o600)
	if err != nil {
		return nil, err
	}
	if err := syscall.Flock(int(file.Fd()), how|syscall.LOCK_NB); err != nil {
		_ = file.Close()
		return nil, fmt.Errorf("lock %s: %w", path, err)
	}
	return file, nil
}

// Alive reports whether the run's supervisor is still at work. Once it is not,
// events.jsonl is complete: ask first, then read to the end.
func (r Record) Alive() bool {
	file, err := openLocked(filepath.Join(r.Dir, supervisorFile), os.O_RDONLY, syscall.LOCK_SH)
	if err == nil {
		_ = file.Close()
	}
	return errors.Is(err, syscall.EWOULDBLOCK)
}

// Stop asks the supervisor to end Ansible and its children. It does not wait.
func (r Record) Stop() error {
	written, err := os.ReadFile(filepath.Join(r.Dir, supervisorFile))
	if !r.Alive() {
		return nil
	}
	pid, badNumber := strconv.Atoi(string(written))
	if err := errors.Join(err, badNumber); err != nil {
		return fmt.Errorf("find the supervisor of run %s: %w", r.ID(), err)
	}
	return syscall.Kill(pid, syscall.SIGTERM)
}

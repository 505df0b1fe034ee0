package lab

import (
	"os"
	"runtime"

	"golang.org/x/sys/unix"
)

// inNetwork calls open on a thread in the machine's network. A socket stays where it was made.
func (m *machine) inNetwork(open func() error) error {
	namespace, err := os.Open(m.proc("ns/net"))
	if err != nil {
		return err
	}
	defer namespace.Close()
	done := make(chan error)
	go func() {
		runtime.LockOSThread() // never unlocked, so the thread ends with this goroutine
		err := unix.Setns(int(namespace.Fd()), unix.CLONE_NEWNET)
		if err == nil {
			err = open()
		}
		done <- err
	}()
	return <-done
}

package lab

import (
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
)

// Host is one machine of the lab: h1.example.test is 192.0.2.11, and so on.
type Host struct {
	Name    string
	Address string

	lab     *Lab
	link    string
	machine *machine
}

// Root on a host must not reach what namespaces do not divide: the clock, the kernel, the disks.
const confine = "setpriv --bounding-set=-sys_time,-sys_module,-sys_rawio,-sys_boot,-mknod"

func (l *Lab) newHost(number int) *Host {
	h := &Host{
		Name:    fmt.Sprintf("h%d.%s", number, Domain),
		Address: fmt.Sprintf("192.0.2.%d", 10+number),
		lab:     l,
		link:    fmt.Sprintf("h%d", number),
	}
	l.Resolve(h.Name, h.Address)
	return h
}

func (h *Host) start(config Config) error {
	python, err := filepath.EvalSymlinks(config.Python)
	if err != nil {
		return fmt.Errorf("the hosts' Python: %w", err)
	}
	if h.machine, err = boot(h.lab.dir, "host.sh", append([]string{h.Name, Gateway, python, confine}, config.Share...)...); err != nil {
		return err
	}
	return errors.Join(
		h.lab.control.ip("link add %s master br0 up type veth peer name eth0 netns %d", h.link, h.machine.unshare.Process.Pid),
		h.machine.ip("link set eth0 up\naddr add %s/24 dev eth0\nroute add default via %s", h.Address, Gateway),
	)
}

// Command prepares a program to run as root inside the host, in /root; see Lab.Command.
func (h *Host) Command(name string, args ...string) *exec.Cmd {
	cmd := h.machine.command("--wdns=/root "+confine, name, args...)
	cmd.Env = []string{systemPath, "HOME=/root", "USER=root", "LOGNAME=root"}
	return cmd
}

// Path is where this process finds one of the host's files.
func (h *Host) Path(name string) string { return filepath.Join(h.machine.proc("root"), name) }

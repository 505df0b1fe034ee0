// Package lab runs throw-away hosts that pose as CentOS 7, on a network with no uplink.
//
// Each host is a real sshd in namespaces of its own, over a private copy of this machine's
// files. Packages, services and the OpenShift API are stand-ins. docs/lab.md has the details.
package lab

import (
	"embed"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"
)

// The control side is the hosts' gateway, name server and internet.
const (
	Domain  = "example.test"
	Gateway = "192.0.2.1"
)

const mostHosts = 200

//go:embed scripts all:standins
var files embed.FS

// Config describes a lab.
type Config struct {
	Hosts int
	// Python is a Python 2.7 with PyYAML, which becomes the hosts' /usr/bin/python.
	Python string
	// Share lists folders that the hosts see at the same path; what they write there stays
	// their own. This machine's /root, /home and /tmp are otherwise hidden from them.
	Share []string
}

// Lab is a control side and its hosts. All of it ends with Close, or with this process.
type Lab struct {
	Hosts []*Host
	// Home is HOME on the control side. Its .ssh holds a key that root has on every host,
	// and a known_hosts that lists them all.
	Home string

	dir      string
	control  *machine
	names    zone
	services []io.Closer
}

// New starts a lab. It needs root.
func New(config Config) (*Lab, error) {
	if config.Hosts < 0 || config.Hosts > mostHosts {
		return nil, fmt.Errorf("a lab holds 0 to %d hosts, not %d", mostHosts, config.Hosts)
	}
	dir, err := os.MkdirTemp("", "lab")
	if err != nil {
		return nil, err
	}
	l := &Lab{dir: dir, Home: filepath.Join(dir, "home")}
	if err := l.start(config); err != nil {
		return nil, errors.Join(fmt.Errorf("starting the lab: %w", err), l.Close())
	}
	return l, nil
}

func (l *Lab) start(config Config) (err error) {
	if err := os.CopyFS(l.dir, files); err != nil {
		return err
	}
	if l.control, err = boot(l.dir, "control.sh", Gateway); err != nil {
		return err
	}
	if err := errors.Join(l.serveNames(), l.serveInternet()); err != nil {
		return err
	}
	var starting errgroup.Group
	var names strings.Builder
	for number := 1; number <= config.Hosts; number++ {
		host := l.newHost(number)
		l.Hosts = append(l.Hosts, host)
		fmt.Fprintln(&names, host.Name)
		starting.Go(func() error { return host.start(config) })
	}
	if err := starting.Wait(); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(l.dir, "cluster", "hosts"), []byte(names.String()), 0o644)
}

// Close ends every process of the lab and removes its files.
func (l *Lab) Close() error {
	for _, service := range l.services {
		service.Close()
	}
	for _, host := range l.Hosts {
		host.machine.halt()
	}
	l.control.halt()
	return os.RemoveAll(l.dir)
}

// Command prepares a program to run on the control side, which shares this machine's files
// but for /etc and /run. Dir, Env and the streams may be set as usual, a pseudo-terminal too.
// What the program leaves running lives until the lab ends. Use Signal to signal it.
func (l *Lab) Command(name string, args ...string) *exec.Cmd {
	// Entering a mount namespace resets the working directory, so the shell carries it over.
	cmd := l.control.command(`--wdns="$PWD"`, name, args...)
	cmd.Env = append(slices.DeleteFunc(os.Environ(), leadsOutside), "HOME="+l.Home)
	return cmd
}

func leadsOutside(variable string) bool {
	name, _, _ := strings.Cut(strings.ToUpper(variable), "=")
	return strings.HasSuffix(name, "_PROXY") || strings.HasPrefix(name, "XDG_") ||
		strings.HasPrefix(name, "SSH_") || strings.HasPrefix(name, "TMUX")
}

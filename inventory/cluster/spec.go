// Package cluster is the OpenShift view of an inventory: a typed Spec, the questions that fill it
// in, and a Draft that reads it from an inventory and writes it back.
package cluster

import (
	"slices"

	"originate/pinning"
)

// Spec holds every answer. An empty field stands for a default, which may follow other answers.
// Its JSON has password hashes, but no secret in the clear.
type Spec struct {
	Layout  Layout
	Version Version
	Hosts   []Host
	SSH     SSH
	Names   Names
	Network Network
	Proxy   Proxy
	Sources Sources
	Login   Login
	// APICertificate and RouterCertificate replace those that the cluster signs itself.
	APICertificate, RouterCertificate Certificate
	Storage                           Storage
	// Features holds the switches that were answered.
	Features    Features
	SandboxRole string
	Variables   []Variable

	machine Machine
	// source is the opened inventory, and nil for a new one.
	source *source
}

// Version says what to install. Package and Tag are empty unless they differ from the release's own.
type Version struct {
	// Release is empty only where an opened inventory does not state it.
	Release      string
	Deployment   pinning.Deployment
	Package, Tag string
}

// SSH says how Ansible reaches the hosts.
type SSH struct {
	User, Key, Jump string
	Port            int
	Sudo            Toggle
}

// Names are those under which the cluster is reached.
type Names struct {
	Public, Internal, Subdomain string
	Port                        int
}

// Network describes the addresses that the cluster hands out.
type Network struct {
	Pods, Services, Plugin string
	HostBits               int
	// PinAddresses makes cluster traffic use each host's given address.
	PinAddresses Toggle
}

// Proxy is the way out to the internet.
type Proxy struct {
	HTTP, HTTPS string
	Except      []string
	Password    string `json:"-"`
}

// Sources says where packages and images come from.
type Sources struct {
	Mirror   pinning.Mirror
	Insecure Toggle
	User     string
	Password string `json:"-"`
}

// Certificate names PEM files on this machine.
type Certificate struct{ File, Key, CA string }

// Storage says where the integrated registry keeps its images.
type Storage struct {
	Kind, Size, Path, Export string
	GlusterDevices           []string
}

// Features are the switches of the catalogue.
type Features struct {
	CRIO, Containerized                    Toggle
	WebConsole, ClusterConsole             Toggle
	Monitoring, Metrics, Logging           Toggle
	Catalog, AnsibleBroker, TemplateBroker Toggle
}

// Toggle is a yes or no that may be left to its default.
type Toggle uint8

// The states of a Toggle.
const (
	Default Toggle = iota
	On
	Off
)

func toggleOf(on bool) Toggle {
	if on {
		return On
	}
	return Off
}

func (t Toggle) or(byDefault bool) bool { return t == On || t == Default && byDefault }

// Clone returns a copy that can be changed, or read on another goroutine, by itself.
func (s *Spec) Clone() Spec {
	c := *s
	c.Hosts = slices.Clone(s.Hosts)
	c.Proxy.Except = slices.Clone(s.Proxy.Except)
	c.Login.Users = slices.Clone(s.Login.Users)
	c.Login.OAuth.Organizations = slices.Clone(s.Login.OAuth.Organizations)
	c.Storage.GlusterDevices = slices.Clone(s.Storage.GlusterDevices)
	c.Variables = slices.Clone(s.Variables)
	return c
}

package pinning

import (
	"path"
	"regexp"
	"strings"
	"sync"

	"originate/internal/fault"
)

// Mirror names private sources. An empty field means the public one.
type Mirror struct {
	// Packages is the URL of a copy of the CentOS 7 vault (os, updates, extras, paas), with the
	// signing key and the epel-release RPM at its top.
	Packages string
	// Registry is host[:port][/path] of a registry that holds each image under its public path.
	Registry string
}

// The patterns leave out every character that an inventory, Jinja or a yum file gives a meaning to.
var (
	packagesPattern = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^((https?|ftp)://(\[[0-9a-fA-F:]+\]|[\w.-]+)(:\d+)?|file://)(/[\w.~+%/-]*)?$`)
	})
	registryPattern = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^[a-zA-Z0-9-]+(\.[a-zA-Z0-9-]+)+(:\d+)?(/[a-z0-9][a-z0-9._-]*)*/?$`)
	})
)

// Validate says what to type instead of an address that cannot work.
func (m Mirror) Validate() error {
	if m.Packages != "" && !packagesPattern().MatchString(m.Packages) {
		return fault.Usage("the package mirror is not a plain URL").
			Hint("Write it as http://mirror.example.com/centos/7, without a password, query or spaces.")
	}
	if m.Registry != "" && !registryPattern().MatchString(m.Registry) {
		return fault.Usage("%q is not a registry's address", m.Registry).
			Hint("Write it as registry.example.com:5000, without http://. The playbooks need a dot in the host name.")
	}
	return nil
}

// Repositories are the addresses from which CentOS 7 hosts get their packages.
type Repositories struct {
	// Vault holds os/x86_64, updates/x86_64 and extras/x86_64. It has no trailing slash.
	Vault     string
	Origin    string // baseurl of the release's RPMs
	OriginKey string `yaml:"origin_key"`
	EPEL      string // the epel-release RPM
}

// Repositories returns where the release's packages are today.
func (r *Release) Repositories(m Mirror) Repositories {
	repos := defaultsCatalogue().Repositories
	if m.Packages != "" {
		repos.Vault = strings.TrimRight(m.Packages, "/")
		repos.OriginKey = repos.Vault + "/" + path.Base(repos.OriginKey)
		repos.EPEL = repos.Vault + "/" + path.Base(repos.EPEL)
	}
	repos.Origin = repos.Vault + "/" + strings.ReplaceAll(repos.Origin, "{series}", r.digits())
	return repos
}

func (r *Release) digits() string { return strings.ReplaceAll(r.Name, ".", "") }

// MirrorOf reads back the Mirror from which Workarounds wrote an Origin baseurl and an oreg_url.
// What is empty, public or of another shape gives an empty field.
func (r *Release) MirrorOf(originRepository, oregURL string) Mirror {
	var m Mirror
	public := r.Repositories(Mirror{})
	tail := strings.TrimRight(strings.TrimPrefix(public.Origin, public.Vault), "/")
	if base, ok := strings.CutSuffix(strings.TrimRight(originRepository, "/"), tail); ok && base != public.Vault {
		m.Packages = base
	}
	for _, d := range []Deployment{Origin, Enterprise} {
		host, ok := strings.CutSuffix(oregURL, rehost(r.Registry[d], "")+oregTail)
		if ok && !isPublicRegistry(host) {
			m.Registry = host
		}
	}
	return m
}

func isPublicRegistry(host string) bool {
	for _, r := range catalogue().Releases {
		for _, prefix := range r.Registry {
			if strings.HasPrefix(prefix, host+"/") {
				return true
			}
		}
	}
	return false
}

// rehost moves an image reference, or the start of one, to another registry.
func rehost(reference, registry string) string {
	_, rest, _ := strings.Cut(reference, "/")
	return strings.TrimRight(registry, "/") + "/" + rest
}

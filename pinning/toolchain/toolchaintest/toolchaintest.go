// Package toolchaintest gives tests real Ansible environments and playbooks, built once and kept between runs.
package toolchaintest

import (
	"path/filepath"
	"slices"
	"testing"

	"originate/internal/testenv"
	"originate/pinning"
	"originate/pinning/toolchain"
)

// Cache is where the environments are kept. A built binary finds the same ones
// with XDG_CACHE_HOME set to testenv.Cache.
func Cache(t testing.TB) *toolchain.Cache {
	t.Helper()
	return toolchain.At(filepath.Join(testenv.Cache(t), "originate"))
}

// Ansible returns an environment with that version from conda-forge, or skips the test.
// A version that no release pins, such as 2.7.0 or 2.8.6, runs on Python 2.7.
func Ansible(t testing.TB, version string) *toolchain.Environment {
	t.Helper()
	request := toolchain.Request{Pin: pinning.Pin{Ansible: version, Pythons: []string{"2.7"}}, Provider: toolchain.Conda}
	releases := pinning.Releases()
	if i := slices.IndexFunc(releases, func(r *pinning.Release) bool { return r.Ansible == version }); i >= 0 {
		request.Pin = releases[i].Pin()
	}
	cache := Cache(t)
	if env := cache.Built(request); env != nil {
		return env
	}
	testenv.Program(t, "micromamba")
	env, err := cache.Environment(t.Context(), request)
	if err != nil {
		t.Fatal(err)
	}
	return env
}

// Program returns the path of one of that Ansible's programs, such as ansible-inventory.
func Program(t testing.TB, version, name string) string {
	t.Helper()
	return filepath.Join(filepath.Dir(Ansible(t, version).AnsiblePlaybook), name)
}

// HostPython returns the path of a Python 2.7 with PyYAML, as CentOS 7 has.
func HostPython(t testing.TB) string {
	t.Helper()
	return Ansible(t, "2.7.10").Interpreter
}

// Playbooks returns the release's real playbooks out of the clone that testenv.Playbooks names, or skips the test.
func Playbooks(t testing.TB, r *pinning.Release) string {
	t.Helper()
	checkout, err := Cache(t).Checkout(t.Context(), r, toolchain.Source{Location: testenv.Playbooks(t)})
	if err != nil {
		t.Fatal(err)
	}
	return checkout.Path
}

package toolchain_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"golang.org/x/sync/errgroup"

	"originate/internal/testenv"
	"originate/pinning"
	"originate/pinning/toolchain"
	"originate/pinning/toolchain/toolchaintest"
)

func TestVenvFromAWheelhouse(t *testing.T) {
	wheels, python := toolchaintest.Wheelhouse(t)
	bareMachine(t)
	link(t, python, filepath.Join(os.Getenv("HOME"), ".pyenv/versions/3.6.15/bin/python"))
	elsewhere := t.TempDir()
	t.Setenv("PIP_TARGET", elsewhere)
	t.Setenv("PIP_USER", "1")
	t.Setenv("PIP_PYTHON", "/absent")
	cache := emptyCache(t)
	request := toolchain.Request{Pin: pinning.Recommended().Pin(), Wheelhouse: wheels}

	t.Run("an interrupted build leaves nothing", func(t *testing.T) {
		interruptABuild(t, cache, request)
	})

	t.Run("two at once build one", func(t *testing.T) {
		buildTwiceAtOnce(t, cache, request)
	})

	t.Run("a second call does no work", func(t *testing.T) {
		cache.Report = func(p toolchain.Progress) { t.Errorf("reports %v", p) }
		env, err := cache.Environment(t.Context(), toolchain.Request{Pin: request.Pin})
		if err != nil || env.Provider != toolchain.Venv {
			t.Fatal(env, err)
		}
		banner := run(t, filepath.Join(filepath.Dir(env.AnsiblePlaybook), "ansible-inventory"), "--version")
		if !strings.Contains(banner, "2.9.13") || !strings.Contains(banner, "module location = "+cache.Dir) {
			t.Error(banner)
		}
		if stray, _ := os.ReadDir(elsewhere); len(stray) > 0 {
			t.Errorf("pip wrote outside the environment: %v", stray)
		}
	})

	t.Run("a venv whose Python is gone is not finished", func(t *testing.T) {
		if err := os.Remove(cache.Built(request).Interpreter); err != nil || cache.Built(request) != nil {
			t.Error("still counts as built", err)
		}
	})

	t.Run("an environment that fails its proof is not kept", func(t *testing.T) {
		request.Requirements = write(t, filepath.Join(t.TempDir(), "requirements.txt"), strings.Replace(request.Pin.Requirements(), "passlib", "# passlib", 1))
		cache.Report = nil
		_, err := cache.Environment(t.Context(), request)
		wantFault(t, err, "cannot import passlib", "Nothing was kept")
		if cache.Built(request) != nil {
			t.Error("counts as built")
		}
	})
}

func interruptABuild(t *testing.T, cache *toolchain.Cache, request toolchain.Request) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	interrupted := toolchain.At(cache.Dir)
	interrupted.Report = func(p toolchain.Progress) {
		if strings.Contains(p.Step, "pip") && p.Line != "" {
			cancel()
		}
	}
	_, err := interrupted.Environment(ctx, request)
	left, _ := filepath.Glob(filepath.Join(cache.Dir, "envs/*/*"))
	if !errors.Is(err, context.Canceled) || cache.Built(request) != nil || left != nil {
		t.Errorf("got %v, and left %v", err, left)
	}
}

func buildTwiceAtOnce(t *testing.T, cache *toolchain.Cache, request toolchain.Request) {
	var builds atomic.Int32
	var both errgroup.Group
	for range 2 {
		both.Go(func() error {
			own := toolchain.At(cache.Dir)
			own.Report = func(p toolchain.Progress) {
				if strings.HasPrefix(p.Step, "Making") && p.Line == "" {
					builds.Add(1)
				}
			}
			_, err := own.Environment(t.Context(), request)
			return err
		})
	}
	if err := both.Wait(); err != nil || builds.Load() != 1 {
		t.Fatalf("%d builds, %v", builds.Load(), err)
	}
}

// This is the way for macOS and Arm, where conda-forge has no old Ansible.
func TestCondaGivesThePythonAndPipTheRest(t *testing.T) {
	wheels, python := toolchaintest.Wheelhouse(t)
	testenv.Program(t, "micromamba")
	cache := emptyCache(t)
	cache.PoseAs("darwin/amd64")
	// Unlike published wheels, the repacked ones do not carry their C libraries.
	t.Setenv("LD_LIBRARY_PATH", filepath.Join(filepath.Dir(python), "../lib"))
	env, err := cache.Environment(t.Context(), toolchain.Request{Pin: pinning.Recommended().Pin(), Provider: toolchain.Conda, Wheelhouse: wheels})
	if err != nil || env.Ansible != "2.9.13" || env.Provider != toolchain.Conda {
		t.Fatal(env, err)
	}
}

func TestTheUsersOwnSitePackagesStayOut(t *testing.T) {
	env := toolchaintest.Ansible(t, "2.7.10")
	t.Setenv("HOME", t.TempDir())
	write(t, filepath.Join(os.Getenv("HOME"), ".local/lib/python2.7/site-packages/jinja2.py"), "raise SystemExit('the wrong Jinja2')")
	if banner := run(t, env.AnsiblePlaybook, "--version"); !strings.Contains(banner, "2.7.10") {
		t.Error(banner)
	}
}

func TestRequirementsAsPeopleSaveThemAreStillTheCatalogues(t *testing.T) {
	want := toolchaintest.Ansible(t, "2.9.13")
	pin := pinning.Recommended().Pin()
	for content, same := range map[string]bool{
		"\ufeff" + strings.ReplaceAll(pin.Requirements(), "\n", " \r\n\r\n"): true,
		strings.ReplaceAll(pin.Requirements(), "  #", "\t#") + "# mine":      true,
		pin.Requirements() + "boto==2.44.0\n":                                false,
	} {
		got := toolchaintest.Cache(t).Built(toolchain.Request{Pin: pin, Provider: toolchain.Conda, Requirements: write(t, filepath.Join(t.TempDir(), "r.txt"), content)})
		if same != (got != nil && got.AnsiblePlaybook == want.AnsiblePlaybook) {
			t.Errorf("%q gives %v", content, got)
		}
	}
}

func TestWhatCannotWorkIsRefusedBeforeAnyWork(t *testing.T) {
	bareMachine(t)
	for _, c := range []struct {
		platform, release string
		request           toolchain.Request
		cause, hint       string
	}{
		{"darwin/arm64", "3.10", toolchain.Request{}, "Python 2.7, which conda-forge does not build for darwin/arm64", "pyenv"},
		{"freebsd/amd64", "3.11", toolchain.Request{}, "does not build for freebsd/amd64", "pyenv"},
		{"darwin/arm64", "3.11", toolchain.Request{}, "no micromamba", "--yes"},
		{"linux/amd64", "3.11", toolchain.Request{Provider: toolchain.Venv}, "none that can make a venv", "--provider conda"},
		{"linux/amd64", "3.11", toolchain.Request{Wheelhouse: "nowhere"}, "not a folder", "pip wheel"},
	} {
		cache := emptyCache(t)
		cache.PoseAs(c.platform)
		c.request.Pin = release(t, c.release).Pin()
		_, err := cache.Environment(t.Context(), c.request)
		wantFault(t, err, c.cause, c.hint)
		if _, err := os.Stat(cache.Dir); err == nil {
			t.Errorf("%+v wrote to the cache", c)
		}
	}
}

func TestOutlookChangesNothing(t *testing.T) {
	bareMachine(t)
	cache := emptyCache(t)
	cache.PoseAs("darwin/arm64")
	if plan, found := cache.Outlook(t.Context(), toolchain.Request{Pin: release(t, "3.11").Pin()}); !strings.Contains(plan, "micromamba, for Python 3.8") || found != nil {
		t.Error(plan, found)
	}
	if _, found := cache.Outlook(t.Context(), toolchain.Request{Pin: release(t, "3.9").Pin()}); ids(found) != "ansible-cannot-be-pinned" {
		t.Error(found)
	}
}

// A bare CentOS 7 has this.
func TestPython27WithoutVirtualenvIsNamed(t *testing.T) {
	python := toolchaintest.HostPython(t)
	link(t, python, filepath.Join(bareMachine(t), "python"))
	_, err := emptyCache(t).Environment(t.Context(), toolchain.Request{Pin: release(t, "3.9").Pin()})
	wantFault(t, err, "no micromamba", "yum install python-virtualenv")
}

func TestCacheThatAnsibleCannotRunFromIsRefused(t *testing.T) {
	for name, character := range map[string]string{"it's": `'\''`, "Backup (old)": "'('", "10:30": "':'"} {
		_, err := toolchain.At(filepath.Join(t.TempDir(), name)).Environment(t.Context(), toolchain.Request{Pin: pinning.Recommended().Pin()})
		wantFault(t, err, "because of the "+character, "XDG_CACHE_HOME")
	}
}

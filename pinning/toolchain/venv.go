package toolchain

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"originate/internal/fault"
	"originate/pinning"
)

// findPython looks for a Python that suits the pin and can make a venv.
// Without one, nearMiss may say what a suitable one lacks.
func findPython(ctx context.Context, r Request) (found recipe, nearMiss string) {
	seen := map[string]*Environment{}
	for _, series := range r.Pin.Pythons {
		for _, path := range pythonCandidates(series) {
			if seen[path] == nil {
				seen[path] = &Environment{}
				_ = seen[path].probe(ctx, []string{path}, "ensurepip", "venv", "virtualenv")
			}
			python := seen[path]
			if seriesOf(python.Python) != series {
				continue
			}
			if tool := venvTool(ctx, python); tool != nil {
				return recipe{Request: r, provider: Venv, python: series, tool: tool}, ""
			}
			nearMiss = fmt.Sprintf("%s would do, but has neither venv with ensurepip nor virtualenv (on CentOS 7: yum install python-virtualenv).\n", python.Interpreter)
		}
	}
	return recipe{}, nearMiss
}

// pythonCandidates lists what may be a Python of the series, on PATH and in pyenv's and uv's folders.
func pythonCandidates(series string) []string {
	var paths []string
	for _, name := range []string{"python" + series, "python" + series[:1], "python"} {
		if path, err := exec.LookPath(name); err == nil {
			paths = append(paths, path)
		}
	}
	home, _ := os.UserHomeDir()
	for _, store := range []struct{ dir, pattern string }{
		{filepath.Join(envOr("PYENV_ROOT", filepath.Join(home, ".pyenv")), "versions"), series + ".*/bin/python"},
		{envOr("UV_PYTHON_INSTALL_DIR", filepath.Join(envOr("XDG_DATA_HOME", filepath.Join(home, ".local", "share")), "uv", "python")), "cpython-" + series + ".*/bin/python" + series},
	} {
		matches, _ := fs.Glob(os.DirFS(store.dir), store.pattern)
		for _, match := range matches {
			paths = append(paths, filepath.Join(store.dir, match))
		}
	}
	return paths
}

func envOr(name, fallback string) string {
	if value := os.Getenv(name); value != "" {
		return value
	}
	return fallback
}

// virtualenv 20.22 dropped the Pythons before 3.7.
const virtualenvForOldPythons pinning.Range = "< 20.22"

func venvTool(ctx context.Context, python *Environment) []string {
	switch {
	case python.imports("venv") && python.imports("ensurepip"):
		return []string{python.Interpreter, "-m", "venv"}
	case python.imports("virtualenv"):
		return []string{python.Interpreter, "-m", "virtualenv"}
	}
	banner, err := command(ctx, "virtualenv", "--version").Output()
	if err == nil && virtualenvForOldPythons.Has(firstGroup(`(\d+\.\d+[\d.]*)`, string(banner))) {
		return []string{"virtualenv", "--python", python.Interpreter}
	}
	return nil
}

func (c *Cache) createVenv(ctx context.Context, r recipe, prefix string) error {
	c.begin("Making a venv with Python %s", r.python)
	cmd := command(ctx, r.tool[0], append(slices.Clone(r.tool[1:]), prefix)...)
	cmd.Dir = filepath.Dir(prefix) // with -m, a venv.py in the working directory would run instead
	if err := c.run(ctx, cmd); err != nil {
		return fault.Failed("cannot make a venv: %w", err).Hint("Try --provider conda, which brings its own Python.")
	}
	return nil
}

func (c *Cache) pipInstall(ctx context.Context, r recipe, prefix string) error {
	c.begin("Installing Ansible and its libraries with pip")
	pins, _ := r.requirements()
	requirements := filepath.Join(prefix, "requirements.txt")
	if err := os.WriteFile(requirements, []byte(pins), 0o644); err != nil {
		return err
	}
	args := []string{"-s", "-m", "pip", "install", "--disable-pip-version-check", "--requirement", requirements}
	hint := "Check the network and pip's proxy or index settings; a package without a wheel needs gcc and Python's headers. Or try --provider conda, or --wheelhouse."
	if r.Wheelhouse != "" {
		args = append(args, "--isolated", "--no-index", "--find-links", r.Wheelhouse)
		hint = fmt.Sprintf("The wheelhouse must hold every line of requirements.txt for Python %s: 'pip wheel -r requirements.txt -w FOLDER' fills one.", r.python)
	}
	cmd := command(ctx, pythonIn(prefix), args...)
	cmd.Dir = prefix
	// The user's index and proxy settings stay; those that would install elsewhere go.
	cmd.Env = append(slices.DeleteFunc(cmd.Env, func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return name == "PIP_TARGET" || name == "PIP_PREFIX" || name == "PIP_ROOT" || name == "PIP_PYTHON"
	}), "PIP_USER=0", "PIP_REQUIRE_VIRTUALENV=0")
	if err := c.run(ctx, cmd); err != nil {
		return fault.Failed("cannot install Ansible: %w", err).Hint("%s", hint)
	}
	return nil
}

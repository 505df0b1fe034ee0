package toolchain

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"originate/internal/fault"
)

var condaForge = []string{"--override-channels", "--channel", "conda-forge"}

const condaHint = "Check that conda-forge can be reached (HTTPS_PROXY and ~/.condarc are honoured), or try --provider venv."

// findConda also asks the variables that a shell set up for conda has, where the tool itself is only a function.
func (c *Cache) findConda() string {
	for _, name := range []string{"micromamba", os.Getenv("MAMBA_EXE"), "mamba", "conda", os.Getenv("CONDA_EXE"), c.ownMicromamba()} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	return ""
}

func (c *Cache) conda(ctx context.Context, r recipe, args ...string) *exec.Cmd {
	cmd := command(ctx, r.tool[0], args...)
	if r.tool[0] == c.ownMicromamba() {
		cmd.Env = append(cmd.Env, "MAMBA_ROOT_PREFIX="+filepath.Join(c.Dir, "micromamba"))
	}
	return cmd
}

func (c *Cache) createConda(ctx context.Context, r recipe, prefix string) error {
	// Different pins share the tool's package cache, which conda does not lock.
	unlock, err := c.lock(ctx, filepath.Join(c.Dir, "envs", "conda"))
	if err != nil {
		return err
	}
	defer unlock()
	solved, unsolved := r.condaSpecs()
	c.begin("Installing Python %s from conda-forge with %s", r.python, filepath.Base(r.tool[0]))
	if err := c.run(ctx, c.conda(ctx, r, slices.Concat([]string{"create", "--yes", "--prefix", prefix}, condaForge, solved)...)); err != nil {
		return fault.Failed("cannot install Python %s: %w", r.python, err).Hint(condaHint)
	}
	if !r.prebuilt {
		return nil
	}
	c.begin("Installing Ansible %s from conda-forge", r.Pin.Ansible)
	if err := c.installUnsolved(ctx, r, prefix, unsolved); err != nil {
		return fault.Failed("cannot install Ansible %s: %w", r.Pin.Ansible, err).Hint(condaHint)
	}
	// micromamba cannot byte-compile for Python 2.7. Files in another Python's syntax fail, harmlessly.
	c.begin("Compiling")
	_ = command(ctx, pythonIn(prefix), "-s", "-m", "compileall", "-q", "-x", "/(modules|test|tests|ansible_test)/",
		filepath.Join(prefix, "lib", "python"+r.python, "site-packages")).Run()
	return ctx.Err()
}

// Old Ansible builds depend on cloud libraries that no longer solve, so they bypass the solver.
func (r recipe) condaSpecs() (solved, unsolved []string) {
	solved = []string{"python=" + r.python, "pip"}
	if !r.prebuilt {
		return solved, nil
	}
	unsolved = []string{fmt.Sprintf("ansible==%s=py%s*", r.Pin.Ansible, strings.ReplaceAll(r.python, ".", ""))}
	for _, library := range r.Pin.Libraries(r.python) {
		if spec := strings.ToLower(library.Name) + "==" + library.Version; library.Unsolved {
			unsolved = append(unsolved, spec)
		} else {
			solved = append(solved, spec)
		}
	}
	return solved, unsolved
}

func (c *Cache) installUnsolved(ctx context.Context, r recipe, prefix string, specs []string) error {
	explicit := []byte("@EXPLICIT\n")
	for _, spec := range specs {
		answer, err := c.output(ctx, c.conda(ctx, r, slices.Concat([]string{"search", "--json"}, condaForge, []string{spec})...))
		if err != nil {
			return err
		}
		build, found := newestBuild(answer)
		if !found {
			return fmt.Errorf("conda-forge has no %s", spec)
		}
		explicit = fmt.Appendf(explicit, "%s#%s\n", build.URL, build.MD5)
	}
	list := filepath.Join(prefix, "explicit.txt")
	if err := os.WriteFile(list, explicit, 0o644); err != nil {
		return err
	}
	return c.run(ctx, c.conda(ctx, r, "install", "--yes", "--prefix", prefix, "--file", list))
}

type condaBuild struct {
	URL, MD5 string
	Number   int `json:"build_number"`
}

// newestBuild reads both answers to a search: mamba's {"result": {"pkgs": [...]}} and conda's {NAME: [...]}.
func newestBuild(answer string) (condaBuild, bool) {
	var fields map[string]json.RawMessage
	_ = json.Unmarshal([]byte(answer), &fields)
	var result struct{ Pkgs []condaBuild }
	if json.Unmarshal(fields["result"], &result) != nil {
		for _, builds := range fields {
			_ = json.Unmarshal(builds, &result.Pkgs)
		}
	}
	if len(result.Pkgs) == 0 {
		return condaBuild{}, false
	}
	return slices.MaxFunc(result.Pkgs, func(a, b condaBuild) int { return cmp.Compare(a.Number, b.Number) }), true
}

package toolchain

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"originate/internal/fault"
	"originate/internal/finding"
	"originate/pinning"
)

// recipe is a way to build an environment on this machine.
type recipe struct {
	Request
	provider Provider
	python   string   // the series, as in "3.6"
	tool     []string // the conda program, or the command that makes a venv of its last argument
	prebuilt bool     // Ansible comes from conda-forge too, so pip has nothing to do
	nearMiss string   // what would have made a Python of this machine usable
}

// Validate refuses a mistyped wheelhouse. Once the environment is built, its wheelhouse may be gone.
func (c *Cache) Validate(r Request) error {
	if info, err := os.Stat(r.Wheelhouse); r.Wheelhouse != "" && (err != nil || !info.IsDir()) && c.Built(r) == nil {
		return fault.Usage("the wheelhouse %s is not a folder", r.Wheelhouse).
			Hint("Fill one with 'pip wheel -r requirements.txt -w FOLDER' on a machine like this one.")
	}
	return nil
}

// choose prefers what needs no compiler: conda-forge's own builds, then a Python that is
// already here, then conda-forge's Python. A recipe without a tool needs micromamba first.
func (c *Cache) choose(ctx context.Context, r Request) (recipe, error) {
	if r.Wheelhouse != "" {
		r.Wheelhouse, _ = filepath.Abs(r.Wheelhouse)
	}
	// conda pastes the prefix into Python source, and Ansible 2.9 uses its own path as a regular
	// expression; where that does not match, modules fail on the hosts. A colon splits its search paths.
	if i := strings.IndexAny(c.Dir, `'"()[]{}*+?$^|:\`+"\n"); i >= 0 {
		return recipe{}, fault.Usage("Ansible cannot run from %s, because of the %q", c.Dir, c.Dir[i]).
			Hint("Set XDG_CACHE_HOME to a folder with a plainer path.")
	}
	conda := c.condaRecipe(r)
	if r.Provider == "" && conda.python != "" && conda.tool != nil && conda.prebuilt {
		return conda, nil
	}
	var nearMiss string
	if r.Provider != Conda {
		var venv recipe
		if venv, nearMiss = findPython(ctx, r); venv.tool != nil || ctx.Err() != nil {
			return venv, ctx.Err()
		}
	}
	pythons := r.Pin.PythonList()
	switch {
	case conda.python == "":
		return recipe{}, fault.Failed("Ansible %s needs Python %s, which conda-forge does not build for %s", r.Pin.Ansible, pythons, c.platform).
			Hint("%sInstall that Python with pyenv (2.7 also needs virtualenv) and use --provider venv, or run originate on an x86-64 Linux machine, such as one of the hosts.", nearMiss)
	case r.Provider == Venv:
		return recipe{}, fault.Failed("Ansible %s needs Python %s, and none that can make a venv is on PATH or in pyenv or uv", r.Pin.Ansible, pythons).
			Hint("%sInstall one, or use --provider conda, which brings its own.", nearMiss)
	}
	conda.nearMiss = nearMiss
	return conda, nil
}

// Outlook says how Environment would build the request here, or reports why it could not.
func (c *Cache) Outlook(ctx context.Context, r Request) (string, finding.List) {
	recipe, err := c.choose(ctx, r)
	switch {
	case err != nil:
		return "cannot be built here", finding.List{{ID: cannotPin.ID, Severity: cannotPin.Severity, Message: err.Error(), Fix: fault.HintOf(err)}}
	case recipe.provider == Venv:
		return "not built yet; pin will make a venv with Python " + recipe.python, nil
	case recipe.tool == nil:
		return "not built yet; pin will offer to download micromamba, for Python " + recipe.python, nil
	}
	return "not built yet; pin will get Python " + recipe.python + " from conda-forge, with " + recipe.tool[0], nil
}

// condaRecipe lacks python where the platform has none that suits, and tool where the machine has none.
func (c *Cache) condaRecipe(r Request) recipe {
	platform := pinning.PlatformOf(c.platform)
	_, edited := r.requirements()
	conda := recipe{Request: r, provider: Conda, prebuilt: platform.AnsibleBuilds && r.Wheelhouse == "" && !edited}
	if i := slices.IndexFunc(r.Pin.Pythons, platform.Pythons.Has); i >= 0 && platform.Conda != "" {
		conda.python = r.Pin.Pythons[i]
	}
	if tool := c.findConda(); tool != "" {
		conda.tool = []string{tool}
	}
	return conda
}

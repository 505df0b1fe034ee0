package toolchain

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/google/renameio/v2"

	"originate/internal/fault"
	"originate/pinning"
)

// Provider says where an environment's Python comes from.
type Provider string

// The providers. The empty one chooses by what the machine has.
const (
	Venv  Provider = "venv"
	Conda Provider = "conda"
)

// ParseProvider reads a provider's name, which may be empty.
func ParseProvider(name string) (Provider, error) {
	if p := Provider(name); p == "" || p == Venv || p == Conda {
		return p, nil
	}
	return "", fault.Usage("there is no provider %q", name).Hint("Choose %s or %s.", Venv, Conda)
}

// Request describes the environment wanted.
type Request struct {
	Pin      pinning.Pin
	Provider Provider
	// Wheelhouse, if set, is the folder from which pip installs, offline.
	Wheelhouse string
	// Requirements is the path of the cluster's requirements.txt, if any. Where the user has changed
	// its pins, they get an environment of their own, installed by pip.
	Requirements string
}

const proofFile = "proved.json"

// requirements returns the pins without comments, and whether they differ from the catalogue's.
func (r Request) requirements() (pins string, edited bool) {
	stock := barePins(r.Pin.Requirements())
	content, err := os.ReadFile(r.Requirements)
	if err != nil {
		return stock, false
	}
	pins = barePins(string(content))
	return pins, pins != stock
}

func barePins(requirements string) string {
	var pins strings.Builder
	for line := range strings.Lines(strings.TrimPrefix(requirements, "\ufeff")) {
		line, _, _ = strings.Cut(" "+strings.ReplaceAll(line, "\t", " "), " #")
		if line = strings.TrimSpace(line); line != "" {
			pins.WriteString(line + "\n")
		}
	}
	return pins.String()
}

// home is the folder of everything built for these pins by one provider.
func (c *Cache) home(r Request, provider Provider) string {
	pins, _ := r.requirements()
	sum := sha256.Sum256([]byte(c.platform + fmt.Sprint(r.Pin.Pythons) + pins))
	return filepath.Join(c.Dir, "envs", fmt.Sprintf("%s-%s-%x", r.Pin.Ansible, provider, sum[:4]))
}

// Built returns the environment if the cache has it, and else nil. It starts no program.
func (c *Cache) Built(r Request) *Environment {
	for _, provider := range []Provider{Venv, Conda} {
		if r.Provider != "" && r.Provider != provider {
			continue
		}
		var env Environment
		home := c.home(r, provider)
		proof, err := os.ReadFile(filepath.Join(home, proofFile))
		// A venv dies with the Python it was made from, and no environment survives a move.
		if err == nil && json.Unmarshal(proof, &env) == nil && strings.HasPrefix(env.AnsiblePlaybook, home) &&
			exists(env.AnsiblePlaybook) && exists(env.Interpreter) {
			return &env
		}
	}
	return nil
}

// Environment returns the environment, building and proving it first unless the cache has it.
func (c *Cache) Environment(ctx context.Context, r Request) (*Environment, error) {
	if err := c.Validate(r); err != nil {
		return nil, err
	}
	if env := c.Built(r); env != nil {
		return env, nil
	}
	recipe, err := c.choose(ctx, r)
	if err == nil && recipe.tool == nil {
		recipe.tool, err = []string{c.ownMicromamba()}, c.offerMicromamba(ctx, r.Pin, recipe.nearMiss)
	}
	if err != nil {
		return nil, err
	}
	home := c.home(r, recipe.provider)
	unlock, err := c.lock(ctx, home)
	if err != nil {
		return nil, err
	}
	defer unlock()
	if env := c.Built(r); env != nil {
		return env, nil
	}
	env, err := c.build(ctx, recipe, home)
	if err != nil {
		_ = os.RemoveAll(home)
	}
	return env, err
}

// build works in place, since environments cannot be moved, and writes the proof last. Each attempt
// has a prefix of its own, out of reach of a pip or conda that outlived a killed originate.
func (c *Cache) build(ctx context.Context, r recipe, home string) (*Environment, error) {
	_ = os.RemoveAll(home)
	if err := os.MkdirAll(home, 0o755); err != nil {
		return nil, err
	}
	prefix := filepath.Join(home, fmt.Sprint(os.Getpid()))
	if err := c.install(ctx, r, prefix); err != nil {
		return nil, err
	}
	if err := bindScripts(prefix); err != nil {
		return nil, err
	}
	env, err := c.prove(ctx, r, prefix)
	if err != nil {
		return nil, err
	}
	proof, err := json.MarshalIndent(env, "", "  ")
	if err != nil {
		return nil, err
	}
	return env, renameio.WriteFile(filepath.Join(home, proofFile), proof, 0o644)
}

func (c *Cache) install(ctx context.Context, r recipe, prefix string) error {
	create := c.createVenv
	if r.provider == Conda {
		create = c.createConda
	}
	if err := create(ctx, r, prefix); err != nil || r.prebuilt {
		return err
	}
	return c.pipInstall(ctx, r, prefix)
}

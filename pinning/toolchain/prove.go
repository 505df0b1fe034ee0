package toolchain

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"al.essio.dev/pkg/shellescape"
	"github.com/google/renameio/v2"

	"originate/internal/fault"
)

func pythonIn(prefix string) string { return filepath.Join(prefix, "bin", "python") }

// bindScripts makes Ansible's programs start the environment's Python, without the user's own
// site-packages. conda lets those in, and falls back on PATH's python where the prefix is long or has a space.
func bindScripts(prefix string) error {
	const longestShebang = 127
	launcher := "#!" + pythonIn(prefix) + " -s\n"
	if quoted := shellescape.Quote(pythonIn(prefix)); len(launcher) > longestShebang || quoted != pythonIn(prefix) {
		launcher = "#!/bin/sh\n'''exec' " + quoted + ` -s "$0" "$@"` + "\n' '''\n"
	}
	programs, err := os.ReadDir(filepath.Join(prefix, "bin"))
	for _, program := range programs {
		if !strings.HasPrefix(program.Name(), "ansible") || !program.Type().IsRegular() {
			continue
		}
		path := filepath.Join(prefix, "bin", program.Name())
		script, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		endOfLauncher := "\n"
		if bytes.HasPrefix(script, []byte("#!/bin/sh\n")) {
			endOfLauncher = "'''\n"
		}
		_, body, _ := bytes.Cut(script, []byte(endOfLauncher))
		if err := renameio.WriteFile(path, append([]byte(launcher), body...), 0o755); err != nil {
			return err
		}
	}
	return err
}

// prove runs what was built, and accepts it only if it is what was asked for.
func (c *Cache) prove(ctx context.Context, r recipe, prefix string) (*Environment, error) {
	c.begin("Proving the environment")
	const hint = "Nothing was kept. Try the other provider (--provider), or mend the wheelhouse or requirements.txt."
	ansiblePlaybook := filepath.Join(prefix, "bin", "ansible-playbook")
	if !exists(ansiblePlaybook) {
		return nil, fault.Failed("the new environment has no ansible-playbook").Hint(hint)
	}
	env, err := Describe(ctx, ansiblePlaybook)
	if err != nil {
		return nil, err
	}
	env.Provider = r.provider
	if flaw := r.flawOf(env); flaw != "" {
		return nil, fault.Failed("the new environment does not work: %s", flaw).Hint(hint)
	}
	return env, nil
}

func (r recipe) flawOf(env *Environment) string {
	_, edited := r.requirements()
	switch {
	case env.Failure != "":
		return "ansible-playbook cannot start: " + env.Failure
	case env.Ansible != r.Pin.Ansible && !edited:
		return fmt.Sprintf("it has Ansible %s, not %s", env.Ansible, r.Pin.Ansible)
	case seriesOf(env.Python) != r.python:
		return fmt.Sprintf("it runs on Python %s, not %s", env.Python, r.python)
	}
	for _, module := range probedModules {
		if !env.imports(module) {
			return fmt.Sprintf("it cannot import %s (%s)", module, env.Modules[module].Error)
		}
	}
	return ""
}

// seriesOf cuts 3.6.15 to 3.6.
func seriesOf(version string) string { return firstGroup(`^(\d+\.\d+)`, version) }

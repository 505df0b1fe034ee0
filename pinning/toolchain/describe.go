package toolchain

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"originate/assets"
	"originate/internal/fault"
)

// Environment is an Ansible as it was seen to run.
type Environment struct {
	AnsiblePlaybook string `json:"ansible_playbook"` // absolute; ansible-inventory and the rest are beside it
	Ansible         string `json:"ansible"`
	Python          string `json:"python"`      // the version that Ansible really runs on
	Interpreter     string `json:"interpreter"` // its path; empty behind a wrapper that hides it
	// Provider is empty for an Ansible that originate did not build.
	Provider Provider          `json:"provider"`
	Modules  map[string]Module `json:"modules"`
	// Failure is the last line of an ansible-playbook that cannot start.
	Failure string `json:"failure,omitempty"`
}

// String words the environment for a summary.
func (e *Environment) String() string {
	return fmt.Sprintf("%s on Python %s: %s", cmp.Or(e.Ansible, "does not start"), cmp.Or(e.Python, "unknown"), e.AnsiblePlaybook)
}

// Module is the outcome of an import.
type Module struct {
	Version string `json:"version,omitempty"`
	Error   string `json:"error,omitempty"`
}

var probedModules = []string{"ansible.release", "jinja2", "yaml", "six", "pkg_resources", "distutils.version", "OpenSSL.crypto", "passlib.apache"}

const probeTimeout = time.Minute

// Describe runs any ansible-playbook, given by path or by a name on PATH, to learn its version, its
// Python and what that can import. One that cannot start is described too: see Environment.Failure.
func Describe(ctx context.Context, ansiblePlaybook string) (*Environment, error) {
	path, err := exec.LookPath(ansiblePlaybook)
	if err == nil {
		path, err = filepath.Abs(path)
	}
	if err != nil {
		return nil, fault.Usage("cannot run %s: %w", ansiblePlaybook, err).Hint("Name the ansible-playbook program itself.")
	}
	banner, startErr := versionBanner(ctx, path)
	env := &Environment{
		AnsiblePlaybook: path,
		Ansible:         firstGroup(`(?m)^ansible\S* (?:\[core )?(\d+(?:\.\d+)+)`, banner),
		Python:          firstGroup(`python version = (\d[\d.]*\d)`, banner),
	}
	if startErr != nil || env.Ansible == "" {
		env.Failure = banner[strings.LastIndex(banner, "\n")+1:]
		if env.Failure == "" {
			env.Failure = "it printed no version"
		}
	}
	// A shim, such as pyenv's, hides the real script, but Ansible says where that is.
	for _, script := range []string{firstGroup(`executable location = (.+)`, banner), path} {
		if python := interpreterOf(script); python != nil && env.probe(ctx, python, probedModules...) == nil {
			break
		}
	}
	return env, ctx.Err()
}

// versionBanner keeps the user's own configuration out, as a run does.
func versionBanner(ctx context.Context, ansiblePlaybook string) (string, error) {
	dir, err := os.MkdirTemp("", "originate-")
	if err != nil {
		return err.Error(), err
	}
	defer os.RemoveAll(dir)
	config := filepath.Join(dir, "ansible.cfg")
	if err := os.WriteFile(config, nil, 0o600); err != nil {
		return err.Error(), err
	}
	ctx, cancel := context.WithTimeout(ctx, probeTimeout)
	defer cancel()
	cmd := command(ctx, ansiblePlaybook, "--version")
	cmd.Env = append(cmd.Env, "ANSIBLE_CONFIG="+config, "ANSIBLE_LOCAL_TEMP="+dir)
	out, err := cmd.CombinedOutput()
	if len(out) == 0 && err != nil {
		return err.Error(), err
	}
	return strings.TrimSpace(string(out)), err
}

// interpreterOf returns the Python command, with its options, that starts a script.
func interpreterOf(script string) []string {
	content, _ := os.ReadFile(script)
	head := string(content[:min(len(content), 4096)])
	// pip and we start Python through sh where its path does not fit a #! line.
	if quoted := firstGroup(`\A#!/bin/sh\n'''exec' (.+) "\$0" "\$@"`, head); quoted != "" {
		return []string{"/bin/sh", "-c", "exec " + quoted + ` "$@"`, "sh"}
	}
	words := strings.Fields(firstGroup(`\A#!(.*(?:python|pypy).*)`, head))
	if len(words) == 0 {
		return nil
	}
	return words
}

// probe fills in Interpreter, Python and Modules.
func (e *Environment) probe(ctx context.Context, python []string, modules ...string) error {
	ctx, cancel := context.WithTimeout(ctx, probeTimeout)
	defer cancel()
	out, err := command(ctx, python[0], slices.Concat(python[1:], []string{"-c", assets.ImportProbe}, modules)...).Output()
	if err != nil {
		return err
	}
	return json.Unmarshal(out, e)
}

func (e *Environment) imports(module string) bool {
	m, tried := e.Modules[module]
	return tried && m.Error == ""
}

func firstGroup(pattern, s string) string {
	if match := regexp.MustCompile(pattern).FindStringSubmatch(s); match != nil {
		return match[1]
	}
	return ""
}

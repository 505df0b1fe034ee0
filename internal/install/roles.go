package install

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"originate/internal/fault"
	"originate/internal/workspace"
	"originate/inventory/secret"
	"originate/pinning/applier"
)

const galaxyRequirements = "requirements.yml"

// applierRequirement reads the project's requirements.yml, and writes one if it has none.
func (s *Session) applierRequirement(project string) (*applier.Requirement, error) {
	pin, path := applier.Pinned(), filepath.Join(project, galaxyRequirements)
	content, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		s.Console.Say("Writing %s, with openshift-applier %s.", path, pin.Version)
		content = []byte(pin.Requirements())
		err = workspace.Replace(path, content, 0o644)
	}
	if err != nil {
		return nil, err
	}
	requirement, err := applier.Find(content)
	switch {
	case err != nil:
		return nil, fault.Failed("%s is not a list of roles: %w", path, err).Hint("Mend it, or delete it to have one written.")
	case requirement == nil:
		return nil, fault.Failed("%s does not list openshift-applier", path).Hint("Add this to it:\n%s", pin.Requirements())
	}
	return requirement, s.judge(pin.Judge(*requirement, path, s.ansible.Python), path+" has", "")
}

// installRoles returns a folder of the cache that holds the roles of the project's requirements.yml.
func (s *Session) installRoles(ctx context.Context, project string) (string, error) {
	content, err := os.ReadFile(filepath.Join(project, galaxyRequirements))
	if err != nil {
		return "", err
	}
	roles := filepath.Join(s.Cache.Dir, fmt.Sprintf("roles-%.6x", sha256.Sum256(content)))
	if _, err := os.Stat(roles); err == nil {
		return roles, nil
	}
	s.Console.Say("Installing the roles of %s...", galaxyRequirements)
	unfinished, err := os.MkdirTemp(s.Cache.Dir, "roles-unfinished-")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(unfinished)
	galaxy := exec.CommandContext(ctx, filepath.Join(filepath.Dir(s.ansible.AnsiblePlaybook), "ansible-galaxy"),
		"install", "-r", galaxyRequirements, "-p", unfinished)
	galaxy.Dir, galaxy.Env = project, s.ansible.Environ()
	if out, err := galaxy.CombinedOutput(); err != nil {
		return "", fault.Failed("ansible-galaxy could not install the roles: %w\n%s", cmp.Or(ctx.Err(), err), secret.Redact(strings.TrimSpace(string(out)))).
			Hint("It needs git, and to reach each src in %s. A src may also be a clone on this machine.", galaxyRequirements)
	}
	// Another cluster may have installed the same roles meanwhile.
	if err := os.Rename(unfinished, roles); err != nil && !errors.Is(err, fs.ErrExist) {
		return "", err
	}
	return roles, nil
}

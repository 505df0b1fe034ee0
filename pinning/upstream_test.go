package pinning

import (
	"os/exec"
	"strings"
	"testing"

	"originate/internal/testenv"
)

// Each commit, playbook and variable that the catalogue names must be in upstream's history.
func TestCatalogueAgreesWithUpstream(t *testing.T) {
	clone := testenv.Playbooks(t)
	git := func(args ...string) (string, error) {
		out, err := exec.Command("git", append([]string{"-C", clone}, args...)...).Output()
		return strings.TrimSpace(string(out)), err
	}
	for _, r := range Releases() {
		commit := r.Playbooks.Commit
		if id, _ := git("rev-parse", "openshift-ansible-"+r.Playbooks.Tag+"^{commit}"); id != commit {
			t.Errorf("%s: the tag is %s", r.Name, id)
		}
		for _, playbook := range append(r.Entry.Install(), r.Entry.ScaleNodes, r.Entry.ScaleMasters, r.Entry.Uninstall, r.Entry.PreInstall) {
			if _, err := git("cat-file", "-e", commit+":"+playbook); err != nil {
				t.Errorf("%s has no %s", r.Name, playbook)
			}
		}
		variables := variablesNamed(r)
		args := []string{"grep", "-h", "-o", "-w", "-F"}
		for variable := range variables {
			args = append(args, "-e", variable)
		}
		found, _ := git(append(args, commit, "--", "roles", "playbooks", ":!*.md")...)
		for variable := range strings.FieldsSeq(found) {
			delete(variables, variable)
		}
		if len(variables) > 0 {
			t.Errorf("%s never reads %v", r.Name, variables)
		}
	}
}

func variablesNamed(r *Release) map[string]bool {
	variables := map[string]bool{r.Dialect.PromptOverride: true}
	for _, d := range []Deployment{Origin, Enterprise} {
		for _, row := range (Install{Release: r, Deployment: d, Features: allFeatures()}).rows() {
			for _, name := range []string{row.Variable, row.RepositoryVariable, row.PrefixVariable, row.TagVariable} {
				variables[name] = true
			}
		}
		for _, s := range r.Versions(d).Workarounds(allFeatures(), Mirror{}) {
			variables[s.Variable] = true
		}
	}
	for _, feature := range allFeatures() {
		name, _ := r.Switch(feature)
		variables[name] = true
	}
	delete(variables, "")
	return variables
}

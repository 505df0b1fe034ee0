package toolchain

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"originate/internal/finding"
	"originate/pinning"
)

// Version is what the tree calls itself, as in "3.11.1159-1". Playbooks installed from an RPM do not say.
func (c *Checkout) Version() string {
	stamp, _ := os.ReadFile(filepath.Join(c.Path, ".tito", "packages", "openshift-ansible"))
	return firstGroup(`^(\d[\w.-]*)`, string(stamp))
}

// String words the checkout for a summary.
func (c *Checkout) String() string {
	what := "a folder used as it is"
	if c.Commit != "" {
		what = fmt.Sprintf("commit %.9s", c.Commit)
	}
	return strings.TrimPrefix(c.Version()+", "+what, ", ") + ": " + c.Path
}

// versionOf is Version, if the tree is of that release at all.
func (c *Checkout) versionOf(r *pinning.Release) string {
	if c == nil || seriesOf(c.Version()) != r.Name {
		return ""
	}
	return c.Version()
}

func (g Gate) playbooks() finding.List {
	if g.Checkout == nil {
		return nil
	}
	release := g.Release.Name
	fix := fmt.Sprintf("In a clone, run 'git checkout release-%s'. Or let originate take the right commit: 'originate pin %s --playbooks CLONE', "+
		"with no commit of your own in originate.ini.", release, g.dir())
	if version := g.Checkout.Version(); version != "" && seriesOf(version) != release {
		return finding.List{{
			ID: wrongRelease.ID, Severity: wrongRelease.Severity, File: g.Checkout.Path, Fix: fix,
			Message: fmt.Sprintf("these are the playbooks of %s (%s), but the release to install is %s", seriesOf(version), version, release),
			Why:     "Each branch of openshift-ansible installs only its own release. Another one mixes packages, images and configuration, and fails late.",
		}}
	}
	var missing []string
	for _, playbook := range g.Release.Entry.Install() {
		if !exists(filepath.Join(g.Checkout.Path, playbook)) {
			missing = append(missing, playbook)
		}
	}
	if missing == nil {
		return nil
	}
	return finding.List{{
		ID: playbookMissing.ID, Severity: playbookMissing.Severity, File: g.Checkout.Path, Fix: fix,
		Message: "there is no " + strings.Join(missing, " and no "),
		Why:     fmt.Sprintf("That is where the install of %s starts, so this is another release, or not the top of openshift-ansible.", release),
	}}
}

package toolchain

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"al.essio.dev/pkg/shellescape"

	"originate/internal/finding"
	"originate/pinning"
)

// Gate judges whether this control machine may run a release's playbooks.
type Gate struct {
	Release     *pinning.Release
	Environment *Environment // nil skips the checks of Ansible
	Checkout    *Checkout    // nil skips the checks of the playbooks
	Needs       Needs
	Dir         string // the cluster folder, for the commands in fixes
}

// Needs is what an inventory asks of the control machine.
type Needs struct {
	Features          []pinning.Feature // see Release.Enabled
	NamedCertificates bool
	LocalOnly         bool // no host is reached over SSH
}

// Check reports everything that is wrong. It reads what Describe saw, and so takes no time.
func (g Gate) Check() finding.List {
	return slices.Concat(g.Pins(), g.tools())
}

// Pins is the part of Check that judges the environment and the checkout.
func (g Gate) Pins() finding.List { return slices.Concat(g.ansible(), g.playbooks()) }

// A refused Ansible is one finding, whatever its libraries.
func (g Gate) ansible() finding.List {
	env := g.Environment
	if env == nil {
		return nil
	}
	version := cmp.Or(env.Ansible, env.Modules["ansible.release"].Version)
	if limit, refused := g.Release.Refuses(version, g.Checkout.versionOf(g.Release)); refused {
		return g.aboutAnsible(limitDocs[limit.Kind], limit.Why, "Ansible %s %s OpenShift %s", version, limitVerbs[limit.Kind], g.Release.Name)
	}
	if env.Failure != "" {
		return g.cannotStart()
	}
	return slices.Concat(g.python(), g.libraries())
}

var (
	limitDocs  = map[pinning.LimitKind]finding.Doc{pinning.TooOld: ansibleTooOld, pinning.TooNew: ansibleTooNew, pinning.KnownBad: ansibleKnownBad}
	limitVerbs = map[pinning.LimitKind]string{pinning.TooOld: "is too old for", pinning.TooNew: "is too new for", pinning.KnownBad: "breaks the install of"}
)

func (g Gate) cannotStart() finding.List {
	env := g.Environment
	why := "No playbook can run."
	if pinning.Range(">= 3.12").Has(env.Python) {
		why = "Ansible 2.9 and older cannot start on Python 3.12 or later."
	}
	found := g.aboutAnsible(ansibleCannotStart, why, "%s", strings.TrimSuffix("ansible-playbook cannot start on Python "+env.Python, " on Python "))
	found[0].Evidence = []string{env.Failure}
	return found
}

func (g Gate) python() finding.List {
	pythons, series := g.Release.Pin().Pythons, seriesOf(g.Environment.Python)
	if series == "" || slices.Contains(pythons, series) {
		return nil
	}
	why := fmt.Sprintf("The %s playbooks are known to work on Python %s. This is the Python that Ansible itself runs on, whatever 'python --version' says.",
		g.Release.Name, g.Release.Pin().PythonList())
	return g.aboutAnsible(pythonUntested, why, "Ansible runs on Python %s", g.Environment.Python)
}

func (g Gate) aboutAnsible(doc finding.Doc, why, format string, args ...any) finding.List {
	return finding.List{{
		ID: doc.ID, Severity: doc.Severity, File: g.Environment.AnsiblePlaybook,
		Message: fmt.Sprintf(format, args...), Why: why, Fix: g.pinFix(),
	}}
}

func (g Gate) pinFix() string {
	fix := fmt.Sprintf("Run 'originate pin %s', which builds Ansible %s in an environment of its own; 'originate install' uses that one unless --ansible-playbook names another.", g.dir(), g.Release.Ansible)
	if g.Environment.Provider != "" {
		return "Delete the cluster's requirements.txt if you changed it, and name no older playbooks than the catalogue's. " + fix
	}
	return fix
}

func (g Gate) dir() string { return shellescape.Quote(cmp.Or(g.Dir, "DIR")) }

func (g Gate) has(feature pinning.Feature) bool { return slices.Contains(g.Needs.Features, feature) }

package pinning

import (
	"fmt"
	"slices"
	"strings"
)

type ansibleFile struct {
	Environments []Pin
	Libraries    []Library
	Platforms    map[string]Platform
	Limits       []Limit
	Mitogen      MitogenPin
}

var ansibleCatalogue = embedded[ansibleFile]("ansible.yml")

// Pin is an Ansible version with the Pythons that it may run on, best first.
type Pin struct {
	Ansible string
	Pythons []string
}

// Library is a Python package that goes beside Ansible.
type Library struct {
	Name, Version   string
	Ansible, Python Range
	Why             string
	Unsolved        bool // conda's metadata wrongly excludes old Pythons, so it bypasses the solver
}

// Pin returns the release's Ansible.
func (r *Release) Pin() Pin {
	pins := ansibleCatalogue().Environments
	return pins[slices.IndexFunc(pins, func(p Pin) bool { return p.Ansible == r.Ansible })]
}

// PythonList words the Pythons, oldest first.
func (p Pin) PythonList() string { return strings.Join(slices.Sorted(slices.Values(p.Pythons)), ", ") }

// Libraries lists what the pin needs on any of the given Pythons.
func (p Pin) Libraries(pythons ...string) []Library {
	return slices.DeleteFunc(slices.Clone(ansibleCatalogue().Libraries), func(l Library) bool {
		return !l.Ansible.Has(p.Ansible) || !slices.ContainsFunc(pythons, l.Python.Has)
	})
}

// Requirements is the text of requirements.txt, which suits each of the pin's Pythons.
func (p Pin) Requirements() string {
	var b strings.Builder
	fmt.Fprintf(&b, "# Exact pins for Python %s: Ansible, and only what it and the playbooks import.\n", p.PythonList())
	fmt.Fprintf(&b, "ansible==%s\n", p.Ansible)
	for _, l := range p.Libraries(p.Pythons...) {
		fmt.Fprintf(&b, "%s==%s", l.Name, l.Version)
		if slices.ContainsFunc(p.Pythons, func(python string) bool { return !l.Python.Has(python) }) {
			b.WriteString(" ; " + l.Python.marker())
		}
		if l.Why != "" {
			fmt.Fprintf(&b, "  # %s", l.Why)
		}
		b.WriteString("\n")
	}
	return b.String()
}

// marker spells a range of Pythons as pip's environment marker.
func (r Range) marker() string {
	var tests []string
	for bound := range strings.SplitSeq(string(r), ", ") {
		operator, number, _ := strings.Cut(bound, " ")
		tests = append(tests, fmt.Sprintf("python_version %s '%s'", operator, number))
	}
	return strings.Join(tests, " and ")
}

// Platform is what conda-forge offers on one kind of control machine.
type Platform struct {
	Conda         string // conda's name for it; empty where there is nothing
	Pythons       Range
	AnsibleBuilds bool `yaml:"ansible_builds"`
}

// PlatformOf takes Go's name, as in "linux/amd64".
func PlatformOf(name string) Platform { return ansibleCatalogue().Platforms[name] }

// LimitKind says on which side of the usable versions an Ansible lies.
type LimitKind string

// The ways in which an Ansible can be wrong.
const (
	TooOld   LimitKind = "too-old"
	TooNew   LimitKind = "too-new"
	KnownBad LimitKind = "known-bad"
)

// Limit is a reason why some Ansible versions must not run some playbooks.
type Limit struct {
	Kind                         LimitKind
	Releases, Ansible, Playbooks Range
	Why                          string // whole sentences
	Source                       string
}

// Refuses returns the limit that an Ansible version breaks, if any. playbooks is the version of
// the checkout, as in "3.11.1159-1"; empty means the catalogue's.
func (r *Release) Refuses(ansible, playbooks string) (Limit, bool) {
	if playbooks == "" {
		playbooks = r.Playbooks.Tag
	}
	for _, l := range ansibleCatalogue().Limits {
		if r.In(l.Releases) && l.Ansible.Has(ansible) && l.Playbooks.Has(playbooks) {
			return l, true
		}
	}
	return Limit{}, false
}

// MitogenPin is a revision of Mitogen, with the Ansible versions on which it runs the playbooks.
type MitogenPin struct {
	Revision `yaml:",inline"`
	Ansible  Range
}

// Mitogen is what `install --fast` uses.
func Mitogen() MitogenPin { return ansibleCatalogue().Mitogen }

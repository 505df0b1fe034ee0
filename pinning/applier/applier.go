// Package applier pins the openshift-applier role, and judges a user's own pin of it.
package applier

import (
	"cmp"
	"fmt"
	"path"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"

	"originate/assets"
	"originate/internal/finding"
	"originate/pinning"
)

const roleName = "openshift-applier"

// Pin is the release of openshift-applier that has no known fault on any Python.
type Pin struct {
	Source, Version string
	// Ansible is what the role needs.
	Ansible pinning.Range
	// Playbook is relative to the installed role.
	Playbook string
	Faults   []struct {
		Applier, Python pinning.Range
		Effect          string
	}
}

// Pinned returns the pin.
var Pinned = sync.OnceValue(func() (pin Pin) {
	if err := yaml.Unmarshal(assets.Applier, &pin); err != nil {
		panic(err)
	}
	return pin
})

// Requirements is the text of a requirements.yml for ansible-galaxy.
func (p Pin) Requirements() string {
	return fmt.Sprintf(`# The roles that 'originate apply' installs. Releases of %s before v2.0.8 fail on
# one Python or the other; this one works on both.
- name: %[1]s
  scm: git
  src: %s
  version: %s
`, roleName, p.Source, p.Version)
}

// Requirement is the entry for openshift-applier in a requirements.yml.
type Requirement struct {
	// Name is that of the folder in which ansible-galaxy puts the role.
	Name, Src, Version string
	Line               int `yaml:"-"`
}

// Find looks for openshift-applier in the text of a requirements.yml. It returns nil if it is not there.
func Find(requirements []byte) (*Requirement, error) {
	var entries []yaml.Node
	if yaml.Unmarshal(requirements, &entries) != nil {
		var sections struct{ Roles []yaml.Node }
		if err := yaml.Unmarshal(requirements, &sections); err != nil {
			return nil, err
		}
		entries = sections.Roles
	}
	for _, entry := range entries {
		r := Requirement{Src: entry.Value, Line: entry.Line}
		if entry.Kind != yaml.ScalarNode {
			if err := entry.Decode(&r); err != nil {
				return nil, err
			}
		}
		// The short form is SRC[,VERSION[,NAME]].
		short := strings.Split(cmp.Or(r.Src, r.Name)+",,", ",")
		repository := strings.TrimSuffix(path.Base(short[0]), ".git")
		r.Src, r.Version, r.Name = short[0], cmp.Or(r.Version, short[1]), cmp.Or(r.Name, short[2], repository)
		if r.Name == roleName || repository == roleName {
			return &r, nil
		}
	}
	return nil, nil
}

// FaultyPin describes the finding of Judge.
var FaultyPin = finding.Doc{
	ID: "applier-faulty-pin", Severity: finding.Warning,
	Summary: "requirements.yml pins an openshift-applier that fails on Ansible's Python, or pins none",
	Detail: "openshift-applier before v2.0.7 mishandles template URLs when Ansible runs on Python 3, and v2.0.7 mishandles " +
		"templates that are already in the cluster on Python 2. What counts is the Python that Ansible runs on, not Ansible's version.",
}

// Judge warns of a requirement that fails on the Python that Ansible runs on.
func (p Pin) Judge(r Requirement, file, python string) finding.List {
	f := finding.Finding{ID: FaultyPin.ID, Severity: FaultyPin.Severity, File: file, Line: r.Line, Fix: "Write version: " + p.Version}
	if r.Version == "" || r.Version == "master" {
		f.Message = roleName + " is not pinned to a release."
		f.Why = "Each machine gets whatever is newest on the day, so the same inventory can stop working."
		return finding.List{f}
	}
	for _, fault := range p.Faults {
		// A commit that begins with a digit would pass for a version.
		if strings.Contains(r.Version, ".") && fault.Applier.Has(r.Version) && fault.Python.Has(python) {
			f.Message = fmt.Sprintf("%s %s is faulty on Python %s, which this Ansible runs on.", roleName, r.Version, python)
			f.Why = fault.Effect
			return finding.List{f}
		}
	}
	return nil
}

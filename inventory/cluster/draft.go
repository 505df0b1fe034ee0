package cluster

import (
	"originate/internal/fault"
	"originate/inventory"
	"originate/pinning"
)

// Draft is a cluster being described: the answers, and the files that they were read from, if any.
type Draft struct {
	Spec Spec

	original Files
	// before is what the answers of an opened inventory amounted to. Only departures from it are written.
	before *sheet
}

// Files holds the texts of inventory.ini and secrets.yml. Secrets is nil where there are none.
type Files struct{ Inventory, Secrets []byte }

// New starts an all-in-one of the recommended release, with no host yet.
func New(machine Machine) *Draft {
	version := Version{Release: pinning.Recommended().Name, Deployment: pinning.Origin}
	return &Draft{Spec: Spec{Layout: AllInOne, Version: version, machine: machine}}
}

// Open reads an INI inventory, mistakes and all. Its text comes from ini; path finds the group_vars beside it.
func Open(path string, ini, secretsYML []byte, machine Machine) (*Draft, error) {
	inv, err := inventory.Load(path, inventory.Draft(ini))
	if err != nil {
		return nil, err
	}
	if inv.Files[0].Syntax != inventory.INI {
		return nil, fault.Usage("%s is not an INI inventory", path).Hint("Make an INI copy with: originate export --format ini")
	}
	d := &Draft{Spec: read(inv, parseSecrets(secretsYML), machine), original: Files{ini, secretsYML}}
	d.before = d.Spec.sheet()
	return d, nil
}

// Original returns the opened inventory's text, and nil for a new one.
func (d *Draft) Original() []byte { return d.original.Inventory }

// Release returns the catalogue's row for the answers.
func (s *Spec) Release() *pinning.Release { return s.release() }

// Render writes the answers so far. Of opened files it changes only the lines whose answers changed.
// It reads nothing but the draft, and a copy of a Draft with a cloned Spec can render on another goroutine.
func (d *Draft) Render() (Files, error) {
	s := &d.Spec
	now := s.sheet()
	var files Files
	var err error
	if s.source == nil {
		files.Inventory, err = s.compose(now)
	} else {
		files.Inventory, err = s.edit(d.original.Inventory, d.before, now)
	}
	if err != nil {
		return Files{}, err
	}
	files.Secrets, err = renderSecrets(d.original.Secrets, d.before, now)
	return files, err
}

// Package editor is the wizard without its screens: it opens a cluster, takes answers, reviews
// them, keeps them as a draft and saves them. The full-screen and the line-by-line wizard share it.
//
// A Spec that it is given or returns is never changed again, so any goroutine may read it.
package editor

import (
	"cmp"
	"fmt"
	"os"
	"slices"

	"originate/internal/export"
	"originate/internal/fault"
	"originate/internal/finding"
	"originate/internal/workspace"
	"originate/inventory"
	"originate/inventory/check"
	"originate/inventory/cluster"
)

// Editor is one cluster being made or changed.
type Editor struct {
	// Copying explains why what was opened can be edited only as a copy. It is usually empty.
	Copying string

	opened *cluster.Draft
	// source is where the cluster was read from, and zero for a new one or a copy.
	source       workspace.Target
	read         cluster.Files
	name, folder string
	drafts       *drafts
}

// Answers is all that the user has entered.
type Answers struct {
	Spec *cluster.Spec
	// Place is where Save writes: a cluster folder, or the inventory file that was opened.
	Place string
	// Typed holds text that was entered but not accepted, by the question's flag.
	Typed map[string]string
	// Step indexes Steps, and is past them on the review page.
	Step int
}

// Outcome is how a wizard ended.
type Outcome struct {
	// Saved is the folder or file that was written, and empty if the user left without saving.
	Saved string
	// Findings are what check says of it.
	Findings finding.List
	Install  bool
}

// UnreadableError refuses an inventory that Ansible would refuse too.
type UnreadableError struct{ Findings finding.List }

func (*UnreadableError) Error() string { return "the inventory has syntax errors" }

// New starts a cluster from nothing.
func New(machine cluster.Machine) *Editor {
	return &Editor{opened: cluster.New(machine), folder: freeFolder(), drafts: draftsOf("")}
}

// Open reads a cluster folder or an inventory file.
func Open(name string, machine cluster.Machine) (*Editor, error) {
	target, err := workspace.Resolve(name)
	if err != nil {
		return nil, err
	}
	inv, err := inventory.Load(target.Inventory)
	if err != nil {
		return nil, err
	}
	if inv.Refused() {
		return nil, &UnreadableError{syntaxFindings(inv)}
	}
	if inv.Incomplete() && len(inv.Hosts) == 0 {
		return nil, fault.Failed("%s is not an inventory that can be edited", name).
			Hint("The wizard opens INI and YAML files. 'originate check %s' says more.", name)
	}
	e := &Editor{source: target, name: name, folder: freeFolder(), drafts: draftsOf(target.Inventory)}
	if e.read, err = readFiles(target); err != nil {
		return nil, err
	}
	if inv.Files[0].Syntax == inventory.YAML {
		e.Copying = fmt.Sprintf("%s is YAML, and the wizard edits INI. It can work on an INI copy that Ansible reads "+
			"the same way, and save that in a new folder. The YAML file stays as it is; its comments are not copied.", name)
		e.source = workspace.Target{}
		if e.read.Inventory, err = export.INI(inv); err != nil {
			return nil, err
		}
	}
	e.opened, err = cluster.Open(e.inventoryPath(), e.read.Inventory, e.read.Secrets, machine)
	return e, err
}

func syntaxFindings(inv *inventory.Inventory) finding.List {
	return slices.DeleteFunc(check.Run(inv, check.Options{}).Findings(), func(f finding.Finding) bool {
		return !slices.ContainsFunc(inv.Problems, func(p inventory.Problem) bool { return p.ID == f.ID })
	})
}

// IsNew reports whether the cluster started from nothing.
func (e *Editor) IsNew() bool { return e.read.Inventory == nil }

// Start returns the answers before any is given. An opened cluster starts on the review page.
func (e *Editor) Start() Answers {
	a := Answers{Spec: &e.opened.Spec, Place: cmp.Or(placeOf(e.source), e.folder), Typed: map[string]string{}}
	if !e.IsNew() {
		a.Step = len(Steps())
	}
	return a
}

// Name is the TARGET that was opened, and empty for a new cluster.
func (e *Editor) Name() string { return e.name }

// Folder suggests a cluster folder that does not exist yet.
func (e *Editor) Folder() string { return e.folder }

func freeFolder() string {
	name := "mycluster"
	for n := 2; ; n++ {
		if _, err := os.Lstat(name); err != nil {
			return name
		}
		name = fmt.Sprint("mycluster", n)
	}
}

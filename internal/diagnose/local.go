package diagnose

import (
	"slices"
	"strings"
)

// localPlaybook recognises a bundle's, an operator's or the applier's run, which needs no inventory.
type localPlaybook struct {
	ran       bool // a task of a named play, on localhost
	installer bool // its first plays run there too, but it needs hosts
}

func (l *localPlaybook) enter(play string) {
	l.installer = l.installer || strings.Contains(play, "host groups") || strings.Contains(play, "Checkpoint")
}

// relevant leaves out Ansible's warnings that there is no inventory, if none is needed.
func (l localPlaybook) relevant(notes []passage) []passage {
	if !l.ran || l.installer {
		return notes
	}
	return slices.DeleteFunc(slices.Clone(notes), func(note passage) bool {
		return slices.ContainsFunc([]string{"localhost is available", "as an inventory source", "Host file not found"}, func(words string) bool {
			return strings.Contains(squash(note.text), squash(words))
		})
	})
}

package export

import (
	"cmp"
	"fmt"

	"originate/internal/fault"
	"originate/inventory"
)

// INI returns one INI file that Ansible reads as it reads inv, which must have no extra variables.
// An inventory that already is one comes back byte for byte.
func INI(inv *inventory.Inventory) ([]byte, error) {
	if len(inv.Files) == 1 && inv.Files[0].Syntax == inventory.INI && !inv.Incomplete() {
		return []byte(inv.Files[0].Text), nil
	}
	if err := requireConvertible(inv); err != nil {
		return nil, err
	}
	doc := inventory.NewDocument(nil)
	if err := writeINI(doc, inv); err != nil {
		return nil, fault.Failed("%w", err).Hint("Export it with --format yaml, which can hold any value.")
	}
	return doc.Bytes(), nil
}

func writeINI(doc *inventory.Document, inv *inventory.Inventory) error {
	f := flatten(inv)
	// Ansible orders children as they are declared, unless they all are before they are listed.
	if !isTopDownTree(inv) {
		for _, g := range inv.Groups[2:] {
			if err := doc.AddGroup(g.Name); err != nil {
				return at(g.Pos, err)
			}
		}
	}
	for _, g := range inv.Groups {
		if err := writeGroup(doc, g, f.groups[g]); err != nil {
			return err
		}
	}
	for _, h := range inv.Hosts {
		// By custom a host's variables stand on its line in [nodes], which comes last.
		home := h.Listings[len(h.Listings)-1].Group.Name
		if err := doc.AddHostVars(home, h.Name, f.hostVars(h)); err != nil {
			return err
		}
	}
	return nil
}

func isTopDownTree(inv *inventory.Inventory) bool {
	seen := map[*inventory.Group]bool{}
	for _, g := range inv.Groups {
		if seen[g] = true; len(g.Parents) > 1 || len(g.Parents) == 1 && !seen[g.Parents[0]] {
			return false
		}
	}
	return true
}

func writeGroup(doc *inventory.Document, g *inventory.Group, vars []*inventory.Var) (err error) {
	for _, child := range g.Children {
		// Ansible itself makes a group without parents a child of all.
		if g.Name != "all" || len(child.Parents) > 1 {
			err = cmp.Or(err, at(child.Pos, doc.AddChild(g.Name, child.Name)))
		}
	}
	if g.Name != "ungrouped" {
		err = cmp.Or(err, at(g.Pos, doc.AddGroup(g.Name)))
	}
	for _, h := range listedHosts(g) {
		err = cmp.Or(err, at(h.Pos, doc.AddHost(g.Name, h.Name)))
	}
	for _, v := range vars {
		err = cmp.Or(err, at(v.Pos, doc.SetGroupVar(g.Name, v.Name, v.Value, "")))
	}
	return err
}

func at(pos inventory.Pos, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", pos.Place(), err)
}

package check

import (
	"slices"

	"originate/inventory"
)

// mend works out a finding's edits; only --fix needs them, and some are slow.
type mend func() []inventory.Edit

func (d *draft) mendBy(m mend) { d.mend = m }

func (d *draft) replacing(v *inventory.Var, value inventory.Value) {
	d.mendBy(func() []inventory.Edit { return v.Replace(value) })
}

// editing mends by a change to the inventory as a document, which only an INI file can take.
func (p *pass) editing(change func(*inventory.Document) error) mend {
	file := p.Inventory.Files[0]
	if file.Syntax != inventory.INI || file.Name != p.Inventory.Path || p.Inventory.Refused() {
		return nil
	}
	return func() []inventory.Edit {
		doc := inventory.NewDocument([]byte(file.Text))
		if change(doc) != nil {
			return nil
		}
		return []inventory.Edit{{File: file, End: len(file.Text), Text: string(doc.Bytes())}}
	}
}

func (r Result) mendable() bool { return len(r.mends) > 0 && len(r.mends[0]()) > 0 }

// Mendable counts the findings for which Mend has a fix.
func (r Report) Mendable() (n int) {
	for _, result := range r.Results {
		if result.mendable() {
			n++
		}
	}
	return n
}

// Change is a file's text before and after its fixes.
type Change struct{ Path, Before, After string }

// One fix can uncover the next, as when a misspelt variable also has a wrong value.
const maxRounds = 30

// Mend works out the fixes that have one right answer, and writes nothing.
// reload reads the same inventory again, with each round's texts.
func Mend(inv *inventory.Inventory, reload func(...inventory.Option) (*inventory.Inventory, error), opts Options) (changes []Change, err error) {
	original, texts := inv.Files, map[string]string{}
	for range maxRounds {
		edits, changed := Run(inv, opts).edits(), false
		for _, file := range inv.Files {
			if after := file.Apply(edits); after != file.Text {
				texts[file.Name], changed = after, true
			}
		}
		if !changed {
			break
		}
		if inv, err = reload(inventory.Revised(texts)); err != nil {
			return nil, err
		}
	}
	for _, file := range original {
		if after, ok := texts[file.Name]; ok && after != file.Text {
			changes = append(changes, Change{file.Name, file.Text, after})
		}
	}
	return changes, nil
}

// edits gathers one round's fixes. Syntax comes first and alone, since the places of other edits depend on it.
func (r Report) edits() (edits []inventory.Edit) {
	results := r.Results
	isSyntaxFix := func(result Result) bool { return result.syntax && result.mendable() }
	if slices.ContainsFunc(results, isSyntaxFix) {
		results = slices.DeleteFunc(slices.Clone(results), func(result Result) bool { return !isSyntaxFix(result) })
	}
	for _, result := range results {
		for _, m := range result.mends {
			edits = append(edits, m()...)
		}
	}
	return edits
}

package secret

import (
	"slices"
	"strings"
	"unicode"

	"originate/inventory"
)

// secretVars returns the test for a definition that is a secret as a whole: by its name, because a
// secret refers to it, as in password={{ other }}, or because it is a plain value in secrets.yml.
func secretVars(inv *inventory.Inventory) func(*inventory.Var) bool {
	referred := map[string]bool{}
	var follow func(value inventory.Value, named bool)
	follow = func(value inventory.Value, named bool) {
		value = value.Decoded()
		for _, item := range value.Items() {
			follow(item, named)
		}
		for key, item := range value.Entries() {
			follow(item, named || IsName(key))
		}
		if !named || value.Kind() != inventory.KindUnknown || value.IsVault() {
			return
		}
		for name := range strings.FieldsFuncSeq(value.Text(), func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
			if !referred[name] {
				referred[name] = true
				for _, v := range inv.Definitions(name) {
					follow(v.Value, true)
				}
			}
		}
	}
	for _, v := range inv.Vars {
		if !v.Value.Known() {
			follow(v.Value, IsName(v.Name))
		}
	}
	return func(v *inventory.Var) bool {
		return IsName(v.Name) || referred[v.Name] || v.Group == nil && v.Host == nil && v.Value.Len() == 0
	}
}

// Hider returns Hide for the definitions of one inventory, where it also knows secrets by their use.
func Hider(inv *inventory.Inventory) func(*inventory.Var) inventory.Value {
	isSecret := secretVars(inv)
	return func(v *inventory.Var) inventory.Value { return hide(v.Value, isSecret(v), func(string) {}) }
}

// Values returns every secret of an inventory, those of shadowed definitions too.
func Values(inv *inventory.Inventory) []string {
	var values []string
	isSecret := secretVars(inv)
	for _, v := range inv.Vars {
		named, before := isSecret(v), len(values)
		hide(v.Value, named, func(s string) { values = append(values, s) })
		// The number 0123 reaches a log as 83, and a finding as it was written.
		if named && len(values) > before && v.Value.Len() == 0 {
			values = append(values, strings.Trim(v.Raw, `"'`))
		}
	}
	slices.Sort(values)
	return slices.Compact(values)
}

// Source returns one of an inventory's files without its secrets, those in comments included.
// Lines keep their numbers, and the copy reads as the original does.
func Source(inv *inventory.Inventory, file *inventory.File) string {
	var edits []inventory.Edit
	isSecret := secretVars(inv)
	secrets := slices.DeleteFunc(Values(inv), isCommonplace)
	for _, v := range inv.Vars {
		if v.File != file {
			continue
		}
		var own []string
		if hidden := hide(v.Value, isSecret(v), func(s string) { own = append(own, s) }); own != nil {
			replace := v.Replace(hidden)
			if edits = append(edits, replace...); replace == nil {
				secrets = append(secrets, own...)
			}
		}
	}
	return NewRedactor(secrets...).Redact(file.Apply(edits))
}

package remote

import (
	"path/filepath"
	"strings"

	"github.com/kballard/go-shellquote"

	"originate/inventory"
)

// variables reads text from a host's variables, and keeps the first reason why it could not.
type variables struct {
	host *inventory.Host
	flaw *Error
}

func (v *variables) refuse(kind Kind, format string, args ...any) {
	if v.flaw == nil {
		v.flaw = failure(kind, format, args...)
	}
}

func (v *variables) text(spellings ...string) string {
	for _, name := range spellings {
		if value := v.host.Value(name); value.IsSet() && value.Kind() != inventory.KindNone {
			text, ok := Expand(v.host, value)
			if !ok {
				v.refuse(Unsupported, "%s is encrypted or a Jinja expression, which only Ansible can work out", name)
			}
			return text
		}
	}
	return ""
}

func (v *variables) words(name, line string) []string {
	words, err := shellquote.Split(line)
	if err != nil {
		v.refuse(Invalid, "%s has a quote that is not closed", name)
	}
	return words
}

// Expand gives a value's text with each {{ name }} filled in from the host's variables.
// It reports false for anything that needs Ansible, such as a filter or a vault.
func Expand(host *inventory.Host, value inventory.Value) (string, bool) {
	const mostReferences = 32
	budget := mostReferences
	return expand(host, value, &budget)
}

func expand(host *inventory.Host, value inventory.Value, budget *int) (string, bool) {
	if value.Kind() != inventory.KindUnknown {
		return value.Text(), value.IsSet()
	}
	parts := strings.Split(value.Text(), "{{")
	if *budget -= len(parts); *budget < 0 || len(parts) == 1 || strings.Contains(value.Text(), "{%") {
		return "", false
	}
	for i, part := range parts[1:] {
		name, rest, _ := strings.Cut(part, "}}")
		text, ok := expand(host, lookUp(host, strings.TrimSpace(name)), budget)
		if !ok {
			return "", false
		}
		parts[i+1] = text + rest
	}
	return strings.Join(parts, ""), true
}

func lookUp(host *inventory.Host, name string) inventory.Value {
	switch name {
	case "inventory_hostname":
		return inventory.String(host.Name)
	case "inventory_dir":
		file, _ := filepath.Abs(host.FileName())
		return inventory.String(filepath.Dir(file))
	}
	return host.Value(name)
}

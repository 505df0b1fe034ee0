package cluster

import (
	"strconv"
	"strings"
	"unicode"

	"originate/internal/fault"
	"originate/inventory"
	"originate/inventory/openshift"
	"originate/inventory/secret"
)

// Variable is a line of [OSEv3:vars] that no question asks about, or that overrides one's answer.
type Variable struct {
	Name string
	// Source is the value as an inventory spells it. It is empty for a secret, which is kept in secrets.yml.
	Source string

	secret inventory.Value
}

func (v Variable) secretName() string { return secretPrefix + "secret_" + v.Name }

// line is the variable as it is shown, and typed.
func (v Variable) line() string {
	value := inventory.ParseValue(v.Source)
	switch {
	case v.Source == "":
		return v.Name + "=" + secret.Mask
	case value.Kind() == inventory.KindString && !strings.ContainsFunc(value.Text(), unicode.IsControl):
		return v.Name + "=" + value.Text()
	default:
		return v.Name + "=" + v.Source
	}
}

var cleanVariableName = matching(`[A-Za-z_][A-Za-z0-9_]*`, "the name of a variable", "openshift_clock_enabled=True")

func cutAssignment(assignment string) (name, text string, err error) {
	name, text, ok := strings.Cut(assignment, "=")
	if !ok {
		return "", "", fault.Usage("a variable has no value").Hint("Type NAME=VALUE, like openshift_clock_enabled=True.")
	}
	name, err = cleanVariableName(strings.TrimFunc(name, isBlank))
	return name, text, err
}

// SetTemplate takes one NAME=VALUE whose Jinja is meant for Ansible to evaluate.
func (s *Spec) SetTemplate(assignment string) error {
	name, text, err := cutAssignment(assignment)
	if err != nil {
		return err
	}
	if inventory.Template(text).Known() {
		return s.SetVariable(assignment)
	}
	value := inventory.ParseValue(text)
	if value.Kind() != inventory.KindList && value.Kind() != inventory.KindDict {
		value = inventory.Template(text)
	}
	s.putVariable(Variable{Name: name, Source: value.String()})
	return nil
}

// parseVariable reads NAME=VALUE.
func parseVariable(assignment string) (Variable, error) {
	name, text, err := cutAssignment(assignment)
	if err != nil {
		return Variable{}, err
	}
	value := typed(name, text)
	if _, err := inventory.Format(value, inventory.ScopeVars); err != nil {
		hint := either(inventory.Template(text).Known(), "Type a value without that.",
			"If you mean a template, give it to 'originate new' with --set-template, or write the line in inventory.ini.")
		return Variable{}, fault.Usage("cannot set %s: %w", name, err).Hint("%s", hint)
	}
	if name != htpasswdUsers && secret.Holds(name, value) {
		return Variable{Name: name, secret: value}, nil
	}
	return Variable{Name: name, Source: value.String()}, nil
}

// typed keeps text as text, 3.10 and 007 included. The exceptions are True and False, lists and dictionaries,
// and, in a variable of the playbooks', what can only be meant as a switch or a number.
func typed(name, text string) inventory.Value {
	known, isKnown := openshift.LookupVariable(name)
	isSwitch := known.Shape == openshift.Switch || known.Shape == openshift.Flag
	n, err := strconv.Atoi(text)
	switch lower := strings.ToLower(text); {
	case text == "True" || text == "False" || isKnown && (lower == "true" || lower == "false") || isSwitch && (lower == "yes" || lower == "no"):
		return inventory.Bool(lower == "true" || lower == "yes")
	case isKnown && err == nil && strconv.Itoa(n) == text && !secret.IsName(name):
		return inventory.Int(n)
	case strings.HasPrefix(text, "[") || strings.HasPrefix(text, "{"):
		if value := inventory.ParseValue(text).Decoded(); value.Known() && (value.Kind() == inventory.KindList || value.Kind() == inventory.KindDict) {
			return value
		}
	}
	return inventory.String(text)
}

// IsSecret reports whether NAME=VALUE would be kept in secrets.yml.
func IsSecret(assignment string) bool {
	v, err := parseVariable(assignment)
	return err == nil && v.Source == ""
}

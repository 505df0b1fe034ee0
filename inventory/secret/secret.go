// Package secret knows which parts of an inventory are secrets, and keeps them out of what is shown or stored.
package secret

import (
	"slices"
	"strings"

	"originate/inventory"
)

// Mask stands for a secret. It is plain text in INI, YAML, JSON and URLs alike.
const Mask = "REDACTED"

// A secret's name ends in one of these, in any case and with or without separators.
var endings = []string{
	"password", "passwords", "passwd", "passphrase", "secret", "token", "htpasswdusers", "authsecrets", "encryptionsecrets",
	"secretkey", "accesskey", "accountkey", "adminkey", "userkey", "sharedkey", "apikey", "privatekey", "awskey",
	"activationkey", "keydata", "authorization",
}

// These end like a secret's name, but hold a switch or the name of a Kubernetes secret.
var harmlessEndings = []string{"pullsecret", "managehtpasswd", "nopasswd", "askpass"}

// IsName reports whether a variable or dictionary key of this name holds a secret.
func IsName(name string) bool {
	var buffer [24]byte
	start := len(buffer)
	for i := len(name) - 1; i >= 0 && start > 0; i-- {
		if name[i] != '_' && name[i] != '-' {
			start--
			buffer[start] = name[i] | 0x20
		}
	}
	tail := string(buffer[start:])
	endsIn := func(ending string) bool { return strings.HasSuffix(tail, ending) }
	if !slices.ContainsFunc(endings, endsIn) {
		last := name[strings.LastIndexAny(name, "_-")+1:]
		if !strings.EqualFold(last, "pass") && (last == name || last != "pw" && last != "pwd") {
			return false
		}
	}
	return !slices.ContainsFunc(harmlessEndings, endsIn)
}

// Hide returns a variable's value with Mask for each secret in it. Jinja references stay.
func Hide(name string, value inventory.Value) inventory.Value {
	return hide(value, IsName(name), func(string) {})
}

// Holds reports whether a variable has a secret in the clear, or a password's hash, at any depth.
func Holds(name string, value inventory.Value) (holds bool) {
	hide(value, IsName(name), func(string) { holds = true })
	return holds
}

// hide masks all of a value if it stands under a secret's name, and else what looks like a secret.
func hide(value inventory.Value, named bool, found func(string)) inventory.Value {
	masked := false
	note := func(s string) { masked = true; found(s) }
	var hidden inventory.Value
	switch decoded := value.Decoded(); decoded.Kind() {
	case inventory.KindUnset, inventory.KindNone, inventory.KindBool:
	case inventory.KindList:
		items := slices.Clone(decoded.Items())
		for i, item := range items {
			items[i] = hide(item, named, note)
		}
		hidden = inventory.List(items...)
	case inventory.KindDict:
		var entries []inventory.Entry
		for key, item := range decoded.Entries() {
			entries = append(entries, inventory.Entry{Key: key, Value: hide(item, named || IsName(key), note)})
		}
		hidden = inventory.Dict(entries...)
	default:
		hidden = hideText(value, named, note)
	}
	if !masked {
		return value
	}
	return hidden
}

func hideText(value inventory.Value, named bool, found func(string)) inventory.Value {
	text := value.Text()
	switch {
	case value.IsVault() || isPlaceholder(text):
		return value
	case named:
		found(text)
		return inventory.String(Mask)
	}
	spans := findPatterns(text, nil)
	if host := strings.TrimRight(text, "0123456789"); spans == nil && strings.HasSuffix(host, ":") && !strings.Contains(text, "sha256:") {
		spans = bareURLPassword(text, 0, nil)
	}
	for _, s := range spans {
		found(text[s.start:s.end])
	}
	return inventory.Template(mask(text, spans))
}

// isPlaceholder reports whether text that stands where a secret would is none.
func isPlaceholder(text string) bool {
	switch text {
	case "", Mask, "true", "True", "false", "False", "null", "None":
		return true
	}
	// A reference is harmless unless it spells the secret out, as in default('...').
	return strings.HasPrefix(text, "{{") && strings.HasSuffix(text, "}}") &&
		(!strings.ContainsAny(text, `'"`) || strings.Contains(text, "lookup(") && !strings.Contains(text, "default("))
}

package cluster

import (
	"slices"

	"originate/inventory"
	"originate/pinning"
)

// setting is one variable, as the answers want it.
type setting struct {
	name  string
	value inventory.Value
	// why is the comment above it; without one it shares that of the setting before.
	why string
	// unit numbers the settings that work only together.
	unit int
	// whole marks a value that replaces what an opened inventory has, where others merge with it.
	whole bool
}

// sheet is everything that the answers put in [OSEv3:vars] and secrets.yml, in order.
type sheet struct {
	settings []setting
	secrets  []setting
	source   *source
}

func (s *Spec) sheet() *sheet {
	out := &sheet{source: s.source}
	for _, section := range sections() {
		if section.write != nil {
			section.write(s, out)
		}
	}
	return out
}

// add begins a unit.
func (o *sheet) add(name string, value inventory.Value, why string) {
	o.settings = append(o.settings, setting{name: name, value: value, why: why, unit: len(o.settings)})
}

// also adds to the last unit.
func (o *sheet) also(name string, value inventory.Value, why string) {
	o.settings = append(o.settings, setting{name: name, value: value, why: why, unit: o.settings[len(o.settings)-1].unit})
}

// text adds a string, unless it is empty.
func (o *sheet) text(name, value, why string) {
	if value != "" {
		o.add(name, inventory.String(value), why)
	}
}

// feature writes a switch that the release has, unless it is off as it would be anyway.
func (o *sheet) feature(s *Spec, feature pinning.Feature, why string) {
	if name, byDefault := s.release().Switch(feature); name != "" && (byDefault || s.has(feature)) {
		o.add(name, inventory.Bool(s.has(feature)), why)
	}
}

// secret returns the text that stands for a secret in the inventory, and files the secret itself.
// One that an opened inventory has in the clear stays there until it is changed.
func (o *sheet) secret(name, value string) inventory.Value {
	if o.source != nil && o.source.inline[name] == value {
		return inventory.Template(value)
	}
	o.secrets = append(o.secrets, setting{name: name, value: inventory.String(value)})
	return inventory.Template(reference(name))
}

func reference(name string) string { return "{{ " + name + " }}" }

func find(settings []setting, name string) setting {
	if at := slices.IndexFunc(settings, func(s setting) bool { return s.name == name }); at >= 0 {
		return settings[at]
	}
	return setting{}
}

// dict builds a dictionary, leaving out the entries that are unset.
func dict(entries ...inventory.Entry) inventory.Value {
	return inventory.Dict(slices.DeleteFunc(entries, func(e inventory.Entry) bool { return !e.Value.IsSet() })...)
}

func entry(key string, value inventory.Value) inventory.Entry {
	return inventory.Entry{Key: key, Value: value}
}

// textEntry is unset where the text is empty.
func textEntry(key, text string) inventory.Entry {
	return entry(key, either(text == "", inventory.Value{}, inventory.String(text)))
}

// lastWhy is the comment that a setting without one would share.
func (o *sheet) lastWhy() string {
	for _, s := range slices.Backward(o.settings) {
		if s.why != "" {
			return s.why
		}
	}
	return ""
}

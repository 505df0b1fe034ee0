package cluster

import (
	"encoding/json"
	"slices"

	"go.yaml.in/yaml/v3"

	"originate/internal/fault"
	"originate/inventory"
)

// secretPrefix begins the name of everything that the answers put in secrets.yml.
const secretPrefix = "originate_"

const secretsHeading = "Secrets that inventory.ini refers to. Keep this file out of version control.\nAnsible gets it with: -e @secrets.yml"

// secretsFile is what secrets.yml holds. One that cannot be read, being encrypted for example, holds nothing.
type secretsFile map[string]yaml.Node

func parseSecrets(text []byte) secretsFile {
	var file secretsFile
	if yaml.Unmarshal(text, &file) != nil {
		return nil
	}
	return file
}

func (f secretsFile) value(name string) inventory.Value {
	node, known := f[name]
	switch {
	case !known:
		return inventory.Value{}
	case node.Kind == yaml.ScalarNode:
		return inventory.String(node.Value)
	default:
		return inventory.Template(reference(name)) // a structure is never shown, so it is enough to know of it
	}
}

// renderSecrets changes the entries whose answers changed, and leaves the rest of the file alone.
func renderSecrets(original []byte, before, after *sheet) ([]byte, error) {
	var was []setting
	if before != nil {
		was = before.secrets
	}
	if slices.EqualFunc(was, after.secrets, setting.equal) {
		return original, nil
	}
	file := yaml.Node{Kind: yaml.DocumentNode, HeadComment: secretsHeading, Content: []*yaml.Node{{Kind: yaml.MappingNode}}}
	if err := yaml.Unmarshal(original, &file); err != nil || file.Content[0].Kind != yaml.MappingNode {
		return nil, fault.Usage("secrets.yml is encrypted, or not a YAML dictionary").Hint("Decrypt or mend it, then open the cluster again.")
	}
	entries := file.Content[0]
	for _, v := range slices.Concat(was, after.secrets) {
		if now := find(after.secrets, v.name).value; !now.Equal(find(was, v.name).value) {
			if err := setEntry(entries, v.name, now); err != nil {
				return nil, err
			}
		}
	}
	if len(entries.Content) == 0 {
		return nil, nil
	}
	return yaml.Marshal(&file)
}

// setEntry sets a key of a mapping, or removes it where the value is unset.
func setEntry(mapping *yaml.Node, key string, value inventory.Value) error {
	at := 0
	for at < len(mapping.Content) && mapping.Content[at].Value != key {
		at += 2
	}
	if at == len(mapping.Content) {
		mapping.Content = append(mapping.Content, &yaml.Node{Kind: yaml.ScalarNode, Value: key}, nil)
	}
	switch value.Kind() {
	case inventory.KindUnset:
		mapping.Content = slices.Delete(mapping.Content, at, at+2)
	case inventory.KindString:
		mapping.Content[at+1] = &yaml.Node{Kind: yaml.ScalarNode, Style: yaml.DoubleQuotedStyle, Value: value.Text()}
	default:
		text, err := json.Marshal(value)
		if err != nil {
			return err
		}
		var structure yaml.Node
		if err := yaml.Unmarshal(text, &structure); err != nil {
			return err
		}
		mapping.Content[at+1] = structure.Content[0]
	}
	return nil
}

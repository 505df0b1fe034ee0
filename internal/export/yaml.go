package export

import (
	"bytes"

	"go.yaml.in/yaml/v3"

	"originate/inventory"
)

// YAML returns one YAML file that Ansible reads as it reads inv, which must have no extra variables.
func YAML(inv *inventory.Inventory) ([]byte, error) {
	if err := requireConvertible(inv); err != nil {
		return nil, err
	}
	w := yamlWriter{flatten(inv), map[*inventory.Group]bool{}, map[*inventory.Host]bool{}}
	out := bytes.NewBufferString("---\n")
	enc := yaml.NewEncoder(out)
	enc.SetIndent(2)
	if err := enc.Encode(put(nil, "all", w.group(inv.Group("all")))); err != nil {
		return nil, err
	}
	err := enc.Close()
	return out.Bytes(), err
}

// yamlWriter spells each group and host out at its first mention.
type yamlWriter struct {
	flat
	groupsDone map[*inventory.Group]bool
	hostsDone  map[*inventory.Host]bool
}

func (w yamlWriter) group(g *inventory.Group) (body *yaml.Node) {
	if w.groupsDone[g] {
		return nil
	}
	w.groupsDone[g] = true
	var hosts, children *yaml.Node
	for _, h := range listedHosts(g) {
		hosts = put(hosts, h.Name, w.host(h))
	}
	for _, child := range g.Children {
		if below := w.group(child); below != nil || child.Name != "ungrouped" || g.Name != "all" {
			children = put(children, child.Name, below)
		}
	}
	for i, part := range []*yaml.Node{variables(w.groups[g]), hosts, children} {
		if part != nil {
			body = put(body, []string{"vars", "hosts", "children"}[i], part)
		}
	}
	return body
}

func (w yamlWriter) host(h *inventory.Host) *yaml.Node {
	if w.hostsDone[h] {
		return nil
	}
	w.hostsDone[h] = true
	return variables(w.hostVars(h))
}

func variables(vars []*inventory.Var) (mapping *yaml.Node) {
	for _, v := range vars {
		mapping = put(mapping, v.Name, v.Value.YAML())
	}
	return mapping
}

// put adds an entry to a mapping. nil stands for an empty mapping.
func put(mapping *yaml.Node, key string, value *yaml.Node) *yaml.Node {
	if mapping == nil {
		mapping = &yaml.Node{Kind: yaml.MappingNode}
	}
	if value == nil {
		value = &yaml.Node{Kind: yaml.MappingNode}
	}
	mapping.Content = append(mapping.Content, inventory.String(key).YAML(), value)
	return mapping
}

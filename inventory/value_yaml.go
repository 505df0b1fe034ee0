package inventory

import (
	"strings"

	"go.yaml.in/yaml/v3"
)

// YAML returns the value as a node that Ansible's YAML 1.1 reads back with the same type.
func (v Value) YAML() *yaml.Node {
	n := &yaml.Node{Kind: yaml.ScalarNode, Value: v.text}
	switch v.kind {
	case KindList, KindDict:
		if n.Kind = yaml.SequenceNode; v.kind == KindDict {
			n.Kind = yaml.MappingNode
		}
		for _, item := range v.items {
			n.Content = append(n.Content, item.YAML())
		}
	case KindString, KindUnknown:
		n.Tag = [...]string{"!!str", "!vault", "!unsafe", "!!str"}[v.tag]
		if v.IsVault() {
			n.Style = yaml.LiteralStyle
		} else if !plainYAML().MatchString(v.text) || plainScalar(v.text, false).kind != KindString {
			n.Style = yaml.DoubleQuotedStyle
		}
	case KindNone, KindUnset:
		n.Value = "null"
	case KindFloat:
		if strings.Contains(v.text, "n") {
			n.Value = strings.NewReplacer("inf", ".inf", "nan", ".nan").Replace(v.text)
		} else if !strings.Contains(v.text, ".") {
			n.Value = strings.Replace(v.text, "e", ".0e", 1)
		}
	default:
		n.Value = strings.ToLower(v.text)
	}
	return n
}

var plainYAML = lazyRegexp(`^([A-Za-z_/][\w./=@-]*|[\d./]+)$`)

// flowYAML spells the value on one line.
func (v Value) flowYAML() string {
	n := v.YAML()
	if n.Kind != yaml.ScalarNode {
		n.Style = yaml.FlowStyle
	}
	return oneLine(n)
}

func oneLine(n *yaml.Node) string {
	text, _ := yaml.Marshal(n) // fails only for invalid UTF-8, which Format has refused
	return strings.TrimSuffix(string(text), "\n")
}

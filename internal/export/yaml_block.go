package export

import (
	"bytes"
	"cmp"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"originate/inventory"
)

// blockWriter lays YAML out as the library does, whose encoder holds a kilobyte for each node until
// the document ends. Only the simplest scalars are spelled here; the library gets the rest one by one.
type blockWriter struct {
	out bytes.Buffer
	err error
	// lead starts the next line. It is indentation, with the dashes of the items that begin there.
	lead []byte
}

// mapping writes a key whose value is the entries that fill writes.
func (w *blockWriter) mapping(key string, entries int, fill func()) {
	name := inventory.String(key).YAML()
	if entries == 0 {
		w.entry(name, &yaml.Node{Kind: yaml.MappingNode})
	} else {
		w.below(name, fill)
	}
}

func (w *blockWriter) entry(key, value *yaml.Node) {
	if len(value.Content) > 0 {
		w.below(key, func() { w.collection(value) })
		return
	}
	name, isSimple := simpleKey(key)
	if text, ok := simple(value); ok && isSimple {
		w.lines(name + ": " + text + "\n")
	} else {
		w.lines(w.encode(yaml.MappingNode, key, value))
	}
}

func (w *blockWriter) below(key *yaml.Node, fill func()) {
	name, isSimple := simpleKey(key)
	if !isSimple { // the library may need "? key" and a line for the colon
		name = strings.TrimSuffix(w.encode(yaml.MappingNode, key, &yaml.Node{Kind: yaml.MappingNode}), ": {}\n")
	}
	w.lines(name + ":\n")
	w.indented("  ", fill)
}

func (w *blockWriter) collection(n *yaml.Node) {
	if n.Kind == yaml.MappingNode {
		for pair := range slices.Chunk(n.Content, 2) {
			w.entry(pair[0], pair[1])
		}
		return
	}
	for _, item := range n.Content {
		if len(item.Content) > 0 {
			w.indented("- ", func() { w.collection(item) })
		} else if text, ok := simple(item); ok {
			w.lines("- " + text + "\n")
		} else {
			w.lines(w.encode(yaml.SequenceNode, item))
		}
	}
}

func (w *blockWriter) indented(by string, fill func()) {
	w.lead = append(w.lead, by...)
	fill()
	w.lead = w.lead[:len(w.lead)-len(by)]
}

func (w *blockWriter) lines(text string) {
	for line := range strings.Lines(text) {
		if line != "\n" {
			w.out.Write(w.lead)
		}
		w.out.WriteString(line)
		for i := range w.lead {
			w.lead[i] = ' '
		}
	}
}

func (w *blockWriter) encode(kind yaml.Kind, content ...*yaml.Node) string {
	var text strings.Builder
	enc := yaml.NewEncoder(&text)
	enc.SetIndent(2)
	w.err = cmp.Or(w.err, enc.Encode(&yaml.Node{Kind: kind, Content: content}), enc.Close())
	return text.String()
}

func simpleKey(key *yaml.Node) (string, bool) {
	const longestWithoutMark = 100
	text, ok := simple(key)
	return text, ok && len(text) <= longestWithoutMark
}

// simple spells an empty collection, or an untagged scalar of printable ASCII.
func simple(n *yaml.Node) (text string, ok bool) {
	switch {
	case n.Kind == yaml.MappingNode:
		return "{}", len(n.Content) == 0
	case n.Kind == yaml.SequenceNode:
		return "[]", len(n.Content) == 0
	case n.Tag == "":
		return n.Value, true
	case n.Tag != "!!str" || strings.ContainsFunc(n.Value, func(r rune) bool { return r < ' ' || r > '~' }):
		return "", false
	case n.Style == yaml.DoubleQuotedStyle:
		return strconv.Quote(n.Value), true
	}
	untagged := yaml.Node{Kind: yaml.ScalarNode, Value: n.Value}
	return n.Value, untagged.ShortTag() == n.Tag && !strings.HasPrefix(n.Value, "...")
}

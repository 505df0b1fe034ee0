package inventory

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
)

type pair struct{ key, value *yaml.Node }

func resolve(n *yaml.Node) *yaml.Node {
	if n.Kind == yaml.AliasNode {
		return n.Alias
	}
	return n
}

// visit accounts for a node, which an alias can make the reader meet any number of times.
func (d *yamlFile) visit(n *yaml.Node, depth int) bool {
	weight := 1 + len(n.Value)/bytesPerVisit
	d.items += weight
	switch d.visits += weight; {
	case d.stopped:
	case d.visits > visitsPerEntry*(d.entries+d.bytes/bytesPerVisit)+spareVisits:
		d.stop(d.pos(n), "%d times the file's size for what YAML aliases repeat", visitsPerEntry)
	case depth > MaxNesting:
		d.stop(d.pos(n), "%d levels of lists and mappings", MaxNesting)
	case d.items > maxItems:
		d.spend(d.pos(n), 0)
	}
	return !d.stopped
}

// pairs lists a mapping's entries, weakest first: those merged in with << come before its own.
func (d *yamlFile) pairs(mapping *yaml.Node, depth int) []pair {
	if mapping == nil || mapping.Kind != yaml.MappingNode {
		return nil
	}
	var merged []pair
	own := make([]pair, 0, len(mapping.Content)/2)
	for entry := range slices.Chunk(mapping.Content, 2) {
		if !d.visit(entry[0], depth) {
			return nil
		}
		if entry[0].Tag != "!!merge" {
			own = append(own, pair{resolve(entry[0]), entry[1]})
			continue
		}
		sources := []*yaml.Node{entry[1]}
		if list := resolve(entry[1]); list.Kind == yaml.SequenceNode {
			sources = list.Content
		}
		for _, source := range slices.Backward(sources) {
			if d.visit(source, depth) {
				merged = append(merged, d.pairs(resolve(source), depth+1)...)
			}
		}
	}
	if merged == nil {
		return own
	}
	return append(merged, own...)
}

// uniquePairs keeps the last value of a repeated key, as Ansible does.
func (d *yamlFile) uniquePairs(mapping *yaml.Node) []pair {
	pairs := d.pairs(mapping, 0)
	unique, place := pairs[:0], make(map[string]int, len(pairs))
	for _, p := range pairs {
		if at, repeated := place[p.key.Value]; repeated {
			unique[at] = p
		} else {
			place[p.key.Value] = len(unique)
			unique = append(unique, p)
		}
	}
	return unique
}

func (d *yamlFile) value(n *yaml.Node, depth int) Value {
	if n = resolve(n); !d.visit(n, depth) {
		return Value{kind: KindUnknown}
	}
	if d.rehearsal {
		d.skim(n, depth)
		return Value{}
	}
	items := make([]Value, 0, len(n.Content))
	switch n.Kind {
	case yaml.ScalarNode:
		return d.scalar(n)
	case yaml.SequenceNode:
		for _, item := range n.Content {
			items = append(items, d.value(item, depth+1))
		}
		return List(items...)
	}
	for _, p := range d.pairs(n, depth) {
		if p.key.Kind != yaml.ScalarNode {
			d.report(Problem{ID: ProblemYAMLSyntax, Pos: d.pos(n), Refused: true,
				Cause: "a value that starts with {{ is read as a mapping unless it has quotes", Fix: "Put double quotes around the whole value."})
			return Value{kind: KindUnknown}
		}
		items = append(items, d.scalar(p.key), d.value(p.value, depth+1))
	}
	return dictOf(items)
}

func (d *yamlFile) scalar(n *yaml.Node) Value {
	if n.Style == 0 {
		if meant, mended := d.unquoteSmart(n); mended {
			return meant
		}
		return plainScalar(n.Value, d.json)
	}
	switch tag := n.Tag; {
	case n.Style&yaml.TaggedStyle == 0 || tag == "!!str" || tag == "!!python/unicode":
		return Template(n.Value)
	case tag == "!vault" || tag == "!vault-encrypted":
		return Value{kind: KindUnknown, tag: vaultTag, text: n.Value}
	case tag == "!unsafe":
		return Value{kind: KindString, tag: unsafeTag, text: n.Value}
	case tag == "!!float":
		if f, err := strconv.ParseFloat(n.Value, 64); err == nil {
			return float(f)
		}
	case !strings.HasPrefix(tag, "!!"):
		d.report(Problem{ID: ProblemYAMLSyntax, Pos: d.pos(n), Refused: true,
			Cause: "a value that starts with ! is read as a tag, and Ansible knows only !vault and !unsafe", Fix: "Put quotes around the value."})
		return Value{kind: KindUnknown, text: n.Tag + n.Value}
	}
	return plainScalar(n.Value, false)
}

var (
	yamlInt    = lazyRegexp(`^[-+]?(0b[01_]+|0[0-7_]+|0|[1-9][0-9_]*|0x[0-9a-fA-F_]+)$`)
	yamlFloat  = lazyRegexp(`^([-+]?[0-9][0-9_]*\.[0-9_]*|\.[0-9_]+)([eE][-+][0-9]+)?$`)
	yamlBase60 = lazyRegexp(`^[-+]?([1-9][0-9_]*(:[0-5]?[0-9])+|[0-9][0-9_]*(:[0-5]?[0-9])+\.[0-9_]*)$`)
)

// plainScalar types an unquoted value by YAML 1.1, as PyYAML does: yes is True, 010 is 8 and 1:30 is 90.
func plainScalar(s string, json bool) Value {
	switch s {
	case "", "~", "null", "Null", "NULL":
		return none
	case "yes", "Yes", "YES", "true", "True", "TRUE", "on", "On", "ON":
		return Bool(true)
	case "no", "No", "NO", "false", "False", "FALSE", "off", "Off", "OFF":
		return Bool(false)
	case ".inf", ".Inf", ".INF", "+.inf", "+.Inf", "+.INF":
		return float(math.Inf(1))
	case "-.inf", "-.Inf", "-.INF":
		return float(math.Inf(-1))
	case ".nan", ".NaN", ".NAN":
		return float(math.NaN())
	}
	if strings.IndexByte("0123456789-+.", s[0]) < 0 || len(s) > maxDigits || strings.Count(s, ".") > 1 {
		return Template(s)
	}
	digits := strings.ReplaceAll(s, "_", "")
	switch {
	case yamlInt().MatchString(s):
		if n, ok := integer(digits); ok {
			return n
		}
	case json || yamlFloat().MatchString(s):
		f, _ := strconv.ParseFloat(digits, 64)
		return float(f)
	case yamlBase60().MatchString(s):
		return base60(digits)
	}
	return Template(s)
}

func base60(s string) Value {
	total := 0.0
	for part := range strings.SplitSeq(strings.TrimLeft(s, "+-"), ":") {
		digit, _ := strconv.ParseFloat(part, 64)
		total = total*60 + digit
	}
	if s[0] == '-' {
		total = -total
	}
	if strings.Contains(s, ".") {
		return float(total)
	}
	return Value{kind: KindInt, text: strconv.FormatFloat(total, 'f', 0, 64)}
}

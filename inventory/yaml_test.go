package inventory

import (
	"slices"
	"strings"
	"testing"
)

var yamlMistakes = []struct {
	id, text string
	line     int
}{
	{ProblemYAMLSyntax, "all:\n  hosts:\n\th1:\n", 3},
	{ProblemYAMLSyntax, "all:\n  vars:\n    a: {{ b }}\n", 3},
	{ProblemYAMLSyntax, "all:\n  vars:\n    a: !secret\n", 3},
	{ProblemYAMLSyntax, "all:\n  hosts: h1\n---\nweb:\n", 3},
	{ProblemYAMLStructure, "all:\n  hosts:\n    - h1\n    - h2\n", 2},
	{ProblemYAMLStructure, "web:\n  h1:\n", 2},
	{ProblemYAMLStructure, "web:\n  hosts:\n    h1: a=1\n", 3},
	{ProblemYAMLStructure, "web:\n  hosts:\n    10:\n", 3},
	{ProblemYAMLStructure, "a: 1\nweb:\n  hosts: h1\n", 1},
	{ProblemYAMLStructure, "- hosts: all\n  tasks: []\n", 1},
	{ProblemInvisible, "web:\n\u00a0\u00a0hosts:\n\u00a0\u00a0\u00a0\u00a0h1:\u00a0{}\n", 2},
	{ProblemSmartQuotes, "web:\n  vars:\n    a: “3.10”\n", 3},
	{ProblemFence, "web:\n  hosts: h1\n```\n", 3},
	{ProblemVersions, "web:\n  vars:\n  hosts: h1\n", 2},
	{ProblemHostPattern, "web:\n  hosts:\n    n[1-3]:\n", 3},
}

func TestYAMLMistakes(t *testing.T) {
	for _, c := range yamlMistakes {
		inv := Parse("hosts.yml", []byte(c.text))
		if p := inv.Problems; len(p) != 1 || p[0].ID != c.id || p[0].Line != c.line {
			t.Errorf("%q: problems = %+v", c.text, p)
		}
		if text := inv.Files[0].Apply(allEdits(inv)); text != c.text {
			if fixed := Parse("hosts.yml", []byte(text)); len(fixed.Problems) > 0 || meaning(fixed) != meaning(inv) {
				t.Errorf("%q is fixed to %q", c.text, text)
			}
		}
	}
}

const editableYAML = "\ufeffall:\r\n  hosts:\r\n    h1: {é: x, old: 'it''s'}\r\n  vars:\r\n    release: 3.10 # why\r\n    gone: [1, 2]\r\n" +
	"    shared: &s yes\r\n    again: *s\r\n    block:\r\n      - a\r\n"

func TestYAMLIsEditedInPlace(t *testing.T) {
	inv := Parse("hosts.yml", []byte(editableYAML))
	h := inv.Host("h1")
	edits := slices.Concat(h.Var("old").Rename("new"), h.Var("old").Replace(Strings("no", "a b")), h.Var("release").Replace(String("3.10")), h.Var("gone").Remove())
	want := strings.NewReplacer("old: 'it''s'", `new: ["no", "a b"]`, "3.10", `"3.10"`, "    gone: [1, 2]\r\n", "").Replace(editableYAML)
	if got := inv.Files[0].Apply(edits); got != want {
		t.Errorf("got\n%s", got)
	}
	if unsafe := slices.Concat(h.Var("shared").Replace(Int(1)), h.Var("again").Remove(), h.Var("block").Remove(), h.Var("old").Remove()); unsafe != nil {
		t.Errorf("edits that would break the file: %+v", unsafe)
	}
}

func TestJinjaAndVaultAreUnknown(t *testing.T) {
	g := Parse("hosts.yml", []byte("all:\n  vars:\n    a: [\"{{ x }}\"]\n    b: !vault |\n      $ANSIBLE_VAULT;1.1;AES256\n      6162\n    c: !unsafe '{{ x }}'\n")).Group("all")
	if a, b, c := g.Value("a"), g.Value("b"), g.Value("c"); a.Known() || a.Kind() != KindList || b.Known() || !b.IsVault() || !c.Known() {
		t.Errorf("a, b, c = %#v, %#v, %#v", a, b, c)
	}
}

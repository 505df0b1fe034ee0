package inventory

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func lines(n int, format string) string {
	var b strings.Builder
	for i := range n {
		fmt.Fprintf(&b, format+"\n", i, i+1)
	}
	return b.String()
}

func cluster(hosts int) []byte {
	return []byte("[OSEv3:children]\nnodes\n[OSEv3:vars]\n" + lines(60, "openshift_%d=value%d") + "[nodes]\n" +
		lines(hosts, `node%d.example.com openshift_node_group_name=node-config-compute labels="{'rack': '%d', 'zone': 'a'}"`))
}

func TestCountEntries(t *testing.T) {
	for text, want := range map[string]int{
		"a:\n\n  b: 1\r\n  c: {}\r":             3,
		"a: 1\u2028b: é\u0085c: 3":              3,
		`{"a":{"b":1,"c":[1,2]}}`:               6,
		"{\n  \"a\": {\n    \"b\": 1\n  }\n}\n": 3,
		"- - a\n- -1\n":                         5,
		"? a\n: b\n":                            4,
		"# one\na: &b c # two\n":                4,
		"[[],[],[]]":                            4,
	} {
		if got := countEntries(text); got != want {
			t.Errorf("%q has %d entries, want %d", text, got, want)
		}
	}
}

func TestCountLines(t *testing.T) {
	if got := countLines("a\nb\r\nc\rd\fe"); got != 4 {
		t.Errorf("got %d", got)
	}
}

// Rehearsing must change nothing: neither the values, nor the mistakes, each of which is reported once.
func TestALargeYAMLFileReadsAsASmallOne(t *testing.T) {
	summary := func(text string) (lines []string) {
		inv := Parse("hosts.yml", []byte(text))
		for _, p := range inv.Problems {
			lines = append(lines, fmt.Sprint(p.ID, p.Line, p.Cause, len(p.Edits)))
		}
		for _, v := range inv.Vars {
			lines = append(lines, fmt.Sprint(v.Name, v.Line, v.Raw, v.Value.String(), v.value))
		}
		return append(lines, fmt.Sprint(len(inv.Hosts), len(inv.Groups)))
	}
	for _, text := range AwkwardYAML() {
		text += "\n#"
		if small, large := summary(text), summary(text+strings.Repeat("x", rehearsedSize)); !slices.Equal(small, large) {
			t.Errorf("%s\nsmall: %q\nlarge: %q", text, small, large)
		}
	}
}

func BenchmarkParse(b *testing.B) {
	for _, hosts := range []int{1, 2000, 20_000, 100_000} {
		text := cluster(hosts)
		b.Run(fmt.Sprint(hosts), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				Parse("hosts", text)
			}
		})
	}
}

package inventory

import (
	"fmt"
	"runtime"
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

func oversized() map[string]string {
	return map[string]string{
		"file.ini":        strings.Repeat("#\n", MaxFileSize/2+1),
		"blank.ini":       strings.Repeat("\r", maxLines+1),
		"line.ini":        "[all:vars]\na=" + strings.Repeat("1,", MaxLineLength),
		"range.ini":       "h[1:99999999999999999999]\n",
		"ranges.ini":      "h[1:999]-[1:999]-[1:999]\n",
		"hosts.ini":       lines(300, "h%d-%d-[1:1000]"),
		"repeats.ini":     strings.Repeat("h[1:200000]\n", 1000),
		"bad-ranges.ini":  strings.Repeat("h[1:200000] x\n", 1000),
		"bad-ends.ini":    strings.Repeat("h[1:200000][x]\n", 2*maxProblems),
		"long-names.ini":  lines(100, "%d%d[1:30000]"+strings.Repeat("h", 900)),
		"groups.ini":      lines(MaxGroups, "[g%d-%d]"),
		"depth.ini":       lines(10_000, "[g%d:children]\ng%d") + "[g10000]\n",
		"definitions.ini": "[all:vars]\n" + strings.Repeat("a=b\n", MaxDefinitions+1),
		"items.ini":       "[all:vars]\n" + strings.Repeat("a="+strings.Repeat("1,", 500_000)+"\n", 30),
		"nesting.ini":     "[all:vars]\na=" + strings.Repeat("[", 100_000),
		"prose.ini":       strings.Repeat("not an inventory\n", 1_000_000),
		"aliases.yml":     "all:\n  vars:\n    a: &a0 [1]\n" + lines(40, "    a%[1]d: &a%[2]d [*a%[1]d, *a%[1]d]"),
		"merges.yml":      "all:\n  vars:\n    a: &a0 {k: 1}\n" + lines(40, "    a%[1]d: &a%[2]d {<<: [*a%[1]d, *a%[1]d]}"),
		"subgroups.yml":   "g: &a0 {}\n" + lines(40, "g%[1]d: &a%[2]d {children: {a%[1]d: *a%[1]d, b%[1]d: *a%[1]d}}"),
		"cycle.yml":       "all: &a\n  children:\n    g: *a\n",
		"nesting.yml":     "all:\n  vars:\n    a: " + strings.Repeat("[", 1000) + strings.Repeat("]", 1000),
		"items.yml":       "all:\n  vars:\n    a: [" + strings.Repeat("1,", maxYAMLEntries) + "]",
	}
}

func TestInputPastALimitIsRefused(t *testing.T) {
	const mostAllocated = 1 << 30 // in all, of which far less is held at once
	for name, text := range oversized() {
		t.Run(name, func(t *testing.T) {
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			inv := Parse(name, []byte(text))
			runtime.ReadMemStats(&after)
			if !slices.ContainsFunc(inv.Problems, func(p Problem) bool { return p.ID == ProblemLimit && p.Refused }) {
				t.Errorf("problems = %+v", inv.Problems[:min(3, len(inv.Problems))])
			}
			if len(inv.Problems) <= maxProblems && len(inv.Hosts)+len(inv.Vars) > 0 {
				t.Errorf("%d hosts and %d variables are left for the rules to work through", len(inv.Hosts), len(inv.Vars))
			}
			if allocated := after.TotalAlloc - before.TotalAlloc; allocated > mostAllocated {
				t.Errorf("allocated %d MB", allocated>>20)
			}
		})
	}
}

func cluster(hosts int) []byte {
	return []byte("[OSEv3:children]\nnodes\n[OSEv3:vars]\n" + lines(60, "openshift_%d=value%d") + "[nodes]\n" +
		lines(hosts, `node%d.example.com openshift_node_group_name=node-config-compute labels="{'rack': '%d', 'zone': 'a'}"`))
}

func TestAHundredThousandHosts(t *testing.T) {
	inv := Parse("hosts", cluster(100_000))
	last := inv.Group("OSEv3").Hosts()[99_999]
	if len(inv.Problems) > 0 || last.Value("labels").Get("rack").Text() != "100000" || last.Value("openshift_0").Text() != "value1" {
		t.Errorf("problems %+v, last host %+v", inv.Problems, last)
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

package inventorytest

import (
	"strconv"
	"strings"
)

// Each of these hosts has an address, a node group and a label.
const (
	iniHost  = "n%.example.test ansible_host=a%.example.test openshift_node_group_name=node-config-compute labels=\"{'rack': 'r%'}\"\n"
	yamlHost = "    n%.example.test:\n      ansible_host: a%.example.test\n      openshift_node_group_name: node-config-compute\n" +
		"      labels:\n        rack: r%\n"
	jsonHost = `"n%.example.test":{"ansible_host":"a%.example.test","openshift_node_group_name":"node-config-compute","labels":{"rack":"r%"}},`
	hostVars = "ansible_host: a^.example.test\nopenshift_node_group_name: node-config-compute\nlabels:\n  rack: r^\n"
)

var (
	iniNodes  = []run{once("[nodes]\n"), {100_000, iniHost}}
	yamlNodes = []run{once("nodes:\n  hosts:\n"), {100_000, yamlHost}}
	deepList  = strings.Repeat("[", 100) + strings.Repeat("]", 100)
	doubling  = []run{once("all:\n  vars:\n    a: &a0 [1]\n"), {40, "    a%: &a+ [*a%, *a%]\n"}}
)

func after(first []run, rest ...run) []run { return append(first[:len(first):len(first)], rest...) }

// HundredThousandHosts are ways to write the same group, nodes.
func HundredThousandHosts() []Large {
	return []Large{
		large("lines.ini", "", iniNodes...),
		large("block.yml", "", yamlNodes...),
		large("two-groups.yml", "", after(yamlNodes, once("rack:\n  hosts:\n"), run{20_000, "    n%.example.test: {}\n"})...),
		large("one-line.json", "", once(`{"nodes":{"hosts":{`), run{100_000, jsonHost}, once(`"last":{}}}}`)),
		large("indented.json", "", once(`{"nodes":{"hosts":{`),
			run{100_000, strings.NewReplacer("{", " {\n ", ",", ",\n ", "}", "\n }").Replace(jsonHost)}, once(`"last":{}}}}`)),
		large("merged.yml", "", once("nodes:\n  vars: &node {openshift_node_group_name: node-config-compute}\n  hosts:\n"),
			run{100_000, "    n%.example.test: {<<: *node, ansible_host: a%.example.test, labels: {rack: r%}}\n"}),
		large("host-vars.ini", "", once("[nodes]\nn[0:99999].example.test\n")).with(100_000, "host_vars/n^.example.test.yml", once(hostVars)),
	}
}

// WithinTheLimits are large in other ways than their number of hosts.
func WithinTheLimits() []Large {
	return []Large{
		large("groups.ini", "", run{19_000, "[g%]\nn%-[1:5]\n[g%:vars]\nrack=r%\n"}, once("[nodes:children]\n"), run{19_000, "g%\n"}),
		large("groups.yml", "", once("nodes:\n  children:\n"), run{19_000, "    g%:\n      hosts:\n        n%-[1:5]:\n      vars:\n        rack: r%\n"}),
		large("names.ini", "", once("[nodes]\nn\n[nodes:vars]\n"), run{99_000, "variable_%=value-%\n"}),
		large("names.yml", "", once("nodes:\n  hosts:\n    n:\n  vars:\n"), run{99_000, "    variable_%: value-%\n"}),
		large("host-names.yml", "", once("nodes:\n  hosts:\n    n:\n"), run{40_000, "      variable_%: value-%\n"}),
		large("list.yml", "", once("nodes:\n  hosts:\n    n:\n  vars:\n    a:\n"), run{100_000, "    - %\n"}),
		large("vars-files.ini", "", once("[nodes]\nn\n[nodes:vars]\n"), run{50_000, "v%=1\n"}).with(1, "group_vars/nodes.yml", run{50_000, "v%: 2\n"}),
		large("vars-files.yml", "", once("nodes:\n  hosts:\n"), run{20_000, "    n%.example.test:\n"}).with(1, "host_vars/n19999.example.test.yml", once(hostVars)),
		large("three-listings.ini", "", once("[a]\n"), run{100_000, "n%\n"}, once("[b]\n"), run{100_000, "n%:22\n"}, once("[nodes]\n"), run{100_000, "n% a=b\n"}),
		large("no-extension", "", run{100_000, "n% a=1,2,3,4,5,6,7,8\n"}),
	}
}

// PastALimit are inventories that must be refused. Those named late pass their limit only after 100,000 sound hosts.
func PastALimit() []Large {
	const entries, size = "lines and items", "MiB"
	vars, listOf := once("all:\n  vars:\n"), once("all:\n  vars:\n    a:\n")
	return []Large{
		large("size.ini", size, run{40_000, strings.Repeat("#", 1000) + "\n"}),
		large("blank.ini", "lines", run{2001, strings.Repeat("\r", 1000)}),
		large("mixed-endings.ini", "lines", run{1500, strings.Repeat("h\nh\rh\f", 1000)}),
		large("line.ini", "longer than", once("[all:vars]\na="), run{1100, strings.Repeat("1,", 500)}),
		large("range.ini", "hosts", once("h[1:99999999999999999999]\n")),
		large("ranges.ini", "hosts", once("h[1:999]-[1:999]-[1:999]\n")),
		large("range-lines.ini", "hosts", run{300, "h%-[1:1000]\n"}),
		large("hosts.ini", "hosts", run{260_000, "n%.example.test ansible_host=a%.example.test rack=r% zone=a\n"}),
		large("repeats.ini", "memberships", run{1000, "h[1:200000]\n"}),
		large("memberships.ini", "memberships", run{1000, "[g%]\nh[1:20000]\n"}),
		large("one-host.ini", "memberships", run{1_900_000, "h\n"}),
		large("bad-ranges.ini", "memberships", run{1000, "h[1:200000] x\n"}),
		large("bad-ends.ini", "problems", run{2000, "h[1:200000][x]\n"}),
		large("long-names.ini", "memberships", run{100, "%-[1:30000]" + strings.Repeat("h", 900) + "\n"}),
		large("groups.ini", "groups", run{240_000, "[g%]\nh%\n"}),
		large("children.ini", "memberships", run{10_000, "[g%]\n"}, run{150, "[p%:children]\n" + numbered(10_000, "g", "\n")}),
		large("ancestors.ini", "memberships", once("[g]\n"), run{5000, "[p%:children]\ng\n"}, once("[g:children]\n"), run{5000, "c%\n"}, run{5000, "[c%]\n"}),
		large("depth.ini", "levels", run{10_000, "[g%:children]\ng+\n"}, once("[g10000]\n")),
		large("definitions.ini", "definitions", once("[all:vars]\n"), run{800_001, "a%=b\n"}),
		large("items.ini", "memberships", once("[all:vars]\n"), run{30, "a=" + strings.Repeat("1,", 500_000) + "\n"}),
		large("nesting.ini", "levels", once("[all:vars]\na="), run{100_000, "["}),
		large("prose.ini", "problems", run{1_000_000, "not an inventory\n"}),
		large("late-range.ini", "hosts", after(iniNodes, once("x[1:200000]\n"))...),
		large("late-nesting.ini", "levels", after(iniNodes, once("x a="+deepList+"\n"))...),
		large("names.ini", "names", once("[all:vars]\n"), run{790_000, "variable_%=value-%\n"}),
		large("variables-then-nesting.ini", "levels", run{7900, "[g%]\n[g%:vars]\n" + numbered(100, "v", "=%\n")}, once("a="+deepList)),
		large("variables-then-range.ini", "hosts", run{7900, "[g%]\n[g%:vars]\n" + numbered(100, "v", "=%\n")}, once("[g]\nx[1:200000]\ny[1:200000]\n")),

		large("hosts.yml", entries, once("all:\n  hosts:\n"), run{330_000, "    n%.example.test:\n      rack: r%\n      zone: a\n"}),
		large("hosts-cr.yml", entries, once("all:\r  hosts:\r"), run{330_000, "    n%.example.test:\r      rack: r%\r      zone: a\r"}),
		large("hosts.json", entries, once(`{"all":{"hosts":{`), run{330_000, `"n%.example.test":{"rack":"r%","zone":"a"},`}, once(`"z":{}}}}`)),
		large("bare-hosts.yml", "hosts", once("all:\n  hosts:\n"), run{520_000, "    n%.example.test:\n"}),
		large("flow-hosts.yml", "hosts", once("{all: {hosts: {"), run{520_000, "n%, "}, once("}}}")),
		large("fewer-hosts.yml", "hosts", once("all:\n  hosts:\n"), run{260_000, "    n%.example.test:\n      rack: r%\n"}),
		large("groups.yml", "groups", run{174_000, "g%:\n  hosts:\n    n%:\n"}),
		large("names.yml", "names", vars, run{520_000, "    variable_%: value-%\n"}),
		large("pairs.yml", "levels", vars, once("    a: ["), run{520_000, "k: v, "}, once(deepList+"]")),
		large("items.yml", entries, vars, once("    a: ["), run{1000, strings.Repeat("1,", 1000)}, once("]")),
		large("dashes.yml", entries, listOf, run{100_000, "    " + strings.Repeat("- ", 50) + "a\n"}),
		large("questions.yml", entries, listOf, run{100_000, "      " + strings.Repeat("? ", 50) + "a\n"}),
		large("comments.yml", entries, vars, run{600_000, "    a%: b # c\n"}),
		large("anchors.yml", entries, vars, run{600_000, "    a%: &a% b\n"}),
		large("nesting.yml", "levels", vars, once("    a: "+deepList)),
		large("brackets.yml", "levels", vars, once("    a: "), run{100_000, "["}),
		large("aliases.yml", "aliases", doubling...),
		large("merges.yml", "aliases", vars, once("    a: &a0 {k: 1}\n"), run{40, "    a%: &a+ {<<: [*a%, *a%]}\n"}),
		large("merged-variables.yml", "definitions", once("all:\n  vars: &v {"+numbered(20, "v", ": 1, ")+"}\n  hosts:\n"), run{100_000, "    n%:\n      <<: *v\n      a: b\n"}),
		large("repeated-text.yml", "aliases", vars, once("    a: &a "+strings.Repeat("x", 1<<20)+"\n"), run{50_000, "    a%: *a\n"}),
		large("subgroups.yml", "aliases", once("g: &a0 {}\n"), run{40, "g%: &a+ {children: {a%: *a%, b%: *a%}}\n"}),
		large("cycle.yml", "levels", once("all: &a\n  children:\n    g: *a\n")),
		large("late-range.yml", "hosts", after(yamlNodes, once("    x[1:200000]:\n"))...),
		large("late-groups.yml", "groups", after(yamlNodes, run{21_000, "g%: {}\n"})...),
		large("late-depth.yml", "levels", after(yamlNodes, run{100, "g%: {children: {g+: {}}}\n"})...),
		large("late-nesting.yml", "levels", after(yamlNodes, once("    x: {a: "+deepList+"}\n"))...),
		large("late-aliases.yml", "memberships", after(yamlNodes, doubling...)...),

		large("vars-size.ini", size, once("h\n")).with(20, "group_vars/all/^.yml", run{20_000, "a^_%: " + strings.Repeat("x", 200) + "\n"}),
		large("vars-items.ini", entries, once("h\n")).with(10, "group_vars/all/^.yml", run{200_000, "a%: b\n"}),
		large("vars-nesting.ini", "levels", once("h\n")).with(1, "group_vars/all.yml", run{64_000, "a%: [1, 2, 3, 4, 5, 6, 7]\n"}, once("z: "+deepList)),
		large("host-vars.ini", entries, once("h[0:4999]\n")).with(5000, "host_vars/h^", run{200, "a%: b\n"}),
		large("host-vars-aliases.ini", "aliases", once("h[0:999]\n")).with(1000, "host_vars/h^", once("a: &a0 [1]\n"), run{14, "a%: &a+ [*a%, *a%]\n"}),
		large("late-vars.yml", size, yamlNodes...).with(1, "group_vars/all.yml", run{40_000, strings.Repeat("#", 1000) + "\n"}),
		large("late-vars-items.yml", entries, yamlNodes...).with(1, "host_vars/n99999.example.test", run{30_000, "a%: b\n"}),
	}
}

func numbered(n int, before, after string) string {
	var b strings.Builder
	for i := range n {
		b.WriteString(before + strconv.Itoa(i) + after)
	}
	return b.String()
}

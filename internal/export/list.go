package export

import (
	"bufio"
	"bytes"
	"encoding/json"
	"io"
	"slices"
	"strings"

	"originate/inventory"
)

// Ansible sets these itself, and ansible-inventory leaves them out.
const magicVars = ` ansible_diff_mode ansible_facts ansible_forks ansible_inventory_sources ansible_limit ansible_playbook_python` +
	` ansible_run_tags ansible_skip_tags ansible_verbosity ansible_version inventory_dir inventory_file inventory_hostname` +
	` inventory_hostname_short groups group_names omit playbook_dir `

// List prints what `ansible-inventory --list` prints, secrets included. It streams, because every
// host repeats the variables of its groups.
func List(out io.Writer, inv *inventory.Inventory) error {
	w := bufio.NewWriterSize(out, 1<<16)
	write := func(s string) { _, _ = w.WriteString(s) } // Flush returns the first error
	write("{\n    \"_meta\": {\n        \"hostvars\": {")
	inherited := map[*inventory.Var]string{}
	for i, h := range slices.SortedFunc(slices.Values(inv.Hosts), func(a, b *inventory.Host) int { return strings.Compare(a.Name, b.Name) }) {
		write(separator(i) + member(3, h.Name, inventory.Value{}) + "{")
		written := 0
		for _, v := range h.Vars() {
			text, known := inherited[v]
			if !known && !strings.Contains(magicVars, " "+v.Name+" ") {
				text = member(4, v.Name, v.Value)
			}
			if !known && v.Host == nil {
				inherited[v] = text
			}
			if text != "" {
				write(separator(written))
				write(text)
				written++
			}
		}
		if written > 0 {
			write("\n" + indent(3))
		}
		write("}")
	}
	write("\n        }\n    }")
	for _, g := range slices.SortedFunc(slices.Values(inv.Groups), func(a, b *inventory.Group) int { return strings.Compare(a.Name, b.Name) }) {
		write(",\n" + member(1, g.Name, listGroup(g)))
	}
	write("\n}\n")
	return w.Flush()
}

func listGroup(g *inventory.Group) inventory.Value {
	var children, hosts []string
	for _, child := range g.Children {
		children = append(children, child.Name)
	}
	for _, h := range g.Listed {
		hosts = append(hosts, h.Name)
	}
	listed := inventory.Dict()
	if slices.Sort(children); len(children) > 0 {
		listed = listed.With("children", inventory.Strings(children...))
	}
	if slices.Sort(hosts); len(hosts) > 0 && g.Name != "all" {
		listed = listed.With("hosts", inventory.Strings(hosts...))
	}
	return listed
}

func indent(depth int) string { return strings.Repeat("    ", depth) }

func separator(before int) string {
	if before == 0 {
		return "\n"
	}
	return ",\n"
}

// member is one indented key of an object, with its value if that is set.
func member(depth int, key string, value inventory.Value) string {
	name, _ := inventory.String(key).MarshalJSON()
	text := bytes.NewBufferString(indent(depth) + string(name) + ": ")
	if value.IsSet() {
		compact, _ := value.MarshalJSON()
		_ = json.Indent(text, compact, indent(depth), indent(1)) // a Value is always valid JSON
	}
	return text.String()
}

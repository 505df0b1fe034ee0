package export

import (
	"slices"

	"originate/inventory"
)

// YAML returns one YAML file that Ansible reads as it reads inv, which must have no extra variables.
func YAML(inv *inventory.Inventory) ([]byte, error) {
	if err := requireConvertible(inv); err != nil {
		return nil, err
	}
	w := yamlWriter{flat: flatten(inv), groupsDone: map[*inventory.Group]bool{}, hostsDone: map[*inventory.Host]bool{}}
	w.out.WriteString("---\n")
	w.group(inv.Group("all"))
	return w.out.Bytes(), w.err
}

// yamlWriter spells each group and host out at its first mention.
type yamlWriter struct {
	flat
	blockWriter
	groupsDone map[*inventory.Group]bool
	hostsDone  map[*inventory.Host]bool
}

func (w *yamlWriter) group(g *inventory.Group) {
	vars, hosts, children := w.partsOf(g)
	w.groupsDone[g] = true
	w.mapping(g.Name, len(vars)+len(hosts)+len(children), func() {
		if len(vars) > 0 {
			w.variables("vars", vars)
		}
		if len(hosts) > 0 {
			w.mapping("hosts", len(hosts), func() { each(hosts, w.host) })
		}
		if len(children) > 0 {
			w.mapping("children", len(children), func() { each(children, w.group) })
		}
	})
}

// partsOf is what is left to write of a group.
func (w *yamlWriter) partsOf(g *inventory.Group) (vars []*inventory.Var, hosts []*inventory.Host, children []*inventory.Group) {
	if w.groupsDone[g] {
		return nil, nil, nil
	}
	return w.groups[g], listedHosts(g), slices.DeleteFunc(slices.Clone(g.Children), func(child *inventory.Group) bool {
		return g.Name == "all" && child.Name == "ungrouped" && len(w.groups[child])+len(listedHosts(child))+len(child.Children) == 0
	})
}

func (w *yamlWriter) host(h *inventory.Host) {
	var vars []*inventory.Var
	if !w.hostsDone[h] {
		w.hostsDone[h], vars = true, w.hostVars(h)
	}
	w.variables(h.Name, vars)
}

func (w *yamlWriter) variables(key string, vars []*inventory.Var) {
	w.mapping(key, len(vars), func() {
		for _, v := range vars {
			w.entry(inventory.String(v.Name).YAML(), v.Value.YAML())
		}
	})
}

func each[T any](items []T, do func(T)) {
	for _, item := range items {
		do(item)
	}
}

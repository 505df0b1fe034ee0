package export

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"text/tabwriter"

	"originate/internal/text"
	"originate/inventory"
	"originate/inventory/openshift"
	"originate/inventory/secret"
)

// Describe prints hosts with their roles, and each value in force with its source line, without secrets.
// A value that all the hosts share is printed once.
func Describe(out io.Writer, c *openshift.Cluster, hosts []*inventory.Host) error {
	d := describer{bufio.NewWriter(out), secret.Hider(c.Inventory), c.Inventory}
	if c.Basis != openshift.Inferred {
		fmt.Fprintf(d, "Release %s, ", c.Release.Name)
	}
	fmt.Fprintln(d, text.Count(len(c.Inventory.Hosts), "host"))
	if len(hosts) == 0 {
		d.section("Values", c.Inventory.Group(openshift.ClusterGroup).Vars())
		return d.Flush()
	}
	d.hostTable(c, hosts)
	shared, title := hosts[0].Vars(), "Values of every host shown"
	for _, h := range hosts[1:] {
		vars := h.Vars()
		shared = slices.DeleteFunc(shared, func(v *inventory.Var) bool { return !holds(vars, v) })
	}
	if len(hosts) == 1 {
		title = "Values"
	}
	d.section(title, shared)
	// Neighbours with the same definitions, as the hosts of a range have, share a section.
	var run []*inventory.Host
	var runVars []*inventory.Var
	for _, h := range hosts {
		own := slices.DeleteFunc(h.Vars(), func(v *inventory.Var) bool { return holds(shared, v) })
		if !slices.Equal(own, runVars) {
			d.section(titleOf(run), runVars)
			run, runVars = nil, own
		}
		run = append(run, h)
	}
	d.section(titleOf(run), runVars)
	return d.Flush()
}

// holds searches a list that is sorted by name.
func holds(vars []*inventory.Var, v *inventory.Var) bool {
	i, found := slices.BinarySearchFunc(vars, v.Name, func(other *inventory.Var, name string) int { return strings.Compare(other.Name, name) })
	return found && vars[i] == v
}

func titleOf(run []*inventory.Host) string {
	switch len(run) {
	case 0:
		return ""
	case 1:
		return run[0].Name
	case 2:
		return run[0].Name + " and " + run[1].Name
	}
	return fmt.Sprintf("%s to %s (%d hosts)", run[0].Name, run[len(run)-1].Name, len(run))
}

type describer struct {
	*bufio.Writer
	hide func(*inventory.Var) inventory.Value
	inv  *inventory.Inventory
}

// safe is for names, which on a malformed line can hold a whole assignment.
func safe(s string) string { return text.Line(secret.Redact(s)) }

func (d describer) hostTable(c *openshift.Cluster, hosts []*inventory.Host) {
	table := tabwriter.NewWriter(d, 0, 0, 2, ' ', 0)
	fmt.Fprint(table, "\nHOST\tCONNECTS TO\tROLES\tLINE\n")
	for _, h := range hosts {
		var roles []string
		for _, role := range c.Roles(h) {
			roles = append(roles, string(role))
		}
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\n", safe(h.Name), safe(endpoint(h)), cmp.Or(strings.Join(roles, ", "), "none"), d.place(h.Pos))
	}
	_ = table.Flush() // the buffer below keeps the error
}

func endpoint(h *inventory.Host) string {
	if h.Value("ansible_connection").Text() == "local" {
		return "this machine"
	}
	if endpoint := openshift.Endpoint(h); endpoint != h.Name {
		return endpoint
	}
	return "its name"
}

// place drops the inventory's folder, which would be the same on every line.
func (d describer) place(pos inventory.Pos) string {
	return text.Line(strings.TrimPrefix(pos.Place(), filepath.Dir(d.inv.Path)+string(filepath.Separator)))
}

// section puts the place first, since a value may be longer than the screen.
func (d describer) section(title string, vars []*inventory.Var) {
	if len(vars) == 0 {
		return
	}
	fmt.Fprintf(d, "\n%s\n", safe(title))
	places, width := make([]string, len(vars)), 0
	for i, v := range vars {
		places[i] = d.place(v.Pos)
		width = max(width, len(places[i]))
	}
	for i, v := range vars {
		value := d.hide(v).String()
		if v.Value.IsVault() {
			value = "(encrypted)"
		}
		fmt.Fprintf(d, "  %-*s  %s = %s\n", width, places[i], safe(v.Name), text.Line(value))
	}
}

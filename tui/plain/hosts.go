package plain

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"originate/internal/editor"
	"originate/internal/fault"
	"originate/inventory/cluster"
)

func (w *wizard) suggestHosts() {
	const mostListed = 10
	known := editor.KnownHosts()
	var names []string
	for _, host := range known[:min(len(known), mostListed)] {
		names = append(names, host.Value)
	}
	w.say("Known to this machine: %s", strings.Join(names, ", "))
}

// editHosts offers one change to the table of hosts. Enter alone goes back.
func (w *wizard) editHosts(q *cluster.Question) error {
	w.say("\n%s: %s", q.Title, editor.SectionOf(q).Summary(w.spec()))
	w.sayProblems(q)
	menu := []item{
		{"Done", "", func() error { return errBack }},
		{"List the hosts", "", w.listHosts},
		{"Add hosts", "", func() error { return stay(w.addHosts(q)) }},
		{"Set the roles of a host", "", func() error { return stay(w.onHost(q, w.setRoles)) }},
		{"Remove a host", "", func() error { return stay(w.onHost(q, w.removeHost)) }},
	}
	return w.pick(menu, 0, w.help(q))
}

func (w *wizard) listHosts() error {
	for i, h := range w.spec().Hosts {
		w.say("%3d. %s: %s", i+1, editor.HostLabel(h), cmp.Or(strings.Join(editor.RoleNames(h.Roles), ", "), "no role"))
	}
	return nil
}

func (w *wizard) addHosts(q *cluster.Question) error {
	w.suggestHosts()
	list, err := w.prompt("Hosts to add", false, w.help(q))
	if err == nil {
		w.take(editor.Change(w.spec(), func(s *cluster.Spec) error { return s.AddHosts(list, 0) }))
	}
	return err
}

// onHost asks for a host, and hands its row to then.
func (w *wizard) onHost(q *cluster.Question, then func(row int) error) error {
	line, err := w.prompt("Name or number of the host", false, w.help(q))
	if err != nil {
		return err
	}
	name, hosts := strings.TrimSpace(line), w.spec().Hosts
	for row, h := range hosts {
		if name == h.Name || name == strconv.Itoa(row+1) {
			return then(row)
		}
	}
	w.refuse(fault.Usage("there is no host %q", name).Hint("List the hosts to see their names and numbers."))
	return nil
}

func (w *wizard) removeHost(row int) error {
	w.take(editor.Change(w.spec(), func(s *cluster.Spec) error { s.RemoveHost(row); return nil }))
	return nil
}

func (w *wizard) setRoles(row int) error {
	all := editor.RoleNames(^cluster.Role(0))
	help := func() { w.say("The roles are: %s.", strings.Join(all, ", ")) }
	help()
	now := w.spec().Hosts[row].Roles
	line, err := w.prompt("Roles ["+strings.Join(editor.RoleNames(now), " ")+"]", false, help)
	wanted := strings.Fields(strings.ToLower(strings.ReplaceAll(line, ",", " ")))
	if err != nil || len(wanted) == 0 {
		return err
	}
	w.take(editor.Change(w.spec(), func(s *cluster.Spec) error {
		if at := slices.IndexFunc(wanted, func(name string) bool { return !slices.Contains(all, name) }); at >= 0 {
			return fault.Usage("%s is not a role", wanted[at]).Hint("Type some of: %s.", strings.Join(all, ", "))
		}
		for _, role := range cluster.Roles() {
			if now.Has(role) != slices.Contains(wanted, role.String()) {
				s.ToggleRole(row, role)
			}
		}
		return nil
	}))
	return nil
}

package cluster

import (
	"cmp"
	"slices"

	"originate/internal/fault"
)

// AddHosts adds a typed or pasted list of hosts. Those already there gain the roles.
// With no roles, each new host gets the one that its name suggests, or else runs applications.
func (s *Spec) AddHosts(list string, roles Role) error {
	added, err := s.parseHosts(list)
	if err != nil {
		return err
	}
	if len(added) == 0 {
		return fault.Usage("no host was given").Hint(hostHint)
	}
	if roles == 0 && len(s.Hosts) == 0 {
		s.Hosts = layOut(s.Layout, added)
		return nil
	}
	hosts, index := slices.Clone(s.Hosts), hostIndex(s.Hosts)
	for _, h := range added {
		at, known := index[h.Name]
		if !known {
			h.Roles = cmp.Or(roles, roleByName(h.Name))
			hosts = append(hosts, h)
			continue
		}
		old := &hosts[at]
		old.Roles |= roles
		if h.Address != "" || h.Port != 0 {
			old.Address, old.Port, old.Local = h.Address, h.Port, h.Local
		}
	}
	s.Hosts = hosts
	s.Layout = s.shape()
	return nil
}

// RemoveHost removes the host in a row of the table.
func (s *Spec) RemoveHost(row int) {
	s.Hosts = slices.Delete(slices.Clone(s.Hosts), row, row+1)
	s.Layout = s.shape()
}

// ToggleRole gives a role to the host in a row, or takes it away.
func (s *Spec) ToggleRole(row int, role Role) {
	s.Hosts[row].Roles ^= role
	s.Layout = s.shape()
}

// replaceHosts makes the list the whole table. Roles that someone chose are kept.
func (s *Spec) replaceHosts(list string) error {
	if list != "" && list == s.hostList() {
		return nil
	}
	hosts, err := s.parseHosts(list)
	if err != nil {
		return err
	}
	next := Spec{Layout: s.Layout, Hosts: hosts}
	if err := next.checkHostCount(); err != nil {
		return err
	}
	index := hostIndex(s.Hosts)
	for i, h := range hosts {
		if at, known := index[h.Name]; known {
			hosts[i].Roles = s.Hosts[at].Roles
		} else {
			hosts[i].Roles = roleByName(h.Name)
		}
	}
	chosen := s.source != nil || !slices.Equal(s.Hosts, layOut(s.Layout, s.Hosts))
	if chosen && next.count(Master) > 0 && next.shape() == s.Layout {
		next.FillRoles()
	} else {
		next.Hosts = layOut(s.Layout, hosts)
	}
	s.Hosts = next.Hosts
	return nil
}

func hostIndex(hosts []Host) map[string]int {
	index := make(map[string]int, len(hosts))
	for i, h := range hosts {
		index[h.Name] = i
	}
	return index
}

package inventory

import (
	"cmp"
	"slices"
)

// AddGroup declares a group, with an empty section if nothing declares it yet.
func (d *Document) AddGroup(group string) error {
	if group == "all" || len(d.find(group, childrenSection)) > 0 {
		return nil
	}
	_, err := d.section(group, hostsSection)
	return err
}

// RemoveGroup removes a group's headers, hosts, variables and mentions as a child. Comments stay.
func (d *Document) RemoveGroup(group string) {
	for i := 1; i < len(d.sections); i++ {
		s, before := d.sections[i], d.sections[i-1]
		if s.kind == childrenSection {
			d.RemoveChild(s.group, group)
		}
		if s.group != group {
			continue
		}
		for _, l := range s.lines {
			if l.kind != nothing {
				l.remove()
			}
		}
		// One of the two blank lines around the section goes with it.
		if end, left := before.end(), s.kept(); end != nil && end.text == "" && (len(left) == 0 && i+1 == len(d.sections) || len(left) > 0 && left[0].text == "") {
			end.remove()
		}
		for _, l := range s.lines {
			l.in = before
		}
		before.lines = append(before.lines, s.lines...)
		d.sections = slices.Delete(d.sections, i, i+1)
		i--
	}
}

// AddChild lists child in [parent:children], and declares it if nothing does.
func (d *Document) AddChild(parent, child string) error {
	if len(d.childLines(parent, child)) > 0 {
		return d.AddGroup(child)
	}
	if err := checkName(child, "group"); err != nil {
		return err
	}
	s, err := d.section(parent, childrenSection)
	if err = cmp.Or(err, d.AddGroup(child)); err == nil {
		d.add(s, child)
	}
	return err
}

// RemoveChild takes child out of [parent:children].
func (d *Document) RemoveChild(parent, child string) {
	for _, l := range d.childLines(parent, child) {
		l.remove()
	}
}

func (d *Document) childLines(parent, child string) []*line {
	var found []*line
	for _, s := range d.find(parent, childrenSection) {
		for _, l := range s.lines {
			if l.kind == childLine && l.name == child {
				found = append(found, l)
			}
		}
	}
	return found
}

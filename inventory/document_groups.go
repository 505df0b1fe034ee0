package inventory

import "cmp"

// AddGroup declares a group, with an empty section if nothing declares it yet.
func (d *Document) AddGroup(group string) error {
	if group == "all" || len(d.find(group, childrenSection)) > 0 {
		return nil
	}
	_, err := d.section(group, hostsSection)
	return err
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

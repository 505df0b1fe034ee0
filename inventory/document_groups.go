package inventory

import "cmp"

// AddGroup declares a group, with an empty section if nothing declares it yet.
func (d *Document) AddGroup(group string) error {
	if group == "all" || len(d.byHeader[heading{group, childrenSection}]) > 0 {
		return nil
	}
	_, err := d.section(group, hostsSection)
	return err
}

// AddChild lists child in [parent:children], and declares it if nothing does.
func (d *Document) AddChild(parent, child string) error {
	if len(d.linesOf(named{parent, child, childLine})) > 0 {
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

package inventory

// readINI adds the contents of an INI file.
func (b *builder) readINI(file *File) {
	if countLines(file.Text) > MaxHosts {
		b.countHosts(file)
	}
	group := b.ungrouped
	// Ansible links a child that has no section yet only when it gets one, which decides the order of hosts.
	waiting := map[*Group][]Listing{}
	headed := map[*Group]bool{}
	for s := newScanner(file, b.verbatim); !s.done() && !b.stopped; {
		e := s.next()
		b.report(e.problems...)
		switch e.kind {
		case header:
			group = b.group(e.name, e.Pos, e.section != varsSection)
			if headed[group] = true; group.declared {
				b.linkWaiting(group, waiting)
			}
		case childLine:
			if child := b.group(e.name, e.Pos, false); child.declared || headed[child] {
				b.addChild(group, child, e.Pos)
			} else if b.spend(e.Pos, listingCost) {
				waiting[child] = append(waiting[child], Listing{group, e.Pos})
			}
		case varLine:
			owner := group
			if s.group == "" { // a stray above the first header
				owner = b.all
			}
			b.setGroupVar(owner, e.variable(e.vars[0], ScopeVars))
		case hostLine:
			vars := make([]*Var, len(e.vars))
			for i, a := range e.vars {
				vars[i] = e.variable(a, ScopeHostLine)
			}
			b.addHosts(Listing{group, e.Pos}, e.pattern, vars)
		}
	}
	for _, g := range b.Groups {
		b.linkWaiting(g, waiting)
	}
	b.reportUndeclared()
}

func (b *builder) linkWaiting(child *Group, waiting map[*Group][]Listing) {
	for _, parent := range waiting[child] {
		b.addChild(parent.Group, child, parent.Pos)
	}
	delete(waiting, child)
}

func (e *entry) variable(a assignment, scope Scope) *Var {
	v := &Var{Name: a.key, Value: a.value, Raw: e.text[a.source.start:a.source.end], Scope: scope, Pos: e.Pos}
	// Quotes that span the = leave no name or value to edit apart.
	if !e.mended && e.text[a.name.start:a.name.end] == a.key {
		v.name, v.value = a.name.shift(e.body.start), a.source.shift(e.body.start)
	}
	return v
}

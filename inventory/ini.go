package inventory

// readINI adds the contents of an INI file.
func (b *builder) readINI(file *File) {
	group := b.ungrouped
	for s := newScanner(file, b.verbatim); !s.done() && !b.stopped; {
		e := s.next()
		b.report(e.problems...)
		switch e.kind {
		case header:
			group = b.group(e.name, e.Pos, e.section != varsSection)
		case childLine:
			b.addChild(group, b.group(e.name, e.Pos, false), e.Pos)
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
			b.addHosts(Listing{group, e.Pos}, e.hosts, e.port, vars)
		}
	}
	b.reportUndeclared()
}

func (e *entry) variable(a assignment, scope Scope) *Var {
	v := &Var{Name: a.key, Value: a.value, Raw: e.text[a.source.start:a.source.end], Scope: scope, Pos: e.Pos}
	// Quotes that span the = leave no name or value to edit apart.
	if !e.mended && e.text[a.name.start:a.name.end] == a.key {
		v.name, v.value = a.name.shift(e.body.start), a.source.shift(e.body.start)
	}
	return v
}

package inventory

import (
	"fmt"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

func (d *yamlFile) readGroups() {
	groups := d.uniquePairs(d.root)
	if slices.ContainsFunc(groups, func(p pair) bool {
		return p.key.Value == "plugin" && p.value.Kind == yaml.ScalarNode && !isNull(p.value)
	}) {
		d.skip(d.file, "this file configures a dynamic inventory plugin, which originate never runs", staticCopyFix)
		return
	}
	for _, p := range groups {
		d.readGroup(p, 0)
	}
}

func (d *yamlFile) readGroup(p pair, depth int) *Group {
	name, body := p.key.Value, resolve(p.value)
	if depth > MaxNesting {
		d.stop(d.pos(p.key), "%d levels of groups", MaxNesting)
	}
	if d.stopped || !d.isName(p.key, "group") {
		return nil
	}
	if body.Kind != yaml.MappingNode && !isNull(body) {
		d.wrong(p.key, depth > 0, fmt.Sprintf("%s stands where a group belongs, but is not a mapping of hosts, vars and children", name),
			"Put hosts under the group's hosts:, and variables under its vars:.")
		return nil
	}
	g := d.group(name, d.pos(p.key), true)
	for _, part := range d.uniquePairs(body) {
		switch part.key.Value {
		case "vars":
			d.readVars(d.section(part), func(v *Var) { d.setGroupVar(g, v) })
		case "hosts":
			d.readHosts(g, d.section(part))
		case "children":
			for _, child := range d.uniquePairs(d.section(part)) {
				if c := d.readGroup(child, depth+1); c != nil {
					d.addChild(g, c, d.pos(child.key))
				}
			}
		default:
			d.wrong(part.key, false, fmt.Sprintf("Ansible skips %s, because the group %s can have only hosts, vars and children", part.key.Value, name),
				"Indent it under one of these three.")
		}
	}
	return g
}

// section returns hosts, vars or children as a mapping. One name may stand alone; a list is a mistake.
func (d *yamlFile) section(part pair) *yaml.Node {
	body := resolve(part.value)
	names := []*yaml.Node{body}
	switch {
	case body.Kind == yaml.MappingNode:
		return body
	case isNull(body):
		p := Problem{ID: ProblemVersions, Pos: d.pos(part.key), Fix: fmt.Sprintf("Remove it, or write %s: {}.", part.key.Value),
			Cause: fmt.Sprintf("%s: is empty, which makes Ansible 2.7 and older give up on the file as YAML", part.key.Value)}
		if end := d.extent(part.key).end; body.Value == "" && end > 0 && strings.HasPrefix(d.file.Text[end:], ":") {
			p.Edits = []Edit{{d.file, end, end + 1, ": {}"}}
		}
		d.report(p)
		return body
	case body.Kind == yaml.SequenceNode:
		d.wrong(part.key, true, fmt.Sprintf("%s is a list, and Ansible needs a mapping", part.key.Value), "Remove each dash, and end each name with a colon.")
		names = body.Content
	}
	mapping := &yaml.Node{Kind: yaml.MappingNode}
	for _, name := range names {
		if name.Kind == yaml.MappingNode {
			mapping.Content = append(mapping.Content, name.Content...)
		} else {
			mapping.Content = append(mapping.Content, name, &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!null", Line: name.Line, Column: name.Column})
		}
	}
	return mapping
}

func (d *yamlFile) isName(key *yaml.Node, of string) bool {
	kind := KindNone
	if key.Kind == yaml.ScalarNode && key.Value != "" {
		kind = d.scalar(key).kind
	}
	if kind != KindString && kind != KindUnknown {
		d.wrong(key, true, fmt.Sprintf("the name of this %s is not read as text", of), "Put quotes around it.")
		return false
	}
	return true
}

func (d *yamlFile) readHosts(g *Group, hosts *yaml.Node) {
	if len(hosts.Content) > 2*MaxHosts {
		d.stop(d.pos(hosts.Content[2*MaxHosts]), "%d hosts", MaxHosts)
		return
	}
	for _, host := range d.uniquePairs(hosts) {
		d.readHost(g, host)
	}
}

func (d *yamlFile) readHost(g *Group, p pair) {
	if d.stopped || !d.isName(p.key, "host") {
		return
	}
	pos := d.pos(p.key)
	hosts, err := parsePattern(p.key.Value)
	if err != nil {
		d.report(patternMistake(err).at(pos, true))
		return
	}
	var vars []*Var
	if body := resolve(p.value); body.Kind == yaml.MappingNode {
		d.readVars(body, func(v *Var) { vars = append(vars, v) })
	} else if d.value(body, 0).Truthy() {
		d.wrong(p.key, true, "this host's variables are not a mapping", "Write each on a line of its own below the host, as name: value.")
	}
	d.addHosts(Listing{g, pos}, hosts, vars)
}

func (d *yamlFile) readVars(mapping *yaml.Node, set func(*Var)) {
	for _, p := range d.pairs(mapping, 0) {
		if d.stopped {
			return
		}
		if d.rehearsal {
			d.value(p.value, 0)
			d.byName[p.key.Value] = nil
			d.countDefinition(d.pos(p.key))
			continue
		}
		v := &Var{Name: p.key.Value, Scope: ScopeYAML, Pos: d.pos(p.key), name: d.extent(p.key), value: d.extent(p.value), Value: d.value(p.value, 0)}
		if v.Raw = d.file.Text[v.value.start:v.value.end]; v.Raw == "" && v.Value.kind != KindNone {
			v.Raw = v.Value.Text()
		}
		set(v)
	}
}

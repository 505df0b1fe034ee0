package main

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// usage is what one release's playbooks do with a variable.
type usage struct {
	place       string // the role or playbook folder that best stands for it
	kind        string
	fallback    string // a role's literal default
	truthTested bool   // tested somewhere without the bool filter
	refused     bool
	replacement string
	read        bool
	offered     bool // has a default or an example, so it is meant to be set
	registered  bool // holds a task's result
}

// release gathers the usages in one checkout.
type release struct {
	usages map[string]*usage
	file   string // the file being scanned
	folds  bool   // variables are folded into nested facts
}

var (
	// Cloud provisioning and tests read variables that no install does.
	skipped = regexp.MustCompile(`(^|/)(test|tests|sample-inventory)/|^playbooks/(aws|azure|gcp|gce|libvirt|openstack|ovirt)/`)
	// These run only after an install, so their faults are not an install's.
	dayTwo     = regexp.MustCompile(`upgrade|uninstall|redeploy|adhoc|scaleup|migrat|remove`)
	documented = regexp.MustCompile(`(?m)^#? ?(\w+) ?=\s*(\S*)`)
	quotedName = regexp.MustCompile(`["'](\w+)["']`)
	settable   = regexp.MustCompile(`^(containerized|[a-z][a-z0-9]+(_[A-Za-z0-9]+)+)$`)
	conditions = []string{"when", "until", "failed_when", "changed_when", "that"}
)

func (r *release) use(name string) *usage {
	if !settable.MatchString(name) {
		return &usage{}
	}
	u := r.usages[name]
	if u == nil {
		u = &usage{}
		r.usages[name] = u
	}
	return u
}

func (r *release) read(name string) *usage {
	u := r.use(name)
	u.read = true
	if parts := strings.SplitN(r.file, "/", 3); u.place == "" && parts[0] != "inventory" {
		u.place = path.Join(parts[:2]...)
	}
	return u
}

func (r *release) scan(file, source string) {
	r.file = file
	switch ext := path.Ext(file); {
	case skipped.MatchString(file):
	case strings.HasPrefix(file, "inventory/"):
		if strings.Contains(file, "hosts") && ext == ".example" {
			r.scanExample(source)
		}
	case ext == ".j2":
		r.scanTemplate(source)
	case ext == ".py":
		r.scanPlugin(source)
	case (ext == ".yml" || ext == ".yaml") && !strings.Contains(file, "/files/"):
		var root yaml.Node
		if yaml.Unmarshal([]byte(source), &root) != nil || len(root.Content) == 0 {
			r.scanTemplate(source)
			return
		}
		if strings.Contains(file, "/defaults/") {
			r.scanDefaults(root.Content[0])
		}
		r.scanYAML(root.Content[0], false)
	}
}

// scanExample trusts the example inventories for names that the playbooks put together at run time.
func (r *release) scanExample(source string) {
	for _, m := range documented.FindAllStringSubmatch(source, -1) {
		u := r.read(m[1])
		u.offered = true
		switch value := strings.ToLower(m[2]); {
		case value == "true" || value == "false":
			u.guess("flag")
		case strings.HasPrefix(value, "["):
			u.guess("list")
		case strings.HasPrefix(value, "{") && !strings.HasPrefix(value, "{{"):
			u.guess("dict")
		}
	}
}

func (u *usage) guess(kind string) {
	if u.kind == "" {
		u.kind = kind
	}
}

func (r *release) scanDefaults(mapping *yaml.Node) {
	for pair := range slices.Chunk(mapping.Content, 2) {
		if len(pair) < 2 {
			return
		}
		u, value := r.read(pair[0].Value), pair[1]
		u.place, u.offered = path.Dir(path.Dir(r.file)), true
		switch {
		case value.Kind == yaml.SequenceNode:
			u.kind = "list"
		case value.Kind == yaml.MappingNode:
			u.kind = "dict"
		case value.Tag == "!!bool":
			u.guess("flag")
		}
		// A playbook often overrules a role's switch, so only other defaults are worth showing.
		if value.Kind == yaml.ScalarNode && u.kind == "" && value.Tag != "!!null" && len(value.Value) < 60 && !strings.ContainsAny(value.Value, "{\n\t") {
			u.fallback = value.Value
		}
	}
}

func (r *release) scanYAML(node *yaml.Node, condition bool) {
	switch {
	case node.Kind == yaml.MappingNode:
		for pair := range slices.Chunk(node.Content, 2) {
			if pair[0].Value == "register" {
				r.use(pair[1].Value).registered = true
			}
			r.scanYAML(pair[1], slices.Contains(conditions, pair[0].Value))
		}
	case node.Kind == yaml.SequenceNode:
		for _, item := range node.Content {
			r.scanYAML(item, condition)
		}
	case condition && !strings.Contains(node.Value, "{{"):
		// Ansible evaluates a lone name a second time, which makes "false" false.
		r.scanExpression(node.Value, !settable.MatchString(strings.TrimSpace(node.Value)))
	default:
		r.scanTemplate(node.Value)
	}
}

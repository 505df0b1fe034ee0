package check

import (
	"strings"

	"originate/internal/finding"
	"originate/inventory"
	"originate/inventory/openshift"
	"originate/pinning"
)

func nameRules() []*Rule {
	return []*Rule{{
		ID: "misspelt-variable", Severity: finding.Warning, Mends: true, run: misspeltVariables,
		Summary: "A variable's name is nearly one that the playbooks read",
		Why:     "Ansible accepts any name, so the setting is silently ignored and its default applies.",
		Fix:     "Correct the name.",
		Detail:  "It is an error when the install cannot do without the variable that was meant. Names that resemble none, and names that a Jinja expression in the inventory uses, are taken as your own.",
	}, {
		ID: "removed-variable", Severity: finding.Error, Mends: true, run: removedVariables,
		Summary: "The release refuses a variable that older ones read",
		Why:     "The sanity checks stop the run when the variable is set at all, whatever its value.",
		Fix:     "Delete it, and use its replacement if it has one.",
	}, {
		ID: "ignored-variable", Severity: finding.Warning, run: ignoredVariables,
		Summary: "A variable belongs to another release",
		Why:     "These playbooks never read it, so it has no effect.",
		Fix:     "Delete it. `originate explain NAME` shows which releases read a variable.",
		Detail:  "It is only a note where the release does what the variable asks anyway.",
	}, {
		ID: "variable-misses-masters", Severity: finding.Warning, run: variablesMissingMasters,
		Summary: "A setting of the masters is given only to other hosts",
		Why:     "The playbooks read it on the first master, so its default applies.",
		Fix:     "Move it to [OSEv3:vars].",
	}, {
		ID: "variable-set-twice", Severity: finding.Warning, run: variablesSetTwice,
		Summary: "One host or group sets a variable twice, to different values",
		Why:     "The later line wins without a word. A host's variables are its own in every group, so a host listed twice has one set of them.",
		Fix:     "Keep one of the two.",
	}}
}

// Refusals outside the sanity checks' own table, which the variable data holds.
var removedConsoleExtensions = map[string]string{
	"openshift_master_extension_scripts":     "openshift_web_console_extension_script_urls",
	"openshift_master_extension_stylesheets": "openshift_web_console_extension_stylesheet_urls",
	"openshift_master_extensions":            "openshift_web_console_extension_script_urls",
}

// What to do without a variable that a release has dropped.
var successors = map[string]string{
	"openshift_hostname":          "Delete it, and give the host itself the wanted name with `hostnamectl set-hostname`.",
	"openshift_set_node_ip":       "Delete it. A node uses the address that its host name resolves to.",
	"openshift_ip":                "Delete it. The playbooks use the address of the host's default route, and a node the one that its name resolves to.",
	"openshift_node_labels":       "Give each node an openshift_node_group_name such as node-config-infra or node-config-compute instead; other labels go in openshift_node_groups.",
	"openshift_node_kubelet_args": "Move the arguments to the edits of a group in openshift_node_groups.",
	"openshift_debug_level":       "Rename it to debug_level.",
	"osm_default_subdomain":       "Rename it to openshift_master_default_subdomain.",
	"openshift_node_group_name":   "Label the node with openshift_node_labels instead.",
}

func removedVariables(p *pass) {
	for _, name := range p.names {
		known, _ := openshift.LookupVariable(name)
		replacement, refused := removedConsoleExtensions[name]
		if refused = refused && p.Release.Supports(pinning.WebConsole); known.Name != "" && known.RefusedBy(p.Release) {
			replacement, refused = known.Replacement, true
		}
		if !refused {
			continue
		}
		if successor, ok := openshift.LookupVariable(replacement); !ok || !successor.ReadBy(p.Release) {
			replacement = ""
		}
		for _, v := range p.inForce[name] {
			p.reportRemoved(v, replacement)
		}
	}
}

func (p *pass) reportRemoved(v *inventory.Var, replacement string) {
	d := p.spoil(v, "%s is refused by the %s playbooks", v.Name, p.Release.Name)
	switch {
	case successors[v.Name] != "":
		d.Fix = successors[v.Name]
	case replacement != "":
		d.fix("Use %s instead.", replacement)
	case strings.Contains(v.Name, "_image_"):
		d.Fix = "Delete it. Images now follow oreg_url and openshift_image_tag, or a variable ending in _image that holds the whole reference."
	}
	// Selectors changed from text to dictionaries, and an image's parts became one reference.
	sameMeaning := strings.HasSuffix(v.Name, "_deploy") || replacement == strings.Replace(v.Name, "_hosted_", "_", 1) && !strings.Contains(v.Name, "selector")
	switch {
	case v.Name == openshift.NodeLabelsVariable:
		p.attempted(openshift.NodeGroupVariable, d)
	case v.Name == "openshift_hostname" && v.Host != nil && v.Value.Text() == v.Host.Name:
		d.mendBy(v.Remove)
	case replacement != "" && sameMeaning && p.inForce[replacement] == nil:
		d.mendBy(func() []inventory.Edit { return v.Rename(replacement) })
	}
}

func variablesMissingMasters(p *pass) {
	for known := range p.known() {
		isMasters := strings.HasPrefix(known.Name, "openshift_master_") || strings.HasPrefix(known.Name, "openshift_hosted_") || strings.HasPrefix(known.Name, "osm_")
		// The NFS server reads the volumes' settings for itself.
		if !isMasters || p.FirstMaster() == nil || p.Var(known.Name) != nil || strings.Contains(known.Name, "_nfs_") {
			continue
		}
		for v := range p.each(known.Name) {
			p.attempted(v.Name, p.spoil(v, "%s does not reach the first master, %s", v.Name, p.FirstMaster().Name))
		}
	}
}

func variablesSetTwice(p *pass) {
	type owner struct {
		group *inventory.Group
		host  *inventory.Host
		file  *inventory.File
	}
	for _, name := range p.names {
		all := p.Inventory.Definitions(name)
		if len(all) == len(p.inForce[name]) {
			continue
		}
		winners := map[owner]*inventory.Var{}
		for _, v := range p.inForce[name] {
			winners[owner{v.Group, v.Host, v.File}] = v
		}
		for _, v := range all {
			// A host's own line after a range is the way to make an exception.
			if winner := winners[owner{v.Group, v.Host, v.File}]; winner != nil && !p.spoiled[winner] && !sameSetting(v.Value, winner.Value) && !isRangeLine(v) {
				p.onVar(v, "%s is set again on line %d, to another value", name, winner.Line)
			}
		}
	}
}

func sameSetting(a, b inventory.Value) bool {
	return a.Equal(b) || strings.EqualFold(a.Text(), b.Text())
}

func isRangeLine(v *inventory.Var) bool {
	return v.Scope == inventory.ScopeHostLine && !strings.HasPrefix(strings.TrimSpace(v.SourceLine()), v.Host.Name)
}

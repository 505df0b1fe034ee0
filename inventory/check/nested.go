package check

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"originate/internal/finding"
	"originate/inventory"
	"originate/inventory/openshift"
)

// nestedRules cover values that the playbooks copy into OpenShift's own files unchecked.
func nestedRules() []*Rule {
	return []*Rule{{
		ID: "bad-label", Severity: finding.Error, run: badLabels,
		Summary: "A node label is not one that Kubernetes accepts",
		Why:     "The API rejects it, so the node cannot register or be labelled.",
		Fix:     "Use up to 63 letters, digits, hyphens, dots and underscores, with no spaces, in a label's name and value.",
	}, {
		ID: "bad-arguments", Severity: finding.Error, run: badArguments,
		Summary: "An argument for the kubelet or the master is not a list of strings",
		Why:     "The service cannot read its configuration, and does not start.",
		Fix:     "Put each value in quotes and in a list, as in ['40'].",
		Detail:  "Several edits of a node group that share one pair of braces are a warning: only the last of them counts.",
	}}
}

var labelPattern = sync.OnceValue(func() *regexp.Regexp {
	const word = `[[:alnum:]]([-\w.]{0,61}[[:alnum:]])?`
	return regexp.MustCompile(`^([-a-z0-9.]+/)?` + word + `=(` + word + `)?$`)
})

// groupsInUse lists the entries of openshift_node_groups that some node names.
func (p *pass) groupsInUse(v *inventory.Var) []inventory.Value {
	return slices.DeleteFunc(slices.Clone(v.Value.Decoded().Items()), func(group inventory.Value) bool {
		return !slices.ContainsFunc(p.inForce[openshift.NodeGroupVariable], func(name *inventory.Var) bool { return name.Value.Equal(group.Get("name")) })
	})
}

func badLabels(p *pass) {
	judge := func(v *inventory.Var, value inventory.Value) {
		labels, _ := openshift.LabelsOf(value)
		for _, key := range slices.Sorted(maps.Keys(labels)) {
			if label := key + "=" + labels[key]; !labelPattern().MatchString(label) {
				p.spoil(v, "%s in %s is not a valid label", quote(label), v.Name)
			}
		}
	}
	for v := range p.each(openshift.NodeLabelsVariable) {
		judge(v, v.Value.Decoded())
	}
	for v := range p.each(openshift.NodeGroupsVariable) {
		for _, group := range p.groupsInUse(v) {
			judge(v, group.Get("labels"))
		}
	}
}

func badArguments(p *pass) {
	for v := range p.each("openshift_node_kubelet_args", "osm_api_server_args", "osm_controller_args") {
		for key, value := range v.Value.Decoded().Entries() {
			p.judgeArgument(v, key, value)
		}
	}
	for v := range p.each(openshift.NodeGroupsVariable) {
		for _, group := range p.groupsInUse(v) {
			for _, edit := range group.Get("edits").Items() {
				// An edit with an action changes one item of the list.
				if key, ok := strings.CutPrefix(edit.Get("key").Text(), "kubeletArguments."); ok && !strings.Contains(key, "[") && edit.Len() == 2 {
					p.judgeArgument(v, key, edit.Get("value"))
				}
			}
		}
		kept := 0
		for _, group := range v.Value.Decoded().Items() {
			kept += group.Get("edits").Len()
		}
		if v.Scope == inventory.ScopeVars && v.Value.Known() && len(editKeyPattern().FindAllString(v.Raw, -1)) > kept {
			p.onVar(v, "an edit in %s has several keys, of which only the last counts", v.Name).errorIf(false).
				why("A dictionary keeps one value for each name, so the other edits are lost.").fix("Give each edit braces of its own: [{'key': ..., 'value': ...}, {'key': ..., 'value': ...}].")
		}
	}
}

var editKeyPattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`['"]key['"]\s*:\s*['"]\w+\.`) })

func (p *pass) judgeArgument(v *inventory.Var, key string, value inventory.Value) {
	value = value.Decoded()
	isNoString := func(item inventory.Value) bool { return item.Kind() != inventory.KindString }
	switch {
	case !value.Known() || isEmpty(value):
	case value.Kind() != inventory.KindList:
		p.spoil(v, "the argument %s in %s is not a list", quote(key), v.Name)
	case slices.ContainsFunc(value.Items(), isNoString):
		p.onVar(v, "the argument %s in %s has a value without quotes", quote(key), v.Name).errorIf(false).
			why("It is written as a number or boolean, where the service expects a string and may refuse to start.")
	}
}

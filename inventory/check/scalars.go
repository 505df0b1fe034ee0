package check

import (
	"slices"
	"strings"

	"originate/inventory"
	"originate/inventory/openshift"
	"originate/inventory/secret"
)

var (
	falseWords = []string{"false", "no", "off", "n", "0"}
	// With the string "false", each of these makes the playbooks set up something that was not asked for, and fail.
	breaksAsString = strings.Fields(`openshift_use_crio openshift_use_calico openshift_use_flannel openshift_use_nuage openshift_use_contiv
		openshift_use_kuryr openshift_use_external_openvswitch`)
)

func stringBooleans(p *pass) {
	for known := range p.known() {
		if !known.TestedRawBy(p.Release) {
			continue
		}
		for v := range p.each(known.Name) {
			if v.Value.Kind() == inventory.KindString && slices.Contains(falseWords, strings.ToLower(v.Value.Text())) {
				p.onVar(v, "%s is the string %s, not a boolean, and %s takes it as true in places", v.Name, quote(v.Value.Text()), p.Release.Name).
					errorIf(slices.Contains(breaksAsString, v.Name)).replacing(v, inventory.Bool(false))
			}
		}
	}
}

func nonBooleans(p *pass) {
	names := []string{becomeVariable}
	for known := range p.known() {
		if known.Shape == openshift.Switch && known.Default == "" {
			names = append(names, known.Name)
		}
	}
	for v := range p.each(names...) {
		word := strings.ToLower(v.Value.Text())
		if v.Value.Kind() == inventory.KindString && word != "" && !v.Value.Bool() && !slices.Contains(falseWords, word) && !secret.IsName(v.Name) {
			p.spoil(v, "%s is %s, which is no boolean and counts as false", v.Name, quote(v.Value.Text()))
		}
	}
}

func valuesReadAsNumbers(p *pass) {
	for v := range p.each(p.names...) {
		if v.Value.Kind() != inventory.KindFloat && v.Value.Kind() != inventory.KindInt {
			continue
		}
		written := strings.Trim(v.Raw, `"'`)
		_, known := openshift.LookupVariable(v.Name)
		isText := secret.IsName(v.Name) || strings.HasSuffix(v.Name, "version") || strings.HasSuffix(v.Name, "_tag")
		if written == v.Value.Text() || !isText || !known && !isOtherName(v.Name) || slices.Contains(openshift.VersionVariables, v.Name) {
			continue
		}
		p.spoil(v, "%s is read as a number, which is not spelt as you wrote it", v.Name).replacing(v, inventory.String(written))
	}
}

package check

import (
	"encoding/json"
	"slices"
	"strings"

	"originate/internal/finding"
	"originate/inventory"
	"originate/inventory/openshift"
	"originate/inventory/secret"
)

func typeRules() []*Rule {
	return []*Rule{{
		ID: "comment-in-value", Severity: finding.Error, Mends: true, run: commentsInValues,
		Summary: "A comment after a value has become part of it",
		Why:     "In a vars section Ansible drops a comment only after a Python literal. A bare word takes the rest of the line with it.",
		Fix:     "Move the comment to a line of its own, or put the value in quotes.",
		Detail:  "It is a warning where the longer value may do no harm.",
	}, {
		ID: "settings-on-one-line", Severity: finding.Error, Mends: true, run: joinedSettings,
		Summary: "Two settings share a line of a vars section",
		Why:     "Unlike on a host's line, the value there runs to the end of the line. The first variable gets a wrong value, and the second is never set.",
		Fix:     "Put each setting on a line of its own.",
	}, {
		ID: "shell-variable", Severity: finding.Error, run: shellVariables,
		Summary: "A template's ${NAME} was never filled in",
		Why:     "Ansible takes the text as it stands, dollar sign and braces included.",
		Fix:     "Write the real values, or check the file that your script makes from this template, as with `envsubst`.",
	}, {
		ID: "quote-in-value", Severity: finding.Error, run: quotesInValues,
		Summary: "A value's quote is never closed",
		Why:     "Ansible does not complain in a vars section: it keeps the quote as part of the value, which then spoils the file or name that it goes into.",
		Fix:     "Close the quote at the end of the value.",
	}, {
		ID: "structure-read-as-text", Severity: finding.Error, Mends: true, run: structuresReadAsText,
		Summary: "A list or dictionary has silently become a string",
		Why:     "Ansible keeps whatever is no valid Python literal as a string, and the task that expects a list or dictionary fails much later.",
		Fix:     "Quote every key and text, pair up the quotes and brackets, and put commas between items.",
		Detail:  "3.11 is stricter with some variables: one that arrives as a string must be JSON, and the identity providers must not be a string at all.",
	}, {
		ID: "wrong-type", Severity: finding.Error, Mends: true, run: wrongTypes,
		Summary: "A variable needs a list, a dictionary or text, and has something else",
		Why:     "The task that reads it fails, or writes a configuration that OpenShift rejects.",
		Fix:     "Write the value in the form that the finding shows.",
	}, {
		ID: "string-boolean", Severity: finding.Warning, Mends: true, run: stringBooleans,
		Summary: "A lower-case false is a string, and some task takes it as true",
		Why:     "Only True and False are booleans in an INI inventory, and nothing in quotes is one in YAML. At least one task tests this variable without the bool filter, and there any non-empty string is true.",
		Fix:     "Write False, with a capital and no quotes, or leave the variable out.",
		Detail:  "It is an error where that task is known to break the install. Variables that every task filters are not reported.",
	}, {
		ID: "not-a-boolean", Severity: finding.Warning, run: nonBooleans,
		Summary: "A switch has a value that is neither true nor false",
		Why:     "The bool filter takes everything but true, yes, on and 1 as false, so the switch is off.",
		Fix:     "Write True or False.",
	}, {
		ID: "value-read-as-number", Severity: finding.Error, Mends: true, run: valuesReadAsNumbers,
		Summary: "A value is read as a number, and loses digits",
		Why:     "Ansible reads whatever looks like a number as one: 3.10 becomes 3.1 and 1e5 becomes 100000.0.",
		Fix:     `Quote it: "3.10" in a vars section or YAML, "'3.10'" on a host line.`,
	}}
}

// A value of these is one word, so nothing can follow it harmlessly.
var oneWordSuffixes = strings.Fields("_type _release _version _tag _hostname _subdomain _cidr _net _kind _user _url _name _port _size selector _method _proxy _interpreter _file")

func commentsInValues(p *pass) {
	for v := range p.each(p.names...) {
		if v.Scope != inventory.ScopeVars || v.Value.Kind() != inventory.KindString || v.Value.Text() != v.Raw {
			continue
		}
		at := strings.IndexAny(v.Raw, "#;")
		_, isKnown := openshift.LookupVariable(v.Name)
		if at < 1 || !strings.ContainsAny(v.Raw[at-1:at], " \t") || secret.IsName(v.Name) || !isKnown && !isOtherName(v.Name) {
			continue
		}
		meant := inventory.ParseValue(strings.TrimSpace(v.Raw[:at]))
		isWord := slices.ContainsFunc(oneWordSuffixes, func(suffix string) bool { return strings.HasSuffix(v.Name, suffix) })
		d := p.spoil(v, "the comment after %s is read as part of its value", v.Name).errorIf(isWord || meant.Bool() || looksStructured(v.Raw))
		if looksStructured(v.Raw) || !strings.ContainsAny(meant.Text(), " \t") { // a # among words may be meant
			d.mendBy(func() []inventory.Edit { return moveComment(v, at) })
		}
	}
}

func quotesInValues(p *pass) {
	for known := range p.known() {
		for v := range p.each(known.Name) {
			isBare := v.Scope == inventory.ScopeVars && v.Value.Kind() == inventory.KindString && v.Value.Text() == v.Raw && v.Raw != ""
			if isBare && strings.ContainsAny(v.Raw[:1], `"'`) && strings.Count(v.Raw, v.Raw[:1]) == 1 && !looksStructured(v.Raw) && !secret.IsName(v.Name) {
				p.spoil(v, "the quote that opens %s is never closed", v.Name)
			}
		}
	}
}

// moveComment puts the comment at the given offset of v.Raw on a line above.
func moveComment(v *inventory.Var, at int) []inventory.Edit {
	return rewriteLine(v, func(before, lineBreak string) string {
		return v.Raw[at:] + lineBreak + before + strings.TrimSpace(v.Raw[:at])
	})
}

func looksStructured(text string) bool {
	text = strings.TrimLeft(text, `"' `)
	return strings.HasPrefix(text, "[") || strings.HasPrefix(text, "{")
}

// The variables that 3.11's sanity checks parse as JSON if they are strings.
var jsonVariables = strings.Fields(`openshift_builddefaults_json openshift_buildoverrides_json openshift_master_admission_plugin_config
	openshift_master_audit_config openshift_crio_docker_gc_node_selector openshift_master_image_policy_allowed_registries_for_import
	openshift_master_image_policy_config openshift_master_oauth_templates container_runtime_extra_storage openshift_additional_repos
	openshift_master_identity_providers openshift_master_htpasswd_users openshift_additional_projects openshift_hosted_routers
	openshift_node_open_ports openshift_master_open_ports`)

func structuresReadAsText(p *pass) {
	for known := range p.known() {
		_, listed := expectedType(known.Name)
		if !listed && known.Shape != openshift.List && known.Shape != openshift.Dict && !isOwnName(known.Name) || secret.IsName(known.Name) && !listed {
			continue
		}
		for v := range p.each(known.Name) {
			if v.Value.Kind() != inventory.KindString || !looksStructured(v.Value.Text()) {
				continue
			}
			switch decoded := v.Value.Decoded(); {
			case decoded.Kind() == inventory.KindString:
				p.spoil(v, "%s is read as a string, because %s", v.Name, literalFault(v.Value.Text())).
					errorIf(listed || known.Shape != "" || strings.Contains(v.Raw, ":"))
			case p.Release.In(">= 3.11") && p.refusesAsString(v):
				cause := "a lower-case true, false or null without quotes"
				if v.Raw != v.Value.Text() || v.Scope == inventory.ScopeYAML {
					cause = "quotes around it"
				}
				p.onVar(v, "%s is read as a string, because it has %s", v.Name, cause).
					why("Older releases convert such a string later, but this one's sanity checks stop at it.").
					fix("Write it with no outer quotes, and with True, False and None.").replacing(v, decoded)
			}
		}
	}
}

func (p *pass) refusesAsString(v *inventory.Var) bool {
	if v.Name == providersVariable && p.surely(manageHtpasswdVariable, false, false) {
		return true
	}
	return slices.Contains(jsonVariables, v.Name) && !json.Valid([]byte(v.Value.Text()))
}

// literalFault names the likeliest reason why text is no Python literal.
func literalFault(text string) string {
	count := func(s string) int { return strings.Count(text, s) }
	switch {
	case count(`'`)%2 == 1 || count(`"`)%2 == 1:
		return "a quote is missing"
	case count("[") != count("]") || count("{") != count("}"):
		return "its brackets do not pair up"
	case count(`'`)+count(`"`) == 0:
		return "the words in it have no quotes"
	default:
		return "a comma, colon or pair of quotes in it is missing or misplaced"
	}
}

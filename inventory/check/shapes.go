package check

import (
	"maps"
	"slices"
	"strings"

	"originate/inventory"
	"originate/inventory/openshift"
)

// shape is the type that a variable cannot do without.
type shape struct {
	kind    inventory.Kind
	example string
}

var (
	selectorText = shape{inventory.KindString, "region=infra"}
	selectorDict = shape{inventory.KindDict, "{'region': 'infra'}"}

	// The playbooks convert many values, so only those where the wrong type is known to fail are here.
	shapes = map[string]shape{
		providersVariable:                            {inventory.KindList, "[{'name': 'local', 'kind': 'HTPasswdPasswordIdentityProvider', ...}]"},
		namedCertificatesVariable:                    {inventory.KindList, "[{'certfile': ..., 'keyfile': ..., 'names': [...]}]"},
		openshift.NodeGroupsVariable:                 {inventory.KindList, "[{'name': 'node-config-master', 'labels': [...]}]"},
		"openshift_additional_repos":                 {inventory.KindList, "[{'id': ..., 'name': ..., 'baseurl': ..., 'enabled': 1}]"},
		"openshift_hosted_routers":                   {inventory.KindList, "[{'name': 'router', ...}]"},
		"openshift_master_external_ip_network_cidrs": {inventory.KindList, "['192.0.2.0/24']"},
		devicesVariable:                              {inventory.KindList, `["/dev/sdb"]`},
		htpasswdUsersVariable:                        {inventory.KindDict, "{'admin': '$2y$...'}"},
		"openshift_node_kubelet_args":                {inventory.KindDict, "{'max-pods': ['40']}"},
		"openshift_master_audit_config":              {inventory.KindDict, "{'enabled': True}"},
		caCertificateVariable:                        {inventory.KindDict, "{'certfile': ..., 'keyfile': ...}"},
		routerCertificateVariable:                    {inventory.KindDict, "{'certfile': ..., 'keyfile': ..., 'cafile': ...}"},
		openshift.NodeLabelsVariable:                 selectorDict,
		"template_service_broker_selector":           selectorDict,
		"osm_default_node_selector":                  selectorText,
		"openshift_hosted_router_selector":           selectorText,
		"openshift_hosted_registry_selector":         selectorText,
		"openshift_router_selector":                  selectorText,
		"openshift_registry_selector":                selectorText,
		openshift.InfraSelectorVariable:              selectorText,
	}
)

func expectedType(name string) (shape, bool) {
	switch s, ok := shapes[name]; {
	case ok:
		return s, true
	case strings.HasSuffix(name, "_storage_access_modes"):
		return shape{inventory.KindList, "['ReadWriteOnce']"}, true
	default:
		return selectorDict, slices.ContainsFunc(workloads, func(w workload) bool { return slices.Contains(w.selectors[:min(1, len(w.selectors))], name) })
	}
}

func wrongTypes(p *pass) {
	for known := range p.known() {
		want, ok := expectedType(known.Name)
		if !ok {
			continue
		}
		for v := range p.each(known.Name) {
			got := v.Value.Decoded()
			mayBeEmpty := v.Name != providersVariable && (got.Kind() == inventory.KindNone || p.Release.In("< 3.11") || !slices.Contains(jsonVariables, v.Name))
			if isEmpty(got) && mayBeEmpty || want.fits(got) {
				continue
			}
			d := p.spoil(v, "%s needs a %s, but has a %s", v.Name, want.kind, got.Kind()).fix("Write it in the form %s.", want.example)
			if isEmpty(got) {
				d.Message = v.Name + " is set, but empty"
			} else if want == selectorText && got.Kind() == inventory.KindString {
				d.Message = v.Name + " is not of the form key=value"
			}
			if converted := want.convert(got); converted.IsSet() {
				d.replacing(v, converted)
			}
		}
	}
}

func isEmpty(value inventory.Value) bool {
	return value.Kind() == inventory.KindNone || value.Text() == ""
}

func (s shape) fits(value inventory.Value) bool {
	if s == selectorText && value.Kind() == inventory.KindString {
		_, ok := openshift.ParseLabels(value.Text())
		return ok && !strings.ContainsAny(value.Text(), `"'`)
	}
	return value.Kind() == s.kind
}

// convert returns the value that was evidently meant, or an unset one.
func (s shape) convert(value inventory.Value) inventory.Value {
	labels, isLabels := openshift.LabelsOf(value)
	switch {
	case s == selectorText && value.Kind() == inventory.KindDict && isLabels:
		return inventory.String(labels.String())
	case s == selectorDict && isLabels:
		dict := inventory.Dict()
		for _, key := range slices.Sorted(maps.Keys(labels)) {
			dict = dict.With(key, inventory.String(labels[key]))
		}
		return dict
	case s.kind == inventory.KindList && value.Known() && (value.Kind() == inventory.KindDict) == strings.HasPrefix(s.example, "[{") && (value.Kind() == inventory.KindDict || !strings.ContainsAny(value.Text(), ", ")):
		return inventory.List(value)
	default:
		return inventory.Value{}
	}
}

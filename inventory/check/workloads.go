package check

import (
	"originate/inventory/openshift"
	"originate/pinning"
)

// workload is a component's pods, and how they choose their nodes.
type workload struct {
	name     string
	releases pinning.Range
	// The component is on if feature is; or else if its variable is, which has the default on.
	feature  pinning.Feature
	variable string
	on       bool
	// selectors are the variables that may hold its selector, the strongest first; place is the default.
	selectors []string
	place     placement
}

type placement int

const (
	anywhere placement = iota
	onInfra
	onMasters
)

const infraSelector = openshift.InfraSelectorVariable

var workloads = []workload{
	{name: "the router", variable: "openshift_hosted_manage_router", on: true, place: onInfra,
		selectors: []string{"openshift_hosted_router_selector", "openshift_router_selector", infraSelector}},
	{name: "the registry", variable: "openshift_hosted_manage_registry", on: true, place: onInfra,
		selectors: []string{"openshift_hosted_registry_selector", "openshift_registry_selector", infraSelector}},
	{name: "cluster monitoring", feature: pinning.Monitoring, place: onInfra,
		selectors: []string{"openshift_cluster_monitoring_operator_node_selector", infraSelector}},
	{name: "the template service broker", feature: pinning.TemplateBroker, releases: "< 3.10", place: onInfra,
		selectors: []string{"template_service_broker_selector", infraSelector}},
	{name: "Prometheus", variable: "openshift_hosted_prometheus_deploy", releases: ">= 3.7, <= 3.10", place: onInfra,
		selectors: []string{"openshift_prometheus_node_selector", infraSelector}},
	{name: "the web console", feature: pinning.WebConsole, place: onMasters, selectors: []string{"openshift_web_console_nodeselector"}},
	{name: "the cluster console", feature: pinning.ClusterConsole, place: onMasters, selectors: []string{"openshift_console_nodeselector"}},
	{name: "Elasticsearch", feature: pinning.Logging, selectors: []string{"openshift_logging_es_nodeselector"}},
	{name: "Kibana", feature: pinning.Logging, selectors: []string{"openshift_logging_kibana_nodeselector"}},
	{name: "Curator", feature: pinning.Logging, selectors: []string{"openshift_logging_curator_nodeselector"}},
	{name: "Cassandra", feature: pinning.Metrics, selectors: []string{"openshift_metrics_cassandra_nodeselector"}},
	{name: "Hawkular", feature: pinning.Metrics, selectors: []string{"openshift_metrics_hawkular_nodeselector"}},
	{name: "Heapster", feature: pinning.Metrics, selectors: []string{"openshift_metrics_heapster_nodeselector"}},
}

func (w workload) isOn(p *pass) bool {
	if !p.Release.In(w.releases) {
		return false
	}
	if w.feature != "" {
		return p.surelyHas(w.feature)
	}
	// Routers of the user's own have their own selectors.
	return p.surely(w.variable, w.on, true) && (w.name != "the router" || p.unset("openshift_hosted_routers"))
}

func (p *pass) surelyHas(feature pinning.Feature) bool {
	variable, _ := p.Release.Switch(feature)
	return p.Has(feature) && !p.unsure(variable)
}

func (w workload) defaultSelector(release *pinning.Release) string {
	switch w.place {
	case onInfra:
		return release.Dialect.InfraLabel
	case onMasters:
		return openshift.MasterLabel + "=true"
	default:
		return ""
	}
}

package cluster

import (
	"cmp"
	"fmt"
	"strings"

	"originate/inventory"
	"originate/pinning"
)

// addOn is an optional part of the cluster.
type addOn struct {
	feature           pinning.Feature
	flag, title, help string
	variables         []string
	// gib is the memory to set aside for it, and cost says how that is known.
	gib  float64
	cost string
}

const elasticsearchGiB = 8

var addOns = []addOn{
	{
		pinning.WebConsole, "web-console", "Web console",
		"The developers' web interface, at the API's name.",
		[]string{"openshift_web_console_install"},
		0.1, "requested on each master",
	},
	{
		pinning.ClusterConsole, "cluster-console", "Cluster console",
		"The administrators' web interface, under the application subdomain.",
		[]string{"openshift_console_install"},
		0.1, "requested on each master",
	},
	{
		pinning.Monitoring, "monitoring", "Monitoring",
		"Prometheus, Alertmanager and Grafana for the cluster itself.",
		[]string{"openshift_cluster_monitoring_operator_install", "openshift_monitoring_deploy"},
		2, "a rough figure, on the infra hosts; it grows with the cluster",
	},
	{
		pinning.Metrics, "metrics", "Metrics",
		"Hawkular, Cassandra and Heapster, for graphs in the console and for autoscaling. The install needs Java's keytool on this machine.",
		[]string{"openshift_metrics_install_metrics", "openshift_hosted_metrics_deploy"},
		3.2, "requested by its three pods",
	},
	{
		pinning.Logging, "logging", "Logging",
		"Elasticsearch, Fluentd and Kibana, to search the logs of all pods. The install needs Java's keytool on this machine.",
		[]string{"openshift_logging_install_logging", "openshift_hosted_logging_deploy"},
		elasticsearchGiB, "for Elasticsearch on one infra host, and under 1 more on every node",
	},
}

func addOnsSection() *Section {
	var questions []*Question
	for _, a := range addOns {
		questions = append(questions, featureOf(Question{Flag: a.flag, Title: a.title, Help: a.help, Variables: a.variables, notes: a.notes}, a.feature))
	}
	summary := func(s *Spec) string {
		var on []string
		for _, a := range addOns {
			if s.has(a.feature) {
				on = append(on, strings.ToLower(a.title))
			}
		}
		return cmp.Or(strings.Join(on, ", "), "none")
	}
	return &Section{ID: "addons", Title: "Add-ons", Questions: questions, summary: summary, write: (*Spec).writeAddOns}
}

func (a addOn) notes(s *Spec) []Note {
	total := 0.0
	for _, other := range addOns {
		total += either(s.has(other.feature), other.gib, 0)
	}
	return []Note{
		{Label: "Memory", Value: fmt.Sprintf("%g GiB", a.gib), Detail: a.cost},
		{Label: "All add-ons that are on", Value: fmt.Sprintf("%.1f GiB", total), Detail: "on top of what the hosts' roles need"},
	}
}

func (s *Spec) writeAddOns(out *sheet) {
	for _, a := range addOns {
		what, _, _ := strings.Cut(a.help, ". ")
		out.feature(s, a.feature, strings.TrimSuffix(what, ".")+either(a.gib < 1, ".", fmt.Sprintf(". It takes about %g GiB of memory.", a.gib)))
	}
	if s.has(pinning.Logging) {
		key, value, _ := strings.Cut(s.release().Dialect.InfraLabel, "=")
		out.also("openshift_logging_es_nodeselector", dict(textEntry(key, value)), "Elasticsearch runs on an infra node. Without a storage class its data lasts as long as its pod.")
		out.also("openshift_logging_es_memory_limit", inventory.String(fmt.Sprintf("%dGi", elasticsearchGiB)), "")
	}
}

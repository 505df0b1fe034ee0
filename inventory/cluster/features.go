package cluster

import "originate/pinning"

// switches are the features that have a question.
var switches = []pinning.Feature{
	pinning.CRIO, pinning.Containerized, pinning.WebConsole, pinning.ClusterConsole, pinning.Monitoring,
	pinning.Metrics, pinning.Logging, pinning.ServiceCatalog, pinning.AnsibleBroker, pinning.TemplateBroker,
}

func (f *Features) of(feature pinning.Feature) *Toggle {
	return map[pinning.Feature]*Toggle{
		pinning.CRIO: &f.CRIO, pinning.Containerized: &f.Containerized, pinning.WebConsole: &f.WebConsole, pinning.ClusterConsole: &f.ClusterConsole,
		pinning.Monitoring: &f.Monitoring, pinning.Metrics: &f.Metrics, pinning.Logging: &f.Logging,
		pinning.ServiceCatalog: &f.Catalog, pinning.AnsibleBroker: &f.AnsibleBroker, pinning.TemplateBroker: &f.TemplateBroker,
	}[feature]
}

// offers reports whether a feature can be switched on: the release has it and, for a broker, the catalog is on.
func (s *Spec) offers(feature pinning.Feature) bool {
	isBroker := feature == pinning.AnsibleBroker || feature == pinning.TemplateBroker
	return s.release().Supports(feature) && (!isBroker || s.has(pinning.ServiceCatalog))
}

// has reports whether a feature is on. The defaults are the playbooks', except where installs most often stall:
// the catalog is off, and so is monitoring on a single host.
func (s *Spec) has(feature pinning.Feature) bool {
	_, byDefault := s.release().Switch(feature)
	switch feature {
	case pinning.ServiceCatalog:
		byDefault = false
	case pinning.Monitoring:
		byDefault = byDefault && s.Layout != AllInOne
	}
	return s.offers(feature) && s.Features.of(feature).or(byDefault)
}

func (s *Spec) enabled() []pinning.Feature {
	var enabled []pinning.Feature
	for _, feature := range switches {
		if s.has(feature) {
			enabled = append(enabled, feature)
		}
	}
	return enabled
}

// readFeatures makes every switch explicit, so that none moves with the layout or the release.
func (s *Spec) readFeatures(in *source) {
	for _, feature := range switches {
		if name, byDefault := s.release().Switch(feature); name != "" {
			value := in.value(name)
			*s.Features.of(feature) = toggleOf(either(value.Known(), value.Bool(), byDefault))
		}
	}
}

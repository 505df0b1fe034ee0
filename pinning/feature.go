package pinning

// Feature is something that only some releases can do, or that an inventory switches on.
type Feature string

// The features of the catalogue.
const (
	Containerized     Feature = "containerized"
	CRIO              Feature = "crio"
	RegistryHostPath  Feature = "registry-host-path"
	RegistryConsole   Feature = "registry-console"
	WebConsole        Feature = "web-console" // as a component of its own; before, the master serves it
	ClusterConsole    Feature = "cluster-console"
	Monitoring        Feature = "monitoring"
	Metrics           Feature = "metrics"
	Logging           Feature = "logging"
	ServiceCatalog    Feature = "service-catalog"
	AnsibleBroker     Feature = "ansible-broker"
	TemplateBroker    Feature = "template-broker"
	BrokerSandboxRole Feature = "broker-sandbox-role"
	BrokerVolume      Feature = "broker-volume"       // the Ansible broker claims a persistent volume
	RegistryNFSOptIn  Feature = "registry-nfs-opt-in" // an NFS registry counts as an unsupported configuration
	ProviderCAFile    Feature = "provider-ca-file"    // LDAP with TLS and OpenID get a CA path, even if no file was given
	PathPasslibProbe  Feature = "path-passlib-probe"  // metrics asks the python on PATH for passlib
	LoggingPatch      Feature = "logging-patch"       // logging runs patch on the control machine
	SixImport         Feature = "six-import"          // a plugin imports six on the control machine
)

// Switch says how a feature is turned on in some releases.
type Switch struct {
	Name     Feature
	Releases Range
	Variable string // empty for a feature that is no simple on or off
	On       Range  // the releases that have it on by default; empty means none
}

func (r *Release) switchOf(feature Feature) (Switch, bool) {
	for _, s := range catalogue().Features {
		if s.Name == feature && r.In(s.Releases) {
			return s, true
		}
	}
	return Switch{}, false
}

// Supports reports whether the release has the feature at all.
func (r *Release) Supports(feature Feature) bool {
	_, ok := r.switchOf(feature)
	return ok
}

// Switch returns the boolean variable behind a feature, empty if there is none, and the playbooks' default.
func (r *Release) Switch(feature Feature) (variable string, on bool) {
	s, _ := r.switchOf(feature)
	return s.Variable, s.On != "" && r.In(s.On)
}

// Enabled lists the features that an inventory has on. isOn reads a boolean variable, given its default.
func (r *Release) Enabled(isOn func(variable string, byDefault bool) bool) []Feature {
	on := func(feature Feature) bool {
		variable, byDefault := r.Switch(feature)
		return variable != "" && isOn(variable, byDefault)
	}
	var enabled []Feature
	for _, s := range catalogue().Features {
		if first, _ := r.switchOf(s.Name); first != s || !on(s.Name) {
			continue
		}
		// The brokers are installed by the catalog's playbook.
		if isBroker := s.Name == AnsibleBroker || s.Name == TemplateBroker; !isBroker || on(ServiceCatalog) {
			enabled = append(enabled, s.Name)
		}
	}
	return enabled
}

func allFeatures() []Feature {
	var features []Feature
	for _, s := range catalogue().Features {
		features = append(features, s.Name)
	}
	return features
}

package cluster

import (
	"cmp"
	"strings"

	"originate/inventory"
	"originate/pinning"
)

const (
	sandboxRole  = "ansible_service_broker_sandbox_role"
	brokerVolume = "openshift_hosted_etcd_storage_kind"
	usualSandbox = "edit"
)

func catalogSection() *Section {
	questions := []*Question{
		featureOf(Question{
			Flag: "service-catalog", Variables: []string{"openshift_enable_service_catalog"}, Title: "Service catalog",
			Help: "Lets developers order databases and other services from the console. The brokers need it. It is off by default, since installs often stall waiting for it.",
		}, pinning.ServiceCatalog),
		featureOf(Question{
			Flag: "template-broker", Variables: []string{"template_service_broker_install"}, Title: "Template broker", when: "with the service catalog",
			Help: "Offers OpenShift's templates in the catalog.",
		}, pinning.TemplateBroker),
		featureOf(Question{
			Flag: "ansible-broker", Variables: []string{"ansible_service_broker_install", brokerVolume}, Title: "Ansible broker", when: "with the service catalog",
			Help: "Offers Ansible Playbook Bundles in the catalog.",
			notes: func(s *Spec) []Note {
				if !s.needsBrokerVolume() {
					return nil
				}
				server, _ := s.first(NFS)
				return []Note{{Label: "Volume", Value: "1Gi", Detail: "this release's broker needs one, which " + cmp.Or(server.Name, "the first master") + " exports over NFS"}}
			},
		}, pinning.AnsibleBroker),
		choiceOf(Question{
			Flag: "broker-sandbox-role", Title: "Role of running bundles", when: "with the Ansible broker, from 3.7", Variables: []string{sandboxRole}, direct: true,
			Help:    "What a bundle may do in the project that it is provisioned into.",
			applies: (*Spec).hasSandbox,
			options: fixed(
				Option{usualSandbox, usualSandbox, "create and change the project's objects"},
				Option{"admin", "admin", "also grant roles; some bundles fail without it"},
			),
			notes: func(s *Spec) []Note {
				return []Note{{
					Warning: s.SandboxRole == "admin",
					Detail:  "The admin role lets every bundle create role bindings, and so give anyone access to the project and its secrets. Use it only with bundles that you trust.",
				}}
			},
		}, func(s *Spec) *string { return &s.SandboxRole }),
	}
	summary := func(s *Spec) string {
		parts := []string{either(s.has(pinning.ServiceCatalog), "on", "off")}
		if s.has(pinning.TemplateBroker) {
			parts = append(parts, "template broker")
		}
		if s.has(pinning.AnsibleBroker) {
			parts = append(parts, "Ansible broker"+either(s.hasSandbox(), " ("+cmp.Or(s.SandboxRole, usualSandbox)+")", ""))
		}
		return strings.Join(parts, ", ")
	}
	return &Section{ID: "catalog", Title: "Service catalog", Questions: questions, summary: summary, write: (*Spec).writeCatalog}
}

func (s *Spec) hasSandbox() bool {
	return s.has(pinning.AnsibleBroker) && s.release().Supports(pinning.BrokerSandboxRole)
}

// needsBrokerVolume is false where an opened inventory already had such a broker, and got its volume elsewhere.
func (s *Spec) needsBrokerVolume() bool {
	claims := func(s *Spec) bool { return s.has(pinning.AnsibleBroker) && s.release().Supports(pinning.BrokerVolume) }
	return claims(s) && (s.source == nil || !claims(&s.source.opened) || s.source.value(brokerVolume).Text() == nfsStorage && s.source.opened.count(NFS) > 0)
}

func (s *Spec) writeCatalog(out *sheet) {
	out.feature(s, pinning.ServiceCatalog, "The service catalog, which the brokers need. Installs often stall waiting for it.")
	out.feature(s, pinning.TemplateBroker, "Offers templates in the catalog.")
	out.feature(s, pinning.AnsibleBroker, "Offers Ansible Playbook Bundles in the catalog.")
	if s.hasSandbox() {
		out.text(sandboxRole, cmp.Or(s.SandboxRole, usualSandbox), "What a running bundle may do in its project. admin also lets it grant roles.")
	}
	if s.needsBrokerVolume() {
		out.add(brokerVolume, inventory.String(nfsStorage), "This release's Ansible broker waits for a persistent volume, which the [nfs] host exports.")
	}
}

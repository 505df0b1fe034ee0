package cluster

import (
	"path/filepath"
	"slices"
	"strings"

	"originate/internal/fault"
	"originate/inventory"
)

const (
	namedCertificates = "openshift_master_named_certificates"
	routerCertificate = "openshift_hosted_router_certificate"
)

func certificatesSection() *Section {
	api := certificateQuestions("api", "API", namedCertificates, "the API and console name", func(s *Spec) *Certificate { return &s.APICertificate })
	api[0].missing = (*Spec).checkNamedCertificate
	api[0].notes = func(s *Spec) []Note { return []Note{{Label: "Must cover", Value: s.publicName()}} }
	router := certificateQuestions("router", "Router", routerCertificate, "every name under the application subdomain", func(s *Spec) *Certificate { return &s.RouterCertificate })
	router[0].notes = func(s *Spec) []Note { return []Note{{Label: "Must cover", Value: "*." + s.subdomain()}} }
	summary := func(s *Spec) string {
		own := slices.DeleteFunc([]string{either(s.APICertificate.File == "", "", "API"), either(s.RouterCertificate.File == "", "", "router")}, func(name string) bool { return name == "" })
		return either(len(own) == 0, "signed by the cluster itself", "your own for the "+strings.Join(own, " and "))
	}
	return &Section{
		ID: "certificates", Title: "Certificates", Questions: slices.Concat(api, router),
		summary: summary, write: (*Spec).writeCertificates, read: (*Spec).readCertificates,
	}
}

func certificateQuestions(flag, title, variable, covers string, of func(*Spec) *Certificate) []*Question {
	variables := []string{variable}
	given := func(s *Spec) bool { return of(s).File != "" }
	return []*Question{
		textOf(Question{
			Flag: flag + "-certificate", Title: title + " certificate", Variables: variables,
			Help: "A PEM file on this machine, valid for " + covers + ". Without one the cluster signs its own, and browsers warn.",
		}, func(s *Spec) *string { return &of(s).File }, localPath),
		required(textOf(Question{
			Flag: flag + "-key", Title: title + " key", when: "with that certificate", Variables: variables, applies: given,
			Help: "The certificate's private key, without a passphrase.",
		}, func(s *Spec) *string { return &of(s).Key }, localPath), "Type the path of the certificate's private key."),
		required(textOf(Question{
			Flag: flag + "-ca", Title: title + " CA file", when: "with that certificate", Variables: variables, applies: given,
			Help: "The chain of the authority that signed the certificate, so that the cluster's own parts trust it.",
		}, func(s *Spec) *string { return &of(s).CA }, localPath), "Type the path of the signer's chain. For a self-signed certificate, that is the certificate itself."),
	}
}

func (s *Spec) checkNamedCertificate() error {
	c, name := s.APICertificate, s.publicName()
	if c.File == "" {
		return nil
	}
	if name == s.internalName() || slices.ContainsFunc(s.Hosts, func(h Host) bool { return h.Name == name && h.Roles.Has(Master) }) {
		return fault.Usage("nodes use %s too, and must get the cluster's own certificate there", name).Hint("Give the API and console another name, such as console.example.com.")
	}
	// The playbooks copy all three into one folder.
	base := filepath.Base
	if c.Key != c.File && base(c.Key) == base(c.File) || c.CA != c.File && base(c.CA) == base(c.File) || c.CA != c.Key && base(c.CA) == base(c.Key) {
		return fault.Usage("two of the certificate's files have the same name").Hint("Rename one: the playbooks copy them into one folder.")
	}
	return nil
}

func (c Certificate) value() inventory.Value {
	return dict(textEntry("certfile", c.File), textEntry("keyfile", c.Key), textEntry("cafile", c.CA))
}

func certificateOf(v inventory.Value) Certificate {
	return Certificate{v.Get("certfile").Text(), v.Get("keyfile").Text(), v.Get("cafile").Text()}
}

func (s *Spec) writeCertificates(out *sheet) {
	if c := s.APICertificate; c.File != "" {
		named := c.value()
		if name := s.publicName(); name != "" {
			named = named.With("names", inventory.Strings(name))
		}
		out.add(namedCertificates, inventory.List(named), "Your own certificate, for the public name only: nodes must still get the cluster's.")
	}
	if c := s.RouterCertificate; c.File != "" {
		out.add(routerCertificate, c.value(), "Your own wildcard certificate for applications.")
	}
}

func (s *Spec) readCertificates(in *source) {
	if named := in.value(namedCertificates).Items(); len(named) > 0 {
		s.APICertificate = certificateOf(named[0])
	}
	s.RouterCertificate = certificateOf(in.value(routerCertificate))
}

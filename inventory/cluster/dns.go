package cluster

import (
	"slices"
	"strings"
)

// Todo lists what must be arranged outside the inventory before the cluster can be used.
func (s *Spec) Todo() []string {
	var todo []string
	for _, note := range s.dnsNotes() {
		if note.Value != "" {
			todo = append(todo, "create the DNS record "+note.Label+" "+note.Value)
		}
	}
	if master, isAPI := s.apiHost(); isAPI && s.count(Master) > 1 && s.count(Balancer) == 0 {
		todo = append(todo, "add a load balancer, or name your own as the API: until then the cluster is lost with "+master.Name)
	}
	if s.lacksImages(s.release()) {
		todo = append(todo, "name an image mirror. "+s.release().ImagesNote)
	}
	return todo
}

// dnsNotes lists the records that the names need.
func (s *Spec) dnsNotes() []Note {
	var notes []Note
	record := func(name string, to Host, known bool) {
		if name == "" || name == "*." || name == to.Name || isAddress(name) || slices.ContainsFunc(notes, func(n Note) bool { return n.Label == name }) {
			return
		}
		note := Note{Label: name, Value: "CNAME " + to.Name, Detail: "create this DNS record"}
		ip, addressed := to.ip()
		switch {
		case strings.HasSuffix(name, wildcardDNS):
			note.Value, note.Detail = "", "needs no record: nip.io answers with the address in the name"
		case !known:
			note.Value, note.Detail = "", "must resolve to your load balancer, which passes TCP on to every master"
		case addressed:
			note.Value = "A " + ip.String()
		}
		notes = append(notes, note)
	}
	api, known := s.apiHost()
	record(s.publicName(), api, known)
	record(s.internalName(), api, known)
	if router, ok := s.first(Infra); ok {
		record("*."+s.subdomain(), router, true)
	}
	if s.count(Infra) > 1 {
		notes = append(notes, Note{Detail: "For applications to outlive one infra host, point the wildcard at all of them, or at a balancer in front of them."})
	}
	return notes
}

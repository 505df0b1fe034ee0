package cluster

import (
	"originate/pinning"
)

func runtimeSection() *Section {
	questions := []*Question{
		featureOf(Question{
			Flag: "crio", Variables: []string{"openshift_use_crio"}, Title: "CRI-O instead of Docker",
			Help: "Run pods with CRI-O. Docker, the better trodden path, is still installed, for builds.",
		}, pinning.CRIO),
		featureOf(Question{
			Flag: "containerized", Variables: []string{"containerized"}, Title: "Containerized install",
			Help: "Run the masters, nodes and etcd from images instead of RPMs, as Atomic Host always does.",
		}, pinning.Containerized),
	}
	summary := func(s *Spec) string {
		return either(s.has(pinning.CRIO), "CRI-O", "Docker") + either(s.has(pinning.Containerized), ", containerized", "")
	}
	write := func(s *Spec, out *sheet) {
		out.feature(s, pinning.CRIO, "Pods run under CRI-O. Docker is still installed, for builds.")
		out.feature(s, pinning.Containerized, "Masters, nodes and etcd run from images instead of RPMs.")
	}
	return &Section{ID: "runtime", Title: "Container runtime", Questions: questions, summary: summary, write: write, read: (*Spec).readFeatures}
}

// Package pinning is the catalogue of OpenShift 3.x releases: which playbooks, Ansible, packages and
// images belong together, and how each release wants its inventory written.
package pinning

import (
	"bytes"
	"fmt"
	"sync"

	"go.yaml.in/yaml/v3"

	"originate/assets"
)

type releasesFile struct {
	Releases []*Release
	Refused  []refusal
	Builds   []build
	Formats  []*Format
	Features []Switch
}

var catalogue = embedded[releasesFile]("releases.yml")

// embedded parses one catalogue file on first use.
func embedded[T any](name string) func() *T {
	return sync.OnceValue(func() *T {
		var parsed T
		data, err := assets.Releases.ReadFile("releases/" + name)
		if err == nil {
			decoder := yaml.NewDecoder(bytes.NewReader(data))
			decoder.KnownFields(true)
			err = decoder.Decode(&parsed)
		}
		if err != nil {
			panic(fmt.Sprintf("embedded catalogue %s: %v", name, err))
		}
		return &parsed
	})
}

// scope limits a row of the catalogue to some installs. Its zero value limits nothing.
type scope struct {
	Releases   Range
	Deployment Deployment
}

func (s scope) covers(r *Release, d Deployment) bool {
	return (s.Deployment == "" || s.Deployment == d) && r.In(s.Releases)
}

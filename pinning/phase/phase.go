// Package phase knows which phases the playbooks of each release pass through.
package phase

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"

	"originate/assets"
	"originate/pinning"
)

// Phase is a row of assets/phases.yaml, which explains the fields.
type Phase struct {
	Key        string
	Checkpoint string
	Title      string
	Typical    float64
	StartsAt   string `yaml:"starts_at"`
	Leaves     []Leaving

	Releases pinning.Range
	Group    []string
	Switch   []string
	Default  bool
}

// Leaving is what a phase must have left on each host of a group.
type Leaving struct {
	Group    string
	Files    []string
	Unless   []string
	Releases pinning.Range
}

// Initialize is the checkpoint with which every playbook begins.
const Initialize = "initialize"

// Cluster is as much of an inventory as decides which phases run.
type Cluster struct {
	Release  *pinning.Release
	HasHosts func(group string) bool
	IsOn     func(variable string, byDefault bool) bool
}

var table = sync.OnceValue(func() (t struct{ Prerequisites, Deploy, Scale []Phase }) {
	if err := yaml.Unmarshal(assets.Phases, &t); err != nil {
		panic(err)
	}
	return t
})

// Prerequisites lists the phases of prerequisites.yml.
func (c Cluster) Prerequisites() []Phase {
	if c.Release.Entry.Prerequisites == "" {
		return nil
	}
	return c.expect(table().Prerequisites)
}

// Deploy lists the phases of the playbook that installs the cluster.
func (c Cluster) Deploy() []Phase { return c.expect(table().Deploy) }

// Scale lists the phases of the playbooks that add hosts.
func (c Cluster) Scale() []Phase {
	phases, deploy := c.Prerequisites(), c.Deploy()
	if phases == nil {
		phases = deploy[:1:1]
	}
	for _, wanted := range c.expect(table().Scale) {
		if i := slices.IndexFunc(deploy, func(p Phase) bool { return p.Key == wanted.Key }); i >= 0 {
			phases = append(phases, deploy[i])
		}
	}
	return phases
}

func (c Cluster) expect(rows []Phase) []Phase {
	var phases []Phase
	for _, p := range rows {
		if c.runs(p) {
			p.Checkpoint = cmp.Or(p.Checkpoint, p.Key)
			p.Leaves = slices.DeleteFunc(slices.Clone(p.Leaves), func(l Leaving) bool { return !c.Release.In(l.Releases) })
			phases = append(phases, p)
		}
	}
	return phases
}

func (c Cluster) runs(p Phase) bool {
	on := p.Default || p.Switch == nil
	for _, variable := range slices.Backward(p.Switch) {
		on = c.IsOn(variable, on)
	}
	return on && c.Release.In(p.Releases) && (p.Group == nil || slices.ContainsFunc(p.Group, c.HasHosts))
}

// TrimCheckpoint turns the name of a set_stats entry into a Phase's Checkpoint.
func TrimCheckpoint(stat string) string {
	return strings.TrimPrefix(strings.TrimPrefix(stat, "installer_phase_"), "install_phase_")
}

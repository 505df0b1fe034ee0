package preflight

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"originate/inventory"
	"originate/inventory/openshift"
	"originate/pinning"
)

// Offer is what to write into the inventory so that small hosts can carry a lab.
type Offer []Setting

// Setting is a variable with the comment that goes above it.
type Setting struct {
	Variable string
	Value    inventory.Value
	Comment  string

	// hosts are those that set the variable on their own line, which outranks the group's.
	hosts []string
}

func (s *survey) offer(verdicts []*verdict) Offer {
	var offer Offer
	for _, t := range []*threshold{&memoryThreshold, &diskThreshold} {
		if !slices.ContainsFunc(verdicts, func(v *verdict) bool { return v.lowers == t }) {
			continue
		}
		offer = append(offer, s.lowered(t))
		if t == &memoryThreshold && !s.scaling {
			offer = append(offer, s.withoutHeavyAddOns()...)
		}
	}
	return offer
}

// lowered suits the smallest host, since the one variable replaces the threshold of every role.
func (s *survey) lowered(t *threshold) Setting {
	least := math.Inf(1)
	var hosts []string
	for _, h := range s.hosts {
		if h.facts == nil || !h.isMember() || h.staysAsItIs() {
			continue
		}
		least = min(least, t.settleFor(t.has(h)))
		if v := h.Var(t.variable); v != nil && v.Host != nil {
			hosts = append(hosts, h.Name)
		}
	}
	comment := fmt.Sprintf("A lab on small hosts: upstream's %s check asks for more %s than they have.", t.check, t.noun)
	return Setting{t.variable, inventory.Int(max(1, int(least))), comment, hosts}
}

func (s *survey) withoutHeavyAddOns() []Setting {
	var settings []Setting
	for _, feature := range []pinning.Feature{
		pinning.Monitoring, pinning.Metrics, pinning.Logging, pinning.ServiceCatalog, pinning.AnsibleBroker, pinning.TemplateBroker,
	} {
		if variable, _ := s.cluster.Release.Switch(feature); variable != "" && s.cluster.Has(feature) {
			settings = append(settings, Setting{Variable: variable, Value: inventory.Bool(false), Comment: "Too heavy for hosts with this little memory."})
		}
	}
	return settings
}

// Apply returns an INI inventory's text with the offer written into it.
func (o Offer) Apply(text []byte) ([]byte, error) {
	document := inventory.NewDocument(text)
	var problems []error
	for _, s := range o {
		problems = append(problems, document.SetGroupVar(openshift.ClusterGroup, s.Variable, s.Value, s.Comment))
		for _, host := range s.hosts {
			document.RemoveHostVar(host, s.Variable)
		}
	}
	return document.Bytes(), errors.Join(problems...)
}

// String lists the settings for people.
func (o Offer) String() string {
	var out strings.Builder
	for _, s := range o {
		fmt.Fprintf(&out, "  %s=%s\n", s.Variable, s.Value.Text())
	}
	return out.String()
}

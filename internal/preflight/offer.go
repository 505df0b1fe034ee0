package preflight

import (
	"fmt"
	"math"
	"os"
	"slices"
	"strings"

	"originate/internal/workspace"
	"originate/inventory"
	"originate/inventory/openshift"
	"originate/pinning"
)

// Offer is what to write into the inventory so that small hosts can carry a lab.
// Only an inventory that is one INI file gets one.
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
	if files := s.cluster.Inventory.Files; len(files) == 0 || files[0].Syntax != inventory.INI || files[0].Name != s.cluster.Inventory.Path {
		return nil
	}
	var offer Offer
	for _, t := range []*threshold{&memoryThreshold, &diskThreshold} {
		if !slices.ContainsFunc(verdicts, func(v *verdict) bool { return v.lowers == t }) {
			continue
		}
		offer = append(offer, s.lowered(t))
		if t == &memoryThreshold && s.options.Purpose == Install {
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

// Apply writes the offer into an INI inventory, and keeps the previous file as NAME.bak.
func (o Offer) Apply(path string) error {
	before, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	document := inventory.NewDocument(before)
	for _, s := range o {
		if err := document.SetGroupVar(openshift.ClusterGroup, s.Variable, s.Value, s.Comment); err != nil {
			return err
		}
		for _, host := range s.hosts {
			document.RemoveHostVar(host, s.Variable)
		}
	}
	return workspace.Replace(path, document.Bytes(), 0o600)
}

// String lists the settings for people.
func (o Offer) String() string {
	var out strings.Builder
	for _, s := range o {
		fmt.Fprintf(&out, "  %s=%s\n", s.Variable, s.Value.Text())
	}
	return out.String()
}

package preflight

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"originate/internal/text"
)

// Plan is what prepare.yml would do, in its order. It is empty until every host can be reached as root.
type Plan []Step

// Step is one thing to do on one host.
type Step struct {
	Host string
	// Does says what, in words that start in lower case, safe to show.
	Does string
	// Mends lists the ids of the findings that call for it.
	Mends []string
	// Destructive steps lose data or reboot the host. Each needs a confirmation of its own.
	Destructive bool

	// action is the step's name in prepare.yml.
	action string
}

var actionOrder = []string{"repositories", "packages", "network-manager", "rename", "names", "kubeconfig", "wipe", "reboot"}

func (h *host) step(action, format string, args ...any) Step {
	return Step{Host: h.Name, Does: text.Line(fmt.Sprintf(format, args...)), action: action}
}

func (s Step) destructive() Step {
	s.Destructive = true
	return s
}

func (s Step) rank() int {
	verb, _, _ := strings.Cut(s.action, ":")
	return slices.Index(actionOrder, verb)
}

func (s *survey) plan(verdicts []*verdict) Plan {
	if slices.ContainsFunc(s.hosts, func(h *host) bool { return h.access.failure != nil || h.facts.uid != "0" }) {
		return nil
	}
	var plan Plan
	index := map[[2]string]int{}
	add := func(step Step, id string) {
		key := [2]string{step.Host, step.action}
		if _, seen := index[key]; !seen {
			index[key], plan = len(plan), append(plan, step)
		}
		if known := &plan[index[key]]; !slices.Contains(known.Mends, id) {
			known.Mends = append(known.Mends, id)
		}
	}
	renamed := map[string]bool{}
	for _, v := range verdicts {
		if v.step == nil {
			continue
		}
		add(*v.step, v.ID)
		// Every host must learn a new name.
		if v.step.action == "rename" && !renamed[v.ID] {
			renamed[v.ID] = true
			for _, h := range s.hosts {
				add(h.namesStep(), v.ID)
			}
		}
	}
	slices.SortStableFunc(plan, func(a, b Step) int { return cmp.Compare(a.rank(), b.rank()) })
	return plan
}

// Harmless is the plan without its destructive steps.
func (p Plan) Harmless() Plan {
	return slices.DeleteFunc(slices.Clone(p), func(s Step) bool { return s.Destructive })
}

// Variables is the JSON for `ansible-playbook -e` that makes prepare.yml run these steps and no others.
func (p Plan) Variables() []byte {
	steps := map[string][]string{}
	for _, s := range p {
		steps[s.Host] = append(steps[s.Host], s.action)
	}
	variables, _ := json.Marshal(struct {
		Steps map[string][]string `json:"originate_steps"`
	}{steps})
	return variables
}

// String lists the steps for people, each once with all the hosts that get it.
func (p Plan) String() string {
	var order []string
	hosts := map[string][]string{}
	for _, s := range p {
		if hosts[s.Does] == nil {
			order = append(order, s.Does)
		}
		hosts[s.Does] = append(hosts[s.Does], text.Line(s.Host))
	}
	var out strings.Builder
	for _, does := range order {
		fmt.Fprintf(&out, "  %s: %s\n", some(hosts[does]), does)
	}
	return out.String()
}

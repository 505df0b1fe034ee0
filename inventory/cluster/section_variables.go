package cluster

import (
	"cmp"
	"slices"
	"strings"

	"originate/internal/fault"
	"originate/internal/text"
	"originate/inventory"
	"originate/inventory/openshift"
	"originate/inventory/secret"
)

func variablesSection() *Section {
	variables := &Question{
		Flag: "set", Title: "Other variables", Kind: List,
		Help: "Any other variable, as NAME=VALUE. Text stays exactly as typed; True, False, lists and dictionaries get their type. " +
			"A secret goes to secrets.yml, and a variable that has a question becomes that question's answer.",
		get: func(s *Spec) string {
			list := make([]string, len(s.Variables))
			for i, v := range s.Variables {
				list[i] = v.line()
			}
			return strings.Join(list, "\n")
		},
		set: (*Spec).setVariables, complete: (*Spec).completeVariable,
		missing: func(s *Spec) error {
			for _, v := range s.Variables {
				if v.Source == "" && !v.secret.IsSet() {
					return fault.Usage("the secret in %s was not kept with the draft", v.Name).Hint("Type its value again, or remove it.")
				}
			}
			return nil
		},
	}
	summary := func(s *Spec) string {
		return either(len(s.Variables) == 0, "none", text.Count(len(s.Variables), "variable"))
	}
	return &Section{ID: "variables", Title: "Other variables", Questions: []*Question{variables}, summary: summary, write: (*Spec).writeVariables}
}

func (s *Spec) variable(name string) *Variable {
	if at := slices.IndexFunc(s.Variables, func(v Variable) bool { return v.Name == name }); at >= 0 {
		return &s.Variables[at]
	}
	return nil
}

func (s *Spec) setVariables(answer string) error {
	next := s.Clone()
	next.Variables = nil
	for _, line := range lines(answer) {
		if at := slices.IndexFunc(s.Variables, func(v Variable) bool { return v.line() == line }); at >= 0 {
			next.putVariable(s.Variables[at])
		} else if err := next.SetVariable(line); err != nil {
			return err
		}
	}
	*s = next
	return nil
}

// SetVariable takes one NAME=VALUE, whose value may span lines.
func (s *Spec) SetVariable(assignment string) error {
	v, err := parseVariable(assignment)
	if err != nil {
		return err
	}
	_, answer, _ := strings.Cut(assignment, "=")
	if list := inventory.ParseValue(v.Source); list.Kind() == inventory.KindList {
		answer = strings.Join(openshift.Words(list), ",")
	}
	for _, q := range Questions() {
		if !q.asks(s, v.Name) || s.variable(v.Name) != nil {
			continue
		}
		// The playbooks know more values than a choice offers, such as other kinds of storage.
		if err := q.Set(s, answer); err == nil || q.Kind != Choice || q.load == nil {
			return err
		}
	}
	s.putVariable(v)
	return nil
}

func (s *Spec) putVariable(v Variable) {
	if old := s.variable(v.Name); old != nil {
		*old = v
	} else {
		s.Variables = append(s.Variables, v)
	}
}

func (s *Spec) completeVariable(typed string) []string {
	name, value, hasValue := strings.Cut(typed, "=")
	var found []string
	for v := range openshift.Variables(s.release()) {
		switch {
		case !hasValue && strings.HasPrefix(v.Name, name):
			found = append(found, v.Name+"=")
		case hasValue && v.Name == name:
			for _, offer := range either(v.Shape == openshift.Switch || v.Shape == openshift.Flag, []string{"True", "False"}, []string{v.Default}) {
				if offer != "" && strings.HasPrefix(offer, value) {
					found = append(found, name+"="+offer)
				}
			}
		}
	}
	return found
}

func (s *Spec) writeVariables(out *sheet) {
	why := "Your own settings. `originate explain NAME` tells what the playbooks do with one."
	for _, v := range s.Variables {
		value := inventory.ParseValue(v.Source)
		if v.Source == "" {
			value = inventory.Template(reference(v.secretName()))
			if v.secret.IsSet() {
				out.secrets = append(out.secrets, setting{name: v.secretName(), value: v.secret})
			}
		}
		if at := slices.IndexFunc(out.settings, func(derived setting) bool { return derived.name == v.Name }); at >= 0 {
			out.settings[at].value, out.settings[at].whole = value, true
			continue
		}
		out.add(v.Name, value, why)
		out.settings[len(out.settings)-1].whole, why = true, ""
	}
}

// readVariables collects what the other answers do not account for. A secret in the clear is left out, and so left alone.
func (s *Spec) readVariables(in *source) {
	derived := s.sheet().settings
	vars := slices.Clone(in.cluster.Inventory.Group(openshift.ClusterGroup).Vars())
	slices.SortStableFunc(vars, func(a, b *inventory.Var) int { return cmp.Compare(a.Line, b.Line) })
	for _, v := range vars {
		own := Variable{Name: v.Name, Source: v.Value.String()}
		switch {
		case v.Scope != inventory.ScopeVars || in.definition(v.Name) != v || s.isAsked(v.Name) || find(derived, v.Name).value.Equal(v.Value):
		case v.Value.Text() == reference(own.secretName()):
			s.Variables = append(s.Variables, Variable{Name: v.Name, secret: in.secrets.value(own.secretName())})
		case !secret.Holds(v.Name, v.Value):
			s.Variables = append(s.Variables, own)
		}
	}
}

// isAsked reports whether a question can show all that a variable says, or merges its answer into it.
func (s *Spec) isAsked(name string) bool {
	if name == consolePort {
		return s.source.value(name).Text() == s.source.value(apiPort).Text()
	}
	return isStructured(name) || slices.ContainsFunc(Questions(), func(q *Question) bool { return q.asks(s, name) })
}

// asks reports whether the question's answer is the variable's value.
func (q *Question) asks(s *Spec, name string) bool {
	main := q.mainVariable(s)
	return q.direct && (main == name || otherNames[main] == name) && q.Applies(s)
}

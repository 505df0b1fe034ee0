package cluster

import (
	"bytes"
	"slices"
	"strings"

	"originate/internal/fault"
	"originate/inventory"
	"originate/inventory/openshift"
)

// editor makes in an opened inventory the changes that the answers call for.
type editor struct {
	*inventory.Document
	in *source
}

func (s *Spec) edit(text []byte, before, after *sheet) ([]byte, error) {
	e := editor{inventory.NewDocument(text), s.source}
	if err := e.editHosts(&s.source.opened, s); err != nil {
		return nil, err
	}
	was := before.settings
	if s.changesDialect() {
		if err := e.in.checkLabelsCanMove(); err != nil {
			return nil, err
		}
		e.removeEverywhere(either(s.source.release.Dialect.NodeGroups, openshift.NodeGroupVariable, openshift.NodeLabelsVariable))
		was = slices.DeleteFunc(slices.Clone(was), func(v setting) bool { return v.name == openshift.NodeGroupsVariable && e.in.tunesNodeGroups() })
	}
	if err := e.editVars(was, after.settings, s.release() != s.source.release); err != nil {
		return nil, err
	}
	if s.changesDialect() && s.source.release.Dialect.NodeGroups && !e.in.tunesNodeGroups() {
		e.removeEverywhere(openshift.NodeGroupsVariable)
	}
	return refreshComments(e.Bytes(), before.settings, after.settings), nil
}

// editVars also spells out what the file left to the playbooks, where the rest of its unit changes, or their defaults do.
func (e editor) editVars(before, after []setting, newDefaults bool) error {
	changedUnits := map[int]bool{}
	for _, now := range after {
		if !find(before, now.name).value.Equal(now.value) {
			changedUnits[now.unit] = true
		}
	}
	for _, was := range before {
		if !find(after, was.name).value.IsSet() {
			if err := e.change(was, setting{name: was.name, whole: was.whole}); err != nil {
				return err
			}
		}
	}
	for _, now := range after {
		was := find(before, now.name)
		if (newDefaults || changedUnits[now.unit]) && e.in.omits(now.name) {
			was = setting{}
		}
		if err := e.change(was, now); err != nil {
			return err
		}
	}
	return nil
}

// change edits one variable where the inventory has it, under the name that it has there.
func (e editor) change(was, now setting) error {
	if was.value.Equal(now.value) {
		return nil
	}
	group, name, value := openshift.ClusterGroup, now.name, now.value
	if v := e.in.definition(name); v != nil {
		if reason := e.in.lock(name); reason != "" && (!now.whole || v.Group == nil || v.Scope != inventory.ScopeVars) {
			if now.value.IsSet() && now.whole {
				return fault.Usage("cannot set %s", name).Hint("%s", reason)
			}
			return nil // check reports it if it no longer fits
		}
		if group, name = v.Group.Name, v.Name; !now.whole {
			value = merge(v.Value.Decoded(), was.value, now.value, itemKeys[now.name])
		}
	}
	if !value.IsSet() {
		e.RemoveGroupVar(group, name, wrapped(was.why))
		return nil
	}
	return e.SetGroupVar(group, name, value, wrapped(now.why))
}

func (e editor) removeEverywhere(name string) {
	inv := e.in.cluster.Inventory
	for _, v := range inv.Definitions(name) {
		if v.Group != nil {
			e.RemoveGroupVar(v.Group.Name, name, "")
		}
	}
	for _, host := range inv.Hosts {
		e.RemoveHostVar(host.Name, name)
	}
}

// refreshComments keeps true those comments that are still as they were written.
func refreshComments(text []byte, before, after []setting) []byte {
	newline := either(bytes.Contains(text, []byte("\r\n")), "\r\n", "\n")
	lead := func(v setting) []byte {
		return []byte(strings.ReplaceAll(comment(v.why), "\n", newline) + v.name + "=")
	}
	for _, now := range after {
		if was := find(before, now.name); was.why != now.why && was.why != "" && now.why != "" {
			text = bytes.Replace(text, lead(was), lead(now), 1)
		}
	}
	return text
}

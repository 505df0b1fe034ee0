package cluster

import (
	"fmt"
	"slices"

	"originate/inventory"
	"originate/inventory/openshift"
	"originate/inventory/secret"
)

// ReleaseChanges says what differs in next, a line each, if that has another release.
func (s *Spec) ReleaseChanges(next *Spec) []string {
	if next.release() == s.release() {
		return nil
	}
	var changes []string
	if was, now := s.release().Ansible, next.release().Ansible; was != now {
		changes = append(changes, fmt.Sprintf("Ansible %s becomes %s", was, now))
	}
	if was := s.release().Dialect.NodeGroups; was != next.release().Dialect.NodeGroups {
		changes = append(changes, fmt.Sprintf("nodes take %s instead of %s", either(was, openshift.NodeLabelsVariable, openshift.NodeGroupVariable), either(was, openshift.NodeGroupVariable, openshift.NodeLabelsVariable)))
	}
	if h, implied := next.impliedNFSHost(); implied {
		if _, already := s.impliedNFSHost(); !already {
			changes = append(changes, h.Name+" serves NFS, for the broker's volume")
		}
	}
	return slices.Concat(changes, s.answersLost(next), settingChanges(s.sheet().settings, next.sheet().settings))
}

func (s *Spec) answersLost(next *Spec) []string {
	var lost []string
	for _, q := range Questions() {
		if q.Kind == YesNo && q.Applies(s) && q.get(s) == "yes" && !q.Applies(next) {
			lost = append(lost, fmt.Sprintf("%s is not offered in %s", q.Title, next.release().Name))
		}
	}
	return lost
}

func settingChanges(before, after []setting) []string {
	var changes []string
	for _, now := range after {
		value := secret.Hide(now.name, now.value).Text()
		short := now.value.Kind() != inventory.KindList && now.value.Kind() != inventory.KindDict
		switch was := find(before, now.name).value; {
		case was.Equal(now.value):
		case !was.IsSet():
			changes = append(changes, now.name+either(short, "="+value, "")+" is added")
		default:
			changes = append(changes, now.name+either(short, " becomes "+value, " changes"))
		}
	}
	for _, was := range before {
		if !find(after, was.name).value.IsSet() {
			changes = append(changes, was.name+" is removed")
		}
	}
	return changes
}

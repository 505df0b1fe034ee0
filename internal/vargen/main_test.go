package main

import (
	"testing"

	"originate/assets"
	"originate/internal/testenv"
)

func TestTableIsCurrent(t *testing.T) {
	table, err := generate(testenv.Playbooks(t))
	if err != nil {
		t.Fatal(err)
	}
	if table != assets.Variables {
		t.Error("assets/variables.tsv is stale; run: go run ./internal/vargen CLONE > assets/variables.tsv")
	}
}

func TestTruthTests(t *testing.T) {
	for task, raw := range map[string]bool{
		`when: openshift_x`:                                    false,
		`when: openshift_x | bool`:                             false,
		`when: not (openshift_x | default(false)) | bool`:      false,
		`when: openshift_x is defined`:                         false,
		`when: openshift_x == 'a'`:                             false,
		`set_fact: {y: "{{ openshift_x | default(false) }}"}`:  false,
		`when: openshift_x | default(false)`:                   true,
		`when: not openshift_x`:                                true,
		`when: other | bool and openshift_x`:                   true,
		`key: "{{ (openshift_x | d(False)) | ternary(1,2) }}"`: true,
		`key: "{% if openshift_x %}on{% endif %}"`:             true,
	} {
		r := &release{usages: map[string]*usage{}}
		r.scan("roles/example/tasks/main.yml", task)
		if u := r.usages["openshift_x"]; u == nil || !u.read || u.truthTested != raw {
			t.Errorf("%s: got %+v, want read with truthTested=%v", task, u, raw)
		}
	}
}

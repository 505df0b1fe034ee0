package inventory

import (
	"slices"
	"testing"
)

func names(hosts []*Host) []string {
	var all []string
	for _, h := range hosts {
		all = append(all, h.Name)
	}
	return all
}

func TestValuesKnowTheirPlace(t *testing.T) {
	inv := Parse("hosts", []byte("[OSEv3:children]\nnodes\nmasters\n[OSEv3:vars]\nv=3.10\n[masters]\nm1:22\n[nodes]\nn[1:2] v=\"{'a': 1}\"\nm1\n"))
	if got := names(inv.Group("OSEv3").Hosts()); !slices.Equal(got, []string{"m1", "n1", "n2"}) {
		t.Errorf("members = %v", got)
	}
	if v := inv.Host("m1").Var("v"); v.Value.Text() != "3.1" || v.Raw != "3.10" || v.Line != 5 || v.SourceLine() != "v=3.10" {
		t.Errorf("m1 has %+v", v)
	}
	if v := inv.Host("n2").Var("v"); v.Value.Get("a").Text() != "1" || v.Scope != ScopeHostLine || len(inv.Definitions("v")) != 2 {
		t.Errorf("n2 has %+v", v)
	}
}

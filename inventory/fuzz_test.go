package inventory

import (
	"encoding/json"
	"testing"
)

func FuzzINI(f *testing.F) {
	for _, text := range append(AwkwardTexts(), edited) {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		inv := exercise(t, "hosts.ini", text)
		d := NewDocument([]byte(text))
		if got := string(d.Bytes()); got != text {
			t.Fatalf("printed as %q", got)
		}
		if len(inv.Hosts) == 0 || len(inv.Hosts) > 1000 {
			return
		}
		h, sound := inv.Hosts[len(inv.Hosts)/2], len(inv.Problems) == 0 && inv.Files[0].Syntax == INI
		err := d.SetHostVar("", h.Name, "added", String("a 'b'"))
		after := Parse("hosts.ini", d.Bytes(), Verbatim())
		if sound && err == nil && inv.Group(h.Name) == nil && (len(after.Hosts) != len(inv.Hosts) || after.Host(h.Name).Value("added").Text() != "a 'b'") {
			t.Fatalf("edited to %q", d.Bytes())
		}
		d.RemoveHost(h.Listings[0].Group.Name, h.Name)
	})
}

func FuzzYAML(f *testing.F) {
	for _, text := range AwkwardYAML() {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) { exercise(t, "hosts.yml", text) })
}

func exercise(t *testing.T, name, text string) *Inventory {
	inv := Parse(name, []byte(text))
	edits := allEdits(inv)
	for _, p := range inv.Problems {
		if p.SourceLine(); p.Cause == "" || p.Fix == "" || p.File == nil {
			t.Fatalf("problem = %+v", p)
		}
	}
	if fixed := inv.Files[0].Apply(edits); len(edits) > 0 && fixed == text {
		t.Fatalf("the fix changes nothing: %+v", inv.Problems)
	}
	for _, v := range inv.Vars {
		if encoded, _ := v.Value.MarshalJSON(); !json.Valid(encoded) {
			t.Fatalf("%s is %s", v.SourceLine(), encoded)
		}
		inv.Files[0].Apply(append(v.Replace(Int(1)), v.Remove()...))
	}
	Parse(name, []byte(text), Verbatim())
	return inv
}

func FuzzLiteral(f *testing.F) {
	for _, seed := range []string{`[{'a': (1, -2.5e3), "b": u'\u00e9' r'\'' }, None] # c`, "0755", "3.10", "a b", "é#"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, v := range []Value{ParseValue(text), String(text)} {
			inVars, err := Format(v, ScopeVars)
			if err != nil || len(text) > MaxLineLength/10 {
				continue
			}
			onHost, _ := Format(v, ScopeHostLine)
			inv := Parse("hosts.ini", []byte("h b="+onHost+"\n[all:vars]\na="+inVars+"\n"), Verbatim())
			if h := inv.Host("h"); !sameText(h.Value("a"), v) || !sameText(h.Value("b"), v) {
				t.Fatalf("%v is written as %s and %s, and read as %v and %v", v, inVars, onHost, h.Value("a"), h.Value("b"))
			}
		}
	})
}

func sameText(a, b Value) bool { return a.String() == b.String() }

package inventory

import (
	"errors"
	"strings"
	"testing"
)

const edited = `# heading
[OSEv3:children]
masters
nodes

[OSEv3:vars]
  port = 8443   # why
old=1
old=2

# The masters.
[masters]
m1:2222 a=1 # first

[nodes]
	n[01:05].x zone="a b"
m1
`

func TestAnEditTouchesOnlyItsOwnLines(t *testing.T) {
	for name, c := range map[string]struct {
		edit     func(*Document) error
		from, to string
	}{
		"same value":   {func(d *Document) error { return d.SetGroupVar("OSEv3", "port", Int(8443), "c") }, "", ""},
		"new value":    {func(d *Document) error { return d.SetGroupVar("OSEv3", "port", String("web"), "c") }, "8443", "'web'"},
		"last counts":  {func(d *Document) error { return d.SetGroupVar("OSEv3", "old", Bool(true), "") }, "old=2", "old=True"},
		"new variable": {func(d *Document) error { return d.SetGroupVar("OSEv3", "v", String("3.10"), "one\r[two]") }, "old=2\n", "old=2\n\n# one\n# [two]\nv='3.10'\n"},
		"new section":  {func(d *Document) error { return d.SetGroupVar("nodes", "v", Int(1), "") }, "\nm1\n", "\nm1\n\n[nodes:vars]\nv=1\n"},
		"remove":       {func(d *Document) error { d.RemoveGroupVar("OSEv3", "old", "c"); return nil }, "old=1\nold=2\n", ""},
		"host value":   {func(d *Document) error { return d.SetHostVar("nodes", "m1", "a", String("1")) }, "a=1", `a="'1'"`},
		"host new":     {func(d *Document) error { return d.SetHostVar("masters", "m1", "b", Strings("x")) }, "a=1", `a=1 b="['x']"`},
		"host remove":  {func(d *Document) error { d.RemoveHostVar("m1", "a"); return nil }, " a=1", ""},
		"in a range": {func(d *Document) error { return d.SetHostVar("nodes", "n02.x", "zone", String("c")) },
			"n[01:05].x", "n01.x zone=\"a b\"\n\tn02.x zone=c\n\tn[03:05].x"},
		"out of a range": {func(d *Document) error { d.RemoveHost("nodes", "n05.x"); return nil }, "05]", "04]"},
		"listed already": {func(d *Document) error { return d.AddHost("nodes", "n[04:06].x") }, "\nm1\n", "\nm1\nn06.x\n"},
		"variables move": {func(d *Document) error { d.RemoveHost("masters", "m1"); return nil },
			"m1:2222 a=1 # first\n\n[nodes]\n\tn[01:05].x zone=\"a b\"\nm1", "\n[nodes]\n\tn[01:05].x zone=\"a b\"\nm1 ansible_port=2222 a=1"},
		"rename": {func(d *Document) error { return d.RenameHost("m1", "boss") }, "m1", "boss"},
	} {
		for _, newline := range []string{"\n", "\r\n"} {
			d := NewDocument([]byte(strings.ReplaceAll(edited, "\n", newline)))
			err := c.edit(d)
			if got := string(d.Bytes()); err != nil || got != strings.ReplaceAll(strings.ReplaceAll(edited, c.from, c.to), "\n", newline) {
				t.Errorf("%s: %v\n%s", name, err, got)
			}
		}
	}
}

func TestUndoingAnEditRestoresTheText(t *testing.T) {
	d := NewDocument([]byte(edited))
	if err := errors.Join(d.SetGroupVar("OSEv3", "v", Int(1), "Why."), d.AddHost("nodes", "lb1")); err != nil {
		t.Fatal(err)
	}
	if inv := Parse("hosts", d.Bytes()); len(inv.Problems) > 0 || inv.Host("lb1").Value("v").Text() != "1" || d.CommentOn("OSEv3", "v") != "Why." {
		t.Errorf("edited to\n%s", d.Bytes())
	}
	d.RemoveGroupVar("OSEv3", "v", "Why.")
	d.RemoveHost("nodes", "lb1")
	if got := string(d.Bytes()); got != edited {
		t.Errorf("restored to\n%s", got)
	}
}

func TestNamesStayNames(t *testing.T) {
	for _, name := range []string{"", "a b", "a\n[x]", "#a", ";a", "a=b", "-oProxyCommand=x", "[a]", "a'", "{{x}}", "a:", "n[2:1]", "é\u2028"} {
		d := NewDocument([]byte(edited))
		if d.AddHost("nodes", name) == nil || d.RenameHost("m1", name) == nil || d.AddGroup(name) == nil || d.AddChild("new", name) == nil ||
			d.SetGroupVar("OSEv3", name, Int(1), "") == nil || d.SetHostVar("nodes", "n02.x", name, Int(1)) == nil {
			t.Errorf("%q was accepted as a name", name)
		}
		if got := string(d.Bytes()); got != edited {
			t.Errorf("refusing %q left\n%s", name, got)
		}
	}
}

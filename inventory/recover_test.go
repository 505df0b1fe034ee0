package inventory

import (
	"fmt"
	"strings"
	"testing"
)

// meaning lists who has which value, to compare two readings.
func meaning(inv *Inventory) string {
	var b strings.Builder
	for _, h := range inv.Hosts {
		b.WriteString(h.Name + " in")
		for _, g := range h.Groups() {
			b.WriteString(" " + g.Name)
		}
		for _, v := range h.Vars() {
			b.WriteString(" " + v.Name + "=" + v.Value.String())
		}
		b.WriteString("\n")
	}
	return b.String()
}

const (
	hostsPart = "[web]\nh1\n"
	varsPart  = hostsPart + "[web:vars]\n"
)

// mistakes have one problem each. The reading must be that of meant, and so must the text after a fix.
var mistakes = []struct {
	id, text, meant  string
	refused, fixable bool
}{
	{ProblemByteOrderMark, "\ufeff" + hostsPart, hostsPart, true, true},
	{ProblemByteOrderMark, "\ufeff# note\n" + hostsPart, "# note\n" + hostsPart, false, true},
	{ProblemEncoding, hostsPart + "  # caf\xe9\n", hostsPart, true, false},
	{ProblemSmartQuotes, varsPart + "a=“3.10”\n", varsPart + "a=\"3.10\"\n", false, true},
	{ProblemSmartQuotes, varsPart + "a=[{‘k’: ‘v’}]\n", varsPart + "a=[{'k': 'v'}]\n", false, true},
	{ProblemSmartQuotes, varsPart + "a={'k': 'v’}\nb=1\n", varsPart + "a={'k': 'v'}\nb=1\n", false, true},
	{ProblemSmartQuotes, "h1 a=”{‘k’: ‘v’}”\n", "h1 a=\"{'k': 'v'}\"\n", true, true},
	{ProblemSmartQuotes, "h1 a=\"{‘k’: ‘v’}\"\n", "h1 a=\"{'k': 'v'}\"\n", false, true},
	{ProblemSmartQuotes, "h1 a=‘x’\n", "h1 a='x'\n", false, true},
	{ProblemSmartQuotes, "h1 a='x’\n", "h1 a='x'\n", true, true},
	{ProblemInvisible, "h1\u00a0a=1\n", "h1 a=1\n", false, true},
	{ProblemInvisible, "h1 a=x\u00a0b=2\n", "h1 a=x b=2\n", false, true},
	{ProblemInvisible, varsPart + "a={'k':\u00a0'v'}\n", varsPart + "a={'k': 'v'}\n", false, true},
	{ProblemInvisible, varsPart + "a\u200b=1\n", varsPart + "a=1\n", false, true},
	{ProblemInvisible, varsPart + "\u200b\n", varsPart + "\n", true, true},
	{ProblemFence, "```ini\n" + hostsPart, "\n" + hostsPart, false, true},
	{ProblemSectionHeader, hostsPart + "[web: vars]\na=1\n", varsPart + "a=1\n", true, true},
	{ProblemSectionHeader, hostsPart + "[web:var]\na=1\n", varsPart + "a=1\n", true, true},
	{ProblemSectionHeader, hostsPart + "[web:vars\na=1\n", varsPart + "a=1\n", true, true},
	{ProblemSectionHeader, hostsPart + "web:vars]\na=1\n", varsPart + "a=1\n", false, true},
	{ProblemSectionHeader, "[web] ; note\nh1\n", "[web] # note\nh1\n", true, true},
	{ProblemSectionHeader, "[p:children]\nweb\n[web\nh1\n", "[p:children]\nweb\n" + hostsPart, true, true},
	{ProblemContinuedLine, varsPart + "a=[{'k': 1,\r\n  # why\r\n  'u': 'x=y'},\r\n [2]]\r\nb=1\n", varsPart + "# why\na=[{'k': 1, 'u': 'x=y'}, [2]]\nb=1\n", true, true},
	{ProblemContinuedLine, varsPart + "a={'k': 1, \\\n 'u': 'x=y'}\n", varsPart + "a={'k': 1, 'u': 'x=y'}\n", false, true},
	{ProblemContinuedLine, varsPart + "a=\n[{'k': 1}]\n", varsPart + "a= [{'k': 1}]\n", true, true},
	{ProblemContinuedLine, "h1 a=1 \\\n b=2\nh2\n", "h1 a=1 b=2\nh2\n", true, true},
	{ProblemContinuedLine, "h1 a=1\n  b=2\n  c=3\nh2\n", "h1 a=1 b=2 c=3\nh2\n", false, true},
	{ProblemContinuedLine, "h1 a=\"{'k': 1,\n'u': 2}\"\n", "h1 a=\"{'k': 1, 'u': 2}\"\n", true, true},
	{ProblemYAMLStyle, varsPart + "a_b: true\n", varsPart + "a_b=true\n", true, true},
	{ProblemYAMLStyle, varsPart + "a_b: region=infra\n", varsPart + "a_b=region=infra\n", false, true},
	{ProblemVariableLine, varsPart + "Note: some words\nh2.example.com\nh3 a=1\n", varsPart, true, false},
	{ProblemHostLine, "h1 a={'k': 'v'} b=1\n", "h1 a=\"{'k': 'v'}\" b=1\n", true, true},
	{ProblemHostLine, "h1 a={'k':'v'}\n", "h1 a=\"{'k':'v'}\"\n", false, true},
	{ProblemHostLine, "h1 a='{'k': 'v'}'\n", "h1 a=\"{'k': 'v'}\"\n", false, true},
	{ProblemHostLine, "h1 a={{ b }}/c\n", "h1 a=\"{{ b }}/c\"\n", true, true},
	{ProblemHostLine, "h1 a = 1 b= c=2\n", "h1 a=1 b= c=2\n", true, true},
	{ProblemHostLine, "h1 ; note\n", "h1 # note\n", true, true},
	{ProblemHostLine, "h1 h2\n", "h1\n", true, false},
	{ProblemHostLine, "h1 ansible_ssh_pass=ab#cd\n", "h1 ansible_ssh_pass=ab\n", false, false},
	{ProblemOpenQuote, "h1 a=\"x\nh2\n", "h1 a='\"\\\"x\"'\nh2\n", true, false},
	{ProblemHostPattern, hostsPart + "n[1-3].x\n", hostsPart, true, false},
	{ProblemHostPattern, hostsPart + "n[3:1].x\n", hostsPart, false, false},
	{ProblemVariableAsHost, "[p:children]\nweb\n[p]\na=1\nb=2\n" + hostsPart, "[p:children]\nweb\n[p:vars]\na=1\nb=2\n" + hostsPart, false, true},
	{ProblemVariableAsHost, hostsPart + "a=1\nb = 2\n", varsPart + "a=1\nb=2\n", true, false},
	{ProblemVariableAsHost, "[p:children]\nweb\na=1\nb=2\n" + hostsPart, "[p:children]\nweb\n[p:vars]\na=1\nb=2\n" + hostsPart, true, false},
	{ProblemChildLine, "[p:children]\nweb\nh1 a=1\n" + hostsPart, "[p:children]\nweb\n" + hostsPart, true, false},
	{ProblemUndefinedGroup, "[p:children]\nweb\nlb\n" + hostsPart, "[p:children]\nweb\n" + hostsPart, true, false},
	{ProblemUndefinedGroup, "[p:vars]\na=1\n" + hostsPart, "[p:children]\nweb\n[p:vars]\na=1\n" + hostsPart, true, false},
	{ProblemUndefinedGroup, "[Web:vars]\na=1\n" + hostsPart, "[Web:children]\nweb\n[Web:vars]\na=1\n" + hostsPart, true, false},
	{ProblemGroupLoop, "[p:children]\nweb\n[web:children]\np\n" + hostsPart, "[p:children]\nweb\n" + hostsPart, true, false},
	{ProblemVersions, varsPart + "ports=30000-32767\n", varsPart + "ports='30000-32767'\n", false, true},
	{ProblemVersions, varsPart + "mode=0755\n", varsPart + "mode=493\n", false, false},
	{ProblemVersions, varsPart + "a={'k': 1}\na={'u': 2}\n", varsPart + "a={'u': 2}\n", false, false},
	{ProblemValue, varsPart + "a={[1]: 2}\n", varsPart + "a='{[1]: 2}'\n", true, false},
}

func allEdits(inv *Inventory) []Edit {
	var edits []Edit
	for _, p := range inv.Problems {
		edits = append(edits, p.Edits...)
	}
	return edits
}

func TestOneMistakeGivesOneProblem(t *testing.T) {
	for _, c := range mistakes {
		inv := Parse("hosts.ini", []byte(c.text))
		if len(inv.Problems) != 1 || inv.Problems[0].ID != c.id || inv.Refused() != c.refused {
			t.Errorf("%q: problems = %+v", c.text, inv.Problems)
			continue
		}
		if got, want := meaning(inv), meaning(Parse("hosts.ini", []byte(c.meant))); got != want {
			t.Errorf("%q is read as\n%swant\n%s", c.text, got, want)
		}
		want := c.text
		if c.fixable {
			want = c.meant
		}
		fixed := inv.Files[0].Apply(allEdits(inv))
		if strings.ReplaceAll(fixed, "\r", "") != want {
			t.Errorf("%q is fixed to %q", c.text, fixed)
		}
	}
}

// soundTexts look like mistakes and are none.
var soundTexts = []string{
	"# caf\xe9 “x”\n" + hostsPart,
	"\u00a0[web]\u00a0\r\n\th1\ta=1\u00a0\r\n[web:vars]\rb\u00a0=\u00a02\r",
	varsPart + "a=Bob’s cluster\nb=\"He said “hi”\"\nc={'k': 'Bob’s'}\nd='10\u00a0km'\ne=\"“x”\"\n",
	varsPart + "a=[{'k': 1}\nb=it's\nc=\nd=x,\ne=C:\\\nf=abc==\n[db]\n",
	"h1 a=\"[x]\" b='{\"k\": true}' c=[1,2] d={{x}} e= f=\"{{ a }} {{ b }}\" g=\"{a: b}\" # Bob’s\n  h2\n[::1]:22\nfe80::\n",
}

func TestSoundTextHasNoProblem(t *testing.T) {
	for _, text := range soundTexts {
		if inv := Parse("hosts.ini", []byte(text)); len(inv.Problems) > 0 {
			t.Errorf("%q: %+v", text, inv.Problems)
		}
	}
}

func TestEveryMistakeIsFoundInOnePass(t *testing.T) {
	inv := Parse("hosts", []byte("[p:children]\nlb\n[p: vars]\na_b: 1\nc=“x”\n[web]\nh1 a='\n"))
	var lines []int
	for _, p := range inv.Problems {
		lines = append(lines, p.Line)
	}
	if got := fmt.Sprint(lines); got != "[2 3 4 5 7]" {
		t.Errorf("problems on lines %s", got)
	}
}

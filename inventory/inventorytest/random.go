package inventorytest

import (
	"fmt"
	"math/rand/v2"
	"os"
	"strconv"
	"strings"
)

// Random makes inventories from the awkward corners of Ansible's formats.
type Random struct{ *rand.Rand }

// NewRandom gives the same inventories on every run, unless ORIGINATE_TEST_SEED asks for others.
func NewRandom() Random {
	seed, _ := strconv.ParseUint(os.Getenv("ORIGINATE_TEST_SEED"), 10, 64)
	return Random{rand.New(rand.NewPCG(seed, 1))}
}

// Pick returns one of the choices, which are separated by |.
func (r Random) Pick(choices string) string {
	all := strings.Split(choices, "|")
	return all[r.IntN(len(all))]
}

func (r Random) repeat(most int, separator string, part func() string) string {
	parts := make([]string, r.IntN(most+1))
	for i := range parts {
		parts[i] = part()
	}
	return strings.Join(parts, separator)
}

// Text is what a user might type as a value.
func (r Random) Text() string {
	return r.repeat(5, "", func() string {
		return r.Pick(`a|pass|0|1|7|10|3.10|e|_|x|L|j|-|+|.|,| |'|"|\|#|$|%|;|=|:|[|]|{|}|(|)|{{|{%|True|None|true|u|n|é|日|😀|’|“|~|*|!|&` + "|\n|\t|\r|\u00a0|\u2028|\u200b")
	})
}

// Literal is a Python literal, or something close to one.
func (r Random) Literal(depth int) string {
	item := func() string { return r.Literal(depth + 1) }
	switch kind := r.IntN(12 + 6*depth); kind {
	case 0, 1:
		return "[" + r.repeat(3, r.Pick(", |,| , "), item) + r.Pick("]|]|]|,]|")
	case 2, 3:
		return "{" + r.repeat(3, ", ", func() string { return r.Pick(`'a'|"b"|'c'|u'é'|'a'|k`) + r.Pick(": |:") + item() }) + "}"
	case 4:
		return r.Pick("(|(|") + item() + r.Pick(",)|)|, 1)|,2")
	case 5:
		return r.repeat(4, "", func() string { return r.Pick(`0|1|8|.|e|-|x|b|o|L|_|f| |#|'|"|\|,|=`) })
	}
	return r.Pick(`1|-1|- 2|+3|--4|-(5)|0|00|3.10|-3.10|3.10.0|.5|1.|1e3|1E-7|1e22|0x1F|0o17|0b11|017|08|08.5|10L|1_0|12345678901234567890123|` +
		`True|False|None|true|null|yes|word|two words|a=b|a#b|1 # c|'q' # c|''|'a'|"b"|'a' "b"|'''t'''|r'\n'|u'\u00e9'|'\u00e9'|'\x41\101\q\n'|'\x4'|b'x'|` +
		`'it\'s'|"it's"|'#'|é|'é'|{{ x }}|'{{ x }}'|()|[]|{}|{1, 2}|10.0.0.0/8|/a/b|$apr1$x`)
}

const (
	groupNames = "OSEv3|masters|nodes|etcd|lb|A|z_9"
	varNames   = "a|b|c|d"
)

func (r Random) host() string {
	return r.Pick("h1|h2|h3|h1|h2|h[1:3]|h[2:4]:2200|h4:22|n[08:11].x|n[a:c]-[:1]|s[1:9:4]|192.0.2.[1:2]:22|[2001:db8::1]:22|2001:db8::2|bad_:22")
}

// INI returns an inventory named hosts with group_vars and host_vars. Ansible accepts most of them.
func (r Random) INI() Files {
	groups := strings.Split(groupNames, "|")
	r.Shuffle(len(groups), func(i, j int) { groups[i], groups[j] = groups[j], groups[i] })
	sections := []string{"[all:vars]\n" + r.varLines(), r.Pick("[all]|[ungrouped]") + "\n" + r.hostLines()}
	for i, g := range groups {
		sections = append(sections, "["+g+"]"+r.Pick("||| # c")+"\n"+r.hostLines(), "["+g+":vars]\n"+r.varLines())
		if below := groups[i+1:]; len(below) > 0 {
			sections = append(sections, "["+g+":children]\n"+r.repeat(2, "", func() string { return r.Pick(strings.Join(below, "|")) + r.Pick("|| # c") + "\n" }))
		}
	}
	r.Shuffle(len(sections), func(i, j int) { sections[i], sections[j] = sections[j], sections[i] })
	files := r.varsFiles()
	files["hosts"] = strings.ReplaceAll(r.hostLines()+strings.Join(sections, r.Pick("|\n|# c\n| ; c\n")), "\n", r.Pick("\n|\n|\r\n"))
	return files
}

func (r Random) varLines() string {
	return r.repeat(4, "", func() string {
		if r.IntN(8) == 0 {
			return "ansible_group_priority=" + r.Pick("0|5|'7'") + "\n"
		}
		return r.Pick(varNames) + r.Pick("=|=| = ") + r.Literal(0) + "\n"
	})
}

func (r Random) hostLines() string {
	return r.repeat(3, "", func() string {
		return r.Pick("|| |\t") + r.host() + r.repeat(2, "", func() string {
			value := r.Literal(0)
			if strings.ContainsAny(value, `'"\ `) || r.IntN(3) == 0 {
				value = `"` + strings.NewReplacer(`"`, `\"`, `\`, `\\`).Replace(value) + `"`
			}
			return r.Pick(" |  |\t") + r.Pick(varNames) + "=" + value
		}) + r.Pick("||| # it's") + "\n"
	})
}

func (r Random) varsFiles() Files {
	files := Files{}
	for range r.IntN(3) * 2 {
		owner := r.Pick("group_vars/all|host_vars/h1|host_vars/h2|group_vars/" + r.Pick(groupNames))
		files[owner+r.Pick(".yml|.yaml|/a|/b.yml|/c.txt|/d/e.yml")] = r.yamlVars("")
	}
	return files
}

func (r Random) yamlVars(indent string) string {
	return r.repeat(4, "", func() string {
		return indent + r.Pick(varNames) + ": " + r.Pick(`1|-1|3.10|"3.10"|3.10.0|1e3|1.0e+3|017|08|0x1F|0o17|1_000|1:30|1:30.5|yes|No|on|y|~||null|'it''s'|"a\tb"|`+
			`two words|é|[1, no, x]|{k: v, n: 010}|"{{ x }}"|!!str 5|"[1]"|'True'|{<<: {m: 1, k: 2}, k: 3}`+"|>\n"+indent+"  folded\n"+indent+"  text") + "\n"
	})
}

// YAML returns an inventory named hosts.yml with group_vars and host_vars.
func (r Random) YAML() Files {
	files := r.varsFiles()
	files["hosts.yml"] = r.yamlGroup("all", strings.Split(groupNames, "|"), "") + r.yamlGroup("other", nil, "")
	return files
}

func (r Random) yamlGroup(name string, below []string, indent string) string {
	section := func(key, body string) string {
		if body == "" {
			return indent + "  " + key + ": {}\n"
		}
		return indent + "  " + key + ":\n" + body
	}
	hosts := r.repeat(3, "", func() string { return fmt.Sprintf("%s    %q:\n%s", indent, r.host(), r.yamlVars(indent+"      ")) })
	var children strings.Builder
	for i, child := range below {
		if r.IntN(3) == 0 {
			children.WriteString(r.yamlGroup(child, below[i+1:], indent+"    "))
		}
	}
	return indent + name + ":\n" + section("vars", r.yamlVars(indent+"    ")) + section("hosts", hosts) + section("children", children.String())
}

package inventory_test

import (
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"originate/inventory"
	"originate/inventory/inventorytest"
	"originate/pinning/toolchain/toolchaintest"
)

// The play runs no module, so it touches no host. Each value goes through "{{ name }}" and set_fact, as in a role.
const echoPlay = `
- hosts: all
  gather_facts: false
  tasks:
    - set_fact:
        seen:
%s
    - debug:
        msg: "<<{{ seen | to_json | b64encode }}>>"
`

func TestWrittenTextReachesThePlaybooksUnchanged(t *testing.T) {
	texts := strings.Split(`|3.10|007|1e3|2018-10-10|30000-32767|1_000|1,2|None|true|...|1j|a # b|'a'|"a"| a |a\|C:\new|{SHA}a=|[a|$2y$10$a/b.c|u'a'|%s|é#'`, "|")
	for r := inventorytest.NewRandom(); len(texts) < 150; {
		texts = append(texts, r.Text())
	}
	doc := inventory.NewDocument([]byte("[web]\nh\n"))
	want, entries := map[string]string{}, ""
	for i, text := range texts {
		inVars, onHost := fmt.Sprintf("v%d", i), fmt.Sprintf("h%d", i)
		value := inventory.String(text)
		if err := errors.Join(doc.SetGroupVar("web", inVars, value, text), doc.SetHostVar("web", "h", onHost, value),
			doc.SetHostVar("web", "h", "n"+onHost, inventory.Dict(inventory.Entry{Key: "k", Value: value}))); err != nil {
			if !strings.ContainsAny(text, "{[") && text != "True" {
				t.Errorf("%q was refused: %v", text, err)
			}
			continue
		}
		for _, name := range []string{inVars, onHost, "n" + onHost + ".k"} {
			want[name] = text
			entries += fmt.Sprintf("          %s: \"{{ %[1]s }}\"\n", name)
		}
	}
	if inv := inventory.Parse("hosts", doc.Bytes()); len(inv.Problems) > 0 {
		t.Errorf("what was written has problems: %+v\n%s", inv.Problems[0], inv.Problems[0].SourceLine())
	}
	dir := inventorytest.Files{"hosts": string(doc.Bytes()), "play.yml": fmt.Sprintf(echoPlay, entries)}.Write(t, "")
	for _, version := range []string{"2.3.2.0", inventorytest.Reference, inventorytest.Newest} {
		t.Run(version, func(t *testing.T) {
			got := echo(t, version, dir)
			for name, text := range want {
				if got[name] != text {
					t.Errorf("%s: %q arrived as %#v", name, text, got[name])
				}
			}
		})
	}
}

func TestMembersAreInAnsiblesOrder(t *testing.T) {
	r := inventorytest.NewRandom()
	for range 4 {
		files := r.INI()
		files["play.yml"] = strings.Replace(fmt.Sprintf(echoPlay, `          groups: "{{ groups }}"`), "hosts: all", "hosts: all[0]", 1)
		path := files.Write(t, "hosts")
		inv, _ := listing(t, path)
		if inv.Refused() {
			continue
		}
		for name, want := range echo(t, inventorytest.Newest, filepath.Dir(path))["groups"].(map[string]any) {
			// Below the children, Ansible's own order changes from run to run.
			if slices.ContainsFunc(inv.Group(name).Children, func(child *inventory.Group) bool { return len(child.Children) > 0 }) {
				continue
			}
			got := []any{}
			for _, h := range inv.Group(name).Hosts() {
				got = append(got, h.Name)
			}
			if !reflect.DeepEqual(got, want) {
				t.Errorf("%s has %v, but in Ansible %v\n%s", name, got, want, files["hosts"])
			}
		}
	}
}

func echo(t *testing.T, version, dir string) (seen map[string]any) {
	t.Helper()
	env := toolchaintest.Ansible(t, version)
	cmd := exec.Command(env.AnsiblePlaybook, "-i", "hosts", "play.yml")
	cmd.Dir, cmd.Env = dir, append(env.Environ(), "HOME="+dir, "LC_ALL=C.UTF-8")
	out, err := cmd.CombinedOutput()
	_, encoded, _ := strings.Cut(string(out), "<<")
	encoded, _, _ = strings.Cut(encoded, ">>")
	decoded, _ := base64.StdEncoding.DecodeString(encoded)
	if err != nil || json.Unmarshal(decoded, &seen) != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	return seen
}

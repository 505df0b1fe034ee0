package cluster

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"originate/inventory"
	"originate/inventory/openshift"
)

const heading = `An inventory for the openshift-ansible playbooks. It is plain Ansible, and the only record of your answers. ` +
	`Edit it by hand or open it with originate; "originate check" finds mistakes.`

// wrapped breaks a comment into lines.
func wrapped(why string) string {
	const width = 72
	// Unlike spaces, hyphens are no place to break: they stand in names.
	return strings.ReplaceAll(ansi.Wordwrap(strings.ReplaceAll(why, "-", "\u2011"), width, ""), "\u2011", "-")
}

func comment(why string) string {
	if why == "" {
		return ""
	}
	return "# " + strings.ReplaceAll(wrapped(why), "\n", "\n# ") + "\n"
}

// compose writes a new inventory.
func (s *Spec) compose(vars *sheet) ([]byte, error) {
	with := Spec{Hosts: s.hosts()}
	used := slices.DeleteFunc(slices.Clone(groups), func(g group) bool { return with.count(g.roles) == 0 && !g.roles.Has(allInOne) })

	var b bytes.Buffer
	fmt.Fprintf(&b, "%s\n%s[%s:children]\n", comment(heading), comment("The groups that make up the cluster. Their hosts end the file."), openshift.ClusterGroup)
	for _, g := range used {
		b.WriteString(g.name + "\n")
	}
	fmt.Fprintf(&b, "\n[%s:vars]\n", openshift.ClusterGroup)
	for i, v := range vars.settings {
		text, err := inventory.Format(v.value, inventory.ScopeVars)
		if err != nil {
			return nil, fmt.Errorf("cannot write %s: %w", v.name, err)
		}
		b.WriteString(either(i > 0 && v.why != "", "\n", "") + comment(v.why) + v.name + "=" + text + "\n")
	}
	lines := hostLines{s.hostWriter(), map[Role]string{}}
	for _, g := range used {
		fmt.Fprintf(&b, "\n%s[%s]\n", comment(g.why), g.name)
		for _, h := range with.Hosts {
			if err := lines.write(&b, g, h); err != nil {
				return nil, err
			}
		}
	}
	return b.Bytes(), nil
}

type hostLines struct {
	hostWriter
	spelt map[Role]string
}

func (l hostLines) write(b *bytes.Buffer, g group, h Host) error {
	if !h.Roles.Has(g.roles) {
		return nil
	}
	b.WriteString(h.Name)
	if g.name == h.home() {
		own, err := spell(l.ownSettings(h))
		if _, known := l.spelt[h.Roles]; !known && err == nil {
			l.spelt[h.Roles], err = spell(l.roleSettings(h))
		}
		if err != nil {
			return fmt.Errorf("cannot write the line of %s: %w", h.Name, err)
		}
		b.WriteString(own)
		b.WriteString(l.spelt[h.Roles])
	}
	return b.WriteByte('\n')
}

func spell(settings []setting) (string, error) {
	var b strings.Builder
	for _, v := range settings {
		text, err := inventory.Format(v.value, inventory.ScopeHostLine)
		if err != nil {
			return "", err
		}
		b.WriteString(" " + v.name + "=" + text)
	}
	return b.String(), nil
}

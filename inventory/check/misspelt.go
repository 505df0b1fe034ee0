package check

import (
	"iter"
	"slices"
	"strings"
	"sync"
	"unicode"

	"originate/internal/text"
	"originate/inventory"
	"originate/inventory/openshift"
	"originate/inventory/secret"
)

// Each unknown name is compared with thousands, so a file with more than any person writes is cut short.
const maxUnknownNames = 1000

const ansibleNames = `ansible_host ansible_port ansible_user ansible_password ansible_connection ansible_private_key_file
	ansible_ssh_host ansible_ssh_port ansible_ssh_user ansible_ssh_pass ansible_ssh_password ansible_ssh_private_key_file
	ansible_ssh_args ansible_ssh_common_args ansible_ssh_extra_args ansible_scp_extra_args ansible_sftp_extra_args
	ansible_ssh_pipelining ansible_pipelining ansible_ssh_executable ansible_ssh_timeout ansible_timeout ansible_ssh_retries
	ansible_become ansible_become_method ansible_become_user ansible_become_pass ansible_become_password ansible_become_exe
	ansible_become_flags ansible_sudo ansible_sudo_user ansible_sudo_pass ansible_sudo_password ansible_sudo_exe ansible_sudo_flags
	ansible_su ansible_su_user ansible_su_pass ansible_su_password ansible_su_exe ansible_su_flags ansible_shell_type
	ansible_shell_executable ansible_python_interpreter ansible_group_priority ansible_host_key_checking
	ansible_ssh_host_key_checking ansible_remote_tmp ansible_docker_extra_args ansible_hostname ansible_config`

// Outside the playbooks' own prefixes only these are offered, since users' names are often near the roles' inner ones.
const unprefixedNames = `deployment_type deployment_subtype debug_level glusterfs_devices glusterfs_hostname docker_version
	docker_upgrade dynamic_volumes_check logrotate_scripts`

// No install runs these, and their names are those that users' own provisioning has too.
var provisioningRoles = []string{"roles/openshift_aws", "roles/openshift_gcp", "roles/openshift_openstack", "roles/openshift_ovirt"}

var otherNames = sync.OnceValue(func() []string { return strings.Fields(ansibleNames + " " + unprefixedNames) })

func isOtherName(name string) bool { return slices.Contains(otherNames(), name) }

func misspeltVariables(p *pass) {
	candidates := sync.OnceValue(func() []string {
		names := slices.Clone(otherNames())
		for known := range openshift.Variables(p.Release) {
			if isOwnName(known.Name) && !slices.Contains(provisioningRoles, known.Place) {
				names = append(names, known.Name)
			}
		}
		return names
	})
	examined := 0
	for _, name := range p.names {
		if _, known := openshift.LookupVariable(name); known || isOtherName(name) {
			continue
		}
		if examined++; examined > maxUnknownNames {
			return
		}
		meant, certain := renamed(name, candidates()), false
		if meant == nil {
			meant, certain = intendedNames(name, slices.Values(candidates()))
		}
		if len(meant) == 0 || p.isReferenced(name) {
			continue
		}
		for _, v := range p.inForce[name] {
			p.reportMisspelt(v, meant, certain)
		}
	}
}

func (p *pass) reportMisspelt(v *inventory.Var, meant []string, certain bool) {
	d := p.spoil(v, "nothing reads %s; did you mean %s?", v.Name, text.List(meant, "or"))
	d.fix("Rename it to %s. If it is your own variable, silence this with a comment line: # %s%s", text.List(meant, "or"), silencer, d.ID)
	p.attempted(meant[0], d)
	d.secrets = hiddenParts(v.Value.Decoded(), secret.Hide(meant[0], v.Value.Decoded()))
	alreadySet := v.Group.Var(meant[0]) != nil || v.Host != nil && v.Host.Var(meant[0]) != nil
	if certain && !alreadySet {
		d.mendBy(func() []inventory.Edit { return v.Rename(meant[0]) })
	}
}

// hiddenParts lists the texts in value for which hidden has a mask.
func hiddenParts(value, hidden inventory.Value) (parts []string) {
	switch {
	case value.Equal(hidden):
	case hidden.Kind() == inventory.KindDict:
		for key, item := range value.Entries() {
			parts = append(parts, hiddenParts(item, hidden.Get(key))...)
		}
	case hidden.Kind() == inventory.KindList:
		for i, item := range hidden.Items() {
			parts = append(parts, hiddenParts(value.Items()[i], item)...)
		}
	default:
		parts = []string{value.Text()}
	}
	return parts
}

// What people write from memory, where no slip of letters leads to the right name.
var misremembered = map[string]string{
	"openshift_node_group":              openshift.NodeGroupVariable,
	"openshift_service_catalog_install": "openshift_enable_service_catalog",
	"openshift_install_service_catalog": "openshift_enable_service_catalog",
	"openshift_use_firewalld":           "os_firewall_use_firewalld",
}

// renamed finds the name that is misremembered, or has another of the playbooks' prefixes.
func renamed(name string, candidates []string) []string {
	guesses := []string{misremembered[name]}
	if prefix, rest, _ := strings.Cut(name, "_"); slices.Contains([]string{"openshift", "osm"}, prefix) && strings.Contains(rest, "_") {
		guesses = append(guesses, "openshift_"+rest, "osm_"+rest, "os_"+rest)
		if isOwnName(rest) {
			guesses = append(guesses, rest)
		}
	}
	for _, guess := range guesses {
		if slices.Contains(candidates, guess) {
			return []string{guess}
		}
	}
	return nil
}

// intendedNames finds the names that a slip of a few letters, or of one word, turns into name.
func intendedNames(name string, candidates iter.Seq[string]) (meant []string, certain bool) {
	name = strings.ReplaceAll(name, "-", "_")
	meant, slips := text.Nearest(name, candidates, min(len(name)/8, 2))
	// A digit on the end makes a name of one's own, as in openshift_ip2.
	if slices.Contains(meant, strings.TrimRight(name, "_0123456789")) && slips > 0 {
		return nil, false
	}
	if slips == 2 {
		meant = slices.DeleteFunc(meant, func(candidate string) bool { return differsInShortWord(name, candidate) })
	}
	if len(meant) > 0 {
		return meant[:min(len(meant), maxExamples)], len(meant) == 1 && (slips < 2 || len(name) > 24)
	}
	if words := strings.Split(name, "_"); isOwnName(name) && (len(words) > 2 || words[0] != "openshift") {
		for candidate := range candidates {
			if len(meant) < maxExamples && lacksOneWord(words, candidate) {
				meant = append(meant, candidate)
			}
		}
	}
	return meant, false
}

// differsInShortWord tells another word from a slip: openshift_master_ip is not openshift_master_ha.
func differsInShortWord(name, candidate string) bool {
	theirs := strings.Split(candidate, "_")
	ours := slices.DeleteFunc(strings.Split(strings.ToLower(name), "_"), func(word string) bool { return slices.Contains(theirs, word) })
	return len(ours) == 1 && len(ours[0]) < 5
}

// lacksOneWord reports whether the words are the candidate's, in any order, but for at most one in the middle.
func lacksOneWord(words []string, candidate string) bool {
	if extra := strings.Count(candidate, "_") + 1 - len(words); extra < 0 || extra > 1 || !strings.HasPrefix(candidate, words[0]) {
		return false
	}
	if slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(candidate, word) }) {
		return false
	}
	rest := strings.Split(candidate, "_")
	last := rest[len(rest)-1]
	for _, word := range words {
		i := slices.Index(rest, word)
		if i < 0 {
			return false
		}
		rest = slices.Delete(rest, i, i+1)
	}
	return slices.Contains(words, last)
}

// isReferenced reports whether a Jinja expression in the inventory uses the name.
func (p *pass) isReferenced(name string) bool {
	if p.references == nil {
		p.references = map[string]bool{}
		isSeparator := func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }
		for _, v := range p.Inventory.Vars {
			if v.Value.Known() {
				continue
			}
			for word := range strings.FieldsFuncSeq(v.Value.Text(), isSeparator) {
				p.references[word] = true
			}
		}
	}
	return p.references[name]
}

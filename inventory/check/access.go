package check

import (
	"cmp"
	"os"
	"sync"

	"originate/internal/finding"
	"originate/inventory"
	"originate/inventory/openshift"
	"originate/inventory/secret"
	"originate/pinning"
)

const becomeVariable = "ansible_become"

func accessRules() []*Rule {
	return []*Rule{{
		ID: "become-missing", Severity: finding.Error, Mends: true, run: becomeMissing,
		Summary: "Ansible logs in as an ordinary user and never becomes root",
		Why:     "The playbooks expect to be root on every host, and the first task that changes anything is denied.",
		Fix:     "Set ansible_become=True under [OSEv3:vars], and give the user sudo without a password.",
		Detail:  "The old name ansible_sudo works up to Ansible 2.8, and so not with 3.11's pinned Ansible.",
	}, {
		ID: "become-on-control-host", Severity: finding.Warning, run: becomeOnControlHost,
		Summary: "ansible_become also applies to the control host",
		Why:     "Variables of the all group reach the tasks that run on the control host too. They then call sudo there, and fail at its password prompt or leave files that belong to root.",
		Fix:     "Move ansible_become from [all:vars] to [OSEv3:vars], and do not pass -b.",
	}, {
		ID: "secrets-readable", Severity: finding.Warning, readsFiles: true, run: readableSecrets,
		Summary: "A file with a password in it can be read by every user",
		Why:     "Anyone with an account on this machine can read the secret.",
		Fix:     "Run chmod 600 on the file, or move the secret to a vault.",
	}}
}

func becomeMissing(p *pass) {
	for v := range p.each("ansible_become_user") {
		if v.Value.Text() != "root" && !isEmpty(v.Value) && p.surely(becomeVariable, false, true) {
			p.onVar(v, "Ansible becomes %s, not root", quote(v.Value.Text())).fix("Delete ansible_become_user; the user to log in as is ansible_user.")
		}
	}
	if p.inForce["ansible_user"] == nil && p.inForce["ansible_ssh_user"] == nil {
		return
	}
	excused := sync.OnceValue(func() bool { return p.excused(becomeVariable) })
	readsSudo := pinning.Range("< 2.9").Has(p.Release.Ansible)
	for _, host := range p.Hosts() {
		user := cmp.Or(p.HostVar(host, "ansible_ssh_user"), p.HostVar(host, "ansible_user"))
		if user == nil || user.Value.Text() == "root" || !user.Value.Known() || isEmpty(user.Value) || host.Value("ansible_connection").Text() == "local" {
			continue
		}
		become, sudo := p.HostVar(host, becomeVariable), p.HostVar(host, "ansible_sudo")
		switch {
		case become == nil && sudo != nil && sudo.Value.Bool() && !readsSudo:
			p.spoil(sudo, "Ansible %s no longer reads ansible_sudo, so %s never becomes root", p.Release.Ansible, quote(user.Value.Text())).
				fix("Rename it to ansible_become.").mendBy(func() []inventory.Edit { return sudo.Rename(becomeVariable) })
		case mayBeOn(become) || mayBeOn(sudo) || p.spoiled[become] || become == nil && excused():
		default:
			p.spoil(user, "the login is %s, not root, and ansible_become is not true", quote(user.Value.Text())).about(becomeVariable)
		}
	}
}

func mayBeOn(v *inventory.Var) bool { return v != nil && (v.Value.Bool() || !v.Value.Known()) }

func becomeOnControlHost(p *pass) {
	// Where the control host is part of the cluster, it needs sudo anyway.
	if host := p.Inventory.Host("localhost"); host != nil && (openshift.HasRole(host) || host.Var(becomeVariable) != p.Inventory.Group("all").Var(becomeVariable)) {
		return
	}
	if v := p.Inventory.Group("all").Var(becomeVariable); v != nil && v.Value.Bool() {
		p.onVar(v, "%s is set for the all group, which includes the control host", v.Name)
	}
}

func readableSecrets(p *pass) {
	readable := map[*inventory.File]bool{}
	for _, file := range p.Inventory.Files {
		info, err := os.Stat(file.Name)
		readable[file] = err == nil && info.Mode().IsRegular() && info.Mode().Perm()&0o004 != 0
	}
	for _, v := range p.Inventory.Vars {
		// Hashes are there to be stored.
		if readable[v.File] && v.Name != htpasswdUsersVariable && secret.Holds(v.Name, v.Value) {
			readable[v.File] = false
			p.at(v.Pos, "%s holds a secret, and every user can read this file", v.Name).about(v.Name)
		}
	}
}

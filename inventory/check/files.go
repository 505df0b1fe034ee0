package check

import (
	"bytes"
	"crypto/tls"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"originate/internal/finding"
	"originate/internal/text"
	"originate/inventory"
)

func fileRules() []*Rule {
	return []*Rule{{
		ID: "file-missing", Severity: finding.Warning, readsFiles: true, run: missingFiles,
		Summary: "The inventory names a file that is not on this machine",
		Why:     "The playbooks read it from the machine that runs them, and fail when they get there.",
		Fix:     "Correct the path, and write it in full: Ansible looks for a relative one beside the playbook.",
		Detail:  "An inventory may be checked elsewhere than it is used, so this is a warning; `originate install` makes it an error.",
	}, {
		ID: "certificate-unusable", Severity: finding.Error, readsFiles: true, run: unusableCertificates,
		Summary: "A certificate is expired, is not PEM, or does not match its key",
		Why:     "The master or router that is given it does not start, or no client trusts it.",
		Fix:     "Use a current PEM certificate with its own unencrypted key.",
		Detail:  "The cluster's own CA must be a single certificate, with no chain.",
	}}
}

// The variables that hold a path on the control machine.
var fileVariables = strings.Fields(`ansible_ssh_private_key_file ansible_private_key_file openshift_master_htpasswd_file
	openshift_master_ldap_ca_file openshift_master_openid_ca_file openshift_master_request_header_ca_file openshift_master_github_ca_file
	openshift_master_audit_policyfile openshift_storage_glusterfs_heketi_ssh_keyfile openshift_hosted_registry_storage_gcs_keyfile`)

// locate finds a path as written in the inventory. It is empty where the file is surely not there.
func (p *pass) locate(path string) string {
	if rest, ok := strings.CutPrefix(path, "~/"); ok {
		home, _ := os.UserHomeDir()
		path = filepath.Join(home, rest)
	}
	places := []string{path}
	if !filepath.IsAbs(path) {
		places = append(places, filepath.Join(filepath.Dir(p.Inventory.Path), path))
	}
	for _, place := range places {
		if _, err := os.Stat(place); !errors.Is(err, fs.ErrNotExist) || strings.HasPrefix(path, "~") {
			return place
		}
	}
	return ""
}

// localCertificates leaves out those that are to be found on the masters.
func (p *pass) localCertificates() []certificate {
	onMasters := !p.surely("openshift_named_certificates_from_remote", false, false)
	return slices.DeleteFunc(p.certificates(), func(c certificate) bool { return onMasters && c.source.Name == namedCertificatesVariable })
}

func missingFiles(p *pass) {
	missing := map[string]bool{}
	isMissing := func(path inventory.Value) bool {
		if !path.Known() || isEmpty(path) {
			return false
		}
		if _, seen := missing[path.Text()]; !seen {
			missing[path.Text()] = p.locate(path.Text()) == ""
		}
		return missing[path.Text()]
	}
	for v := range p.each(fileVariables...) {
		if isMissing(v.Value) {
			// ssh goes on to its other keys.
			p.onVar(v, "the file in %s does not exist here", v.Name).errorIf(p.opts.Installing && !strings.HasPrefix(v.Name, "ansible_"))
		}
	}
	for _, c := range p.localCertificates() {
		keys := slices.DeleteFunc([]string{"certfile", "keyfile", "cafile"}, func(key string) bool { return !isMissing(c.Get(key)) })
		if len(keys) > 0 {
			p.onVar(c.source, "%s names files that do not exist here: its %s", c.source.Name, text.List(keys, "and")).errorIf(p.opts.Installing)
		}
	}
}

// readPEM returns nil for what is not a small ordinary file that can be read.
func (p *pass) readPEM(path inventory.Value) []byte {
	const largest = 1 << 20
	place := p.locate(path.Text())
	if info, err := os.Stat(place); err != nil || !path.Known() || !info.Mode().IsRegular() || info.Size() > largest {
		return nil
	}
	content, _ := os.ReadFile(place)
	return content
}

func unusableCertificates(p *pass) {
	for _, c := range p.localCertificates() {
		chain, key := p.readPEM(c.Get("certfile")), p.readPEM(c.Get("keyfile"))
		// Ansible decrypts a vault as it copies it.
		if chain == nil || key == nil || bytes.HasPrefix(chain, []byte("$ANSIBLE_VAULT")) || bytes.HasPrefix(key, []byte("$ANSIBLE_VAULT")) {
			continue
		}
		name := quote(c.Get("certfile").Text())
		switch pair, err := tls.X509KeyPair(chain, key); {
		case err != nil:
			p.onVar(c.source, "%s and its key cannot be used: %s", name, strings.TrimPrefix(err.Error(), "tls: "))
		case time.Now().After(pair.Leaf.NotAfter):
			p.onVar(c.source, "%s expired on %s", name, pair.Leaf.NotAfter.Format(time.DateOnly))
		case c.source.Name == caCertificateVariable && len(pair.Certificate) > 1:
			p.onVar(c.source, "%s holds %d certificates, but the cluster's CA must be one", name, len(pair.Certificate)).errorIf(p.Release.In(">= 3.10")).
				fix("Keep only the signing certificate in it.")
		}
	}
}

package toolchain

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"al.essio.dev/pkg/shellescape"

	"originate/internal/finding"
	"originate/pinning"
)

const usableJinja pinning.Range = ">= 2.7, < 3.1"

func (g Gate) libraries() finding.List {
	env := g.Environment
	if env.Modules == nil {
		return g.aboutAnsible(librariesUnknown, "Jinja2, pyOpenSSL and passlib were not checked.", "cannot tell which Python this wrapper starts")
	}
	var found finding.List
	if jinja := env.Modules["jinja2"].Version; jinja != "" && !usableJinja.Has(jinja) {
		found = g.aboutAnsible(jinjaUnusable, "The playbooks need Jinja2 2.7, and from 3.1 on this Ansible loses its own filters, so templates fail with \"no filter named\".",
			"Ansible's Python has Jinja2 %s", jinja)
	}
	// The playbooks' filters survive a missing pyOpenSSL, but not one that fails in any other way.
	openssl := env.Modules["OpenSSL.crypto"].Error
	brokenOpenSSL := !strings.HasPrefix(openssl, "ImportError") && !strings.HasPrefix(openssl, "ModuleNotFoundError")
	for _, library := range []struct {
		doc          finding.Doc
		module, name string
		needed       bool
		why          string
	}{
		{libraryMissing, "pkg_resources", "pkg_resources (setuptools before 82)", true, "The playbooks' filters and version check import it."},
		{libraryMissing, "distutils.version", "distutils", true, "The playbooks' filters import it."},
		{libraryMissing, "six", "six", g.Release.Supports(pinning.SixImport), "The playbooks' check of the master configuration imports it."},
		{openSSLUnusable, "OpenSSL.crypto", "pyOpenSSL", g.Needs.NamedCertificates || brokenOpenSSL, "Named certificates are read with it, and when it is broken none of the playbooks' filters load."},
		{passlibMissing, "passlib.apache", "passlib", g.has(pinning.Metrics), "Metrics writes its password file on the control machine, at the very end of the install."},
	} {
		if library.needed && !env.imports(library.module) {
			missing := g.aboutAnsible(library.doc, library.why, "Ansible's Python cannot import %s", library.name)
			missing[0].Evidence = []string{env.Modules[library.module].Error}
			found = append(found, missing...)
		}
	}
	return slices.Concat(found, g.pathPasslib())
}

// pathPasslib asks as the metrics role of some releases does.
func (g Gate) pathPasslib() finding.List {
	if !g.has(pinning.Metrics) || !g.Release.Supports(pinning.PathPasslibProbe) || !g.Environment.imports("passlib.apache") {
		return nil
	}
	probe := exec.Command("/bin/sh", "-c", "python -c 'import passlib'")
	if probe.Env = g.Environment.Environ(); probe.Run() == nil {
		return nil
	}
	return finding.List{{
		ID: passlibMissing.ID, Severity: passlibMissing.Severity,
		Message: "the python on PATH cannot import passlib",
		Why:     fmt.Sprintf("The %s metrics role asks that python, not Ansible's own, and stops the install.", g.Release.Name),
		Fix: fmt.Sprintf("Install passlib for it (on CentOS: yum install python-passlib), or put a link named python to %s first on PATH.",
			shellescape.Quote(filepath.Clean(g.Environment.Interpreter))),
	}}
}

func (g Gate) tools() finding.List {
	metrics, logging := g.has(pinning.Metrics), g.has(pinning.Logging)
	var found finding.List
	for _, tool := range []struct {
		name, rpm, deb string
		needed         bool
		why            string
	}{
		{"ssh", "openssh-clients", "openssh-client", !g.Needs.LocalOnly, "Ansible reaches the hosts with it."},
		{"htpasswd", "httpd-tools", "apache2-utils", metrics, "The metrics role looks for it on the control machine, near the end of the install."},
		{"keytool", "java-1.8.0-openjdk-headless", "default-jre-headless", metrics || logging, "Metrics and logging make their keystores on the control machine, near the end of the install."},
		{"patch", "patch", "patch", logging && g.Release.Supports(pinning.LoggingPatch), "The logging role patches its configuration on the control machine."},
	} {
		if !tool.needed {
			continue
		}
		if _, err := exec.LookPath(tool.name); err != nil {
			found = append(found, finding.Finding{
				ID: toolMissing.ID, Severity: toolMissing.Severity, Message: tool.name + " is not on PATH", Why: tool.why,
				Fix: fmt.Sprintf("Run 'yum install %s' or 'apt-get install %s' on this machine.", tool.rpm, tool.deb),
			})
		}
	}
	return found
}

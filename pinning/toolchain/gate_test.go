package toolchain_test

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"originate/internal/finding"
	"originate/internal/testenv"
	"originate/pinning"
	"originate/pinning/toolchain"
	"originate/pinning/toolchain/toolchaintest"
)

func ids(findings finding.List) string {
	var all []string
	for _, f := range findings {
		all = append(all, f.ID)
	}
	return strings.Join(all, " ")
}

func describe(t *testing.T, ansiblePlaybook string) *toolchain.Environment {
	t.Helper()
	env, err := toolchain.Describe(t.Context(), ansiblePlaybook)
	if err != nil {
		t.Fatal(err)
	}
	return env
}

func TestRealAnsibles(t *testing.T) {
	for _, c := range []struct{ ansible, release, want string }{
		{"2.7.0", "3.10", "ansible-known-bad"}, {"2.7.0", "3.11", "ansible-known-bad"},
		{"2.8.6", "3.10", "ansible-too-new"}, {"2.8.6", "3.11", ""}, {"2.3.2.0", "3.9", "ansible-too-old"},
		{"2.3.2.0", "3.6", ""}, {"2.3.2.0", "3.7", ""}, {"2.7.10", "3.9", ""}, {"2.7.10", "3.10", ""}, {"2.9.13", "3.11", ""},
	} {
		gate := toolchain.Gate{Release: release(t, c.release), Environment: toolchaintest.Ansible(t, c.ansible), Dir: "my lab"}
		gate.Needs.NamedCertificates = true
		if found := gate.Pins(); ids(found) != c.want || c.want != "" && !strings.Contains(found[0].Fix, "originate pin 'my lab'") {
			t.Errorf("%+v: got %+v", c, found)
		}
	}
}

func TestTheDistributionsAnsibleIsRefused(t *testing.T) {
	env := describe(t, testenv.Program(t, "/usr/bin/ansible-playbook"))
	testenv.Require(t, !pinning.Range("< 2.10").Has(env.Ansible), "a current Ansible in /usr/bin")
	for _, r := range pinning.Releases() {
		if found := (toolchain.Gate{Release: r, Environment: env}).Pins(); ids(found) != "ansible-too-new" {
			t.Errorf("%s: got %+v", r.Name, found)
		}
	}
}

func TestAnsiblesOwnPythonIsFoundBehindAShim(t *testing.T) {
	pinned, other := toolchaintest.Ansible(t, "2.9.13"), toolchaintest.HostPython(t)
	bin := bareMachine(t)
	link(t, other, filepath.Join(bin, "python"))
	write(t, filepath.Join(bin, "ansible-playbook"), "#!/bin/sh\nexec '"+pinned.AnsiblePlaybook+`' "$@"`)
	write(t, filepath.Join(os.Getenv("HOME"), ".ansible.cfg"), "not a configuration")
	t.Setenv("PYTHONHOME", "/nowhere")
	if env := describe(t, "ansible-playbook"); env.Python != pinned.Python || env.Interpreter != pinned.Interpreter || env.Failure != "" {
		t.Errorf("got %+v", *env)
	}
}

func TestAnAnsibleThatCannotStartIsExplained(t *testing.T) {
	for script, evidence := range map[string]string{
		"#!" + toolchaintest.HostPython(t) + "\nimport ansible.gone\n": "No module named gone",
		"#!/removed/python2\n": "no such file",
		"#!/bin/sh\n":          "no version",
	} {
		env := describe(t, write(t, filepath.Join(t.TempDir(), "ansible-playbook"), script))
		found := toolchain.Gate{Release: pinning.Recommended(), Environment: env}.Pins()
		if ids(found) != "ansible-cannot-start" || !strings.Contains(found[0].Evidence[0], evidence) {
			t.Errorf("%q: got %+v", script, found)
		}
	}
}

func TestLibrariesAndToolsCountOnlyWhereNeeded(t *testing.T) {
	pinned := toolchaintest.Ansible(t, "2.7.10")
	bareMachine(t)
	absent, broken := toolchain.Module{Error: "ImportError: no module"}, toolchain.Module{Error: "AttributeError: X509_V_FLAG_CB_ISSUER_CHECK"}
	local := func(features ...pinning.Feature) toolchain.Needs {
		return toolchain.Needs{Features: features, LocalOnly: true}
	}
	for _, c := range []struct {
		release, module string
		state           toolchain.Module
		needs           toolchain.Needs
		want            string
	}{
		{"3.11", "jinja2", toolchain.Module{Version: "3.1.2"}, local(), "jinja2-unusable"},
		{"3.11", "jinja2", toolchain.Module{Version: "3.0.3"}, local(), ""},
		{"3.11", "pkg_resources", absent, local(), "python-library-missing"},
		{"3.10", "six", absent, local(), "python-library-missing"},
		{"3.9", "six", absent, local(), ""},
		{"3.11", "OpenSSL.crypto", absent, local(), ""},
		{"3.11", "OpenSSL.crypto", absent, toolchain.Needs{NamedCertificates: true, LocalOnly: true}, "pyopenssl-unusable"},
		{"3.11", "OpenSSL.crypto", broken, local(), "pyopenssl-unusable"},
		{"3.11", "passlib.apache", absent, local(), ""},
		{"3.11", "passlib.apache", absent, local(pinning.Metrics), "passlib-missing control-tool-missing control-tool-missing"},
		{"3.6", "", absent, local(pinning.Logging), "control-tool-missing"},
		{"3.9", "", absent, local(pinning.Logging), "control-tool-missing control-tool-missing"},
		{"3.11", "", absent, toolchain.Needs{}, "control-tool-missing"},
	} {
		env := *pinned
		env.Modules = maps.Clone(env.Modules)
		env.Modules[c.module] = c.state
		if found := (toolchain.Gate{Release: release(t, c.release), Environment: &env, Needs: c.needs}).Check(); ids(found) != c.want {
			t.Errorf("%+v: got %s", c, ids(found))
		}
	}
}

func TestOldMetricsRolesAskThePythonOnPath(t *testing.T) {
	gate := toolchain.Gate{Release: release(t, "3.7"), Environment: toolchaintest.Ansible(t, "2.3.2.0")}
	gate.Needs.Features = []pinning.Feature{pinning.Metrics}
	bin := bareMachine(t)
	if found := gate.Pins(); found != nil {
		t.Errorf("with no other python, Ansible's own answers: %+v", found)
	}
	write(t, filepath.Join(bin, "python"), "#!/bin/sh\nexit 1\n")
	if found := gate.Pins(); ids(found) != "passlib-missing" {
		t.Errorf("got %+v", found)
	}
}

func TestAFolderIsJudgedByItsRelease(t *testing.T) {
	master, _ := clone(t)
	for path, want := range map[string]string{master: "playbooks-wrong-release", t.TempDir(): "playbook-missing"} {
		if found := (toolchain.Gate{Release: pinning.Recommended(), Checkout: &toolchain.Checkout{Path: path}}).Pins(); ids(found) != want {
			t.Errorf("got %+v, want %s", found, want)
		}
	}
}

func TestEnvironKeepsOutWhatWouldChangeARun(t *testing.T) {
	for _, name := range []string{"ANSIBLE_STRATEGY", "PYTHONPATH", "docker_log_driver", "KUBECONFIG", "SSH_AUTH_SOCK", "https_proxy"} {
		t.Setenv(name, "set")
	}
	t.Setenv("CONDA_PREFIX", "/opt/conda")
	t.Setenv("PATH", "/opt/conda/bin:/usr/bin")
	environ := (&toolchain.Environment{AnsiblePlaybook: "/env/bin/ansible-playbook"}).Environ()
	kept := slices.DeleteFunc(environ, func(v string) bool { return !strings.HasSuffix(v, "=set") && !strings.HasPrefix(v, "PATH=") })
	slices.Sort(kept)
	if got := strings.Join(kept, " "); got != "PATH=/usr/bin:/opt/conda/bin:/env/bin SSH_AUTH_SOCK=set https_proxy=set" {
		t.Error(got)
	}
}

package control_test

import (
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"originate/internal/finding"
	"originate/internal/testenv"
	"originate/pinning/toolchain/toolchaintest"
)

// machine is a working directory with a 3.10 cluster, run through the built binary.
type machine struct {
	t                  *testing.T
	binary, dir, cache string
}

func newMachine(t *testing.T, vars string) machine {
	m := machine{t, testenv.Binary(t), t.TempDir(), testenv.Cache(t)}
	m.write("lab/inventory.ini", "[OSEv3:children]\nmasters\n[masters]\nm1 ansible_connection=local\n[OSEv3:vars]\nopenshift_release=v3.10\n"+vars)
	for dir, version := range map[string]string{"right": "3.10.183-1", "wrong": "3.11.1159-1"} {
		m.write(dir+"/.tito/packages/openshift-ansible", version)
		m.write(dir+"/playbooks/prerequisites.yml", "")
		m.write(dir+"/playbooks/deploy_cluster.yml", "")
	}
	return m
}

func (m machine) write(name, content string) {
	path := filepath.Join(m.dir, name)
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(content), 0o644)); err != nil {
		m.t.Fatal(err)
	}
}

// run has only the given Ansible's programs on PATH.
func (m machine) run(ansible string, status int, args ...string) []byte {
	m.t.Helper()
	cmd := exec.Command(m.binary, args...)
	cmd.Dir = m.dir
	cmd.Env = []string{"HOME=" + m.dir, "XDG_CACHE_HOME=" + m.cache, "PATH=" + filepath.Dir(toolchaintest.Ansible(m.t, ansible).AnsiblePlaybook)}
	var stderr strings.Builder
	cmd.Stderr = &stderr
	out, _ := cmd.Output()
	if got := cmd.ProcessState.ExitCode(); got != status {
		m.t.Fatalf("%v: status %d\n%s%s", args, got, out, &stderr)
	}
	return out
}

func (m machine) wantDoctor(ansible string, status int, want string) {
	m.t.Helper()
	var report struct{ Findings finding.List }
	if err := json.Unmarshal(m.run(ansible, status, "doctor", "lab", "--json"), &report); err != nil {
		m.t.Fatal(err)
	}
	var got []string
	for _, f := range report.Findings {
		got = append(got, string(f.Severity)+":"+f.ID)
	}
	if strings.Join(got, " ") != want {
		m.t.Errorf("with Ansible %s on PATH: got %v, want %s", ansible, got, want)
	}
}

func TestPinRemembersOnlyASourceThatSuits(t *testing.T) {
	m := newMachine(t, "")
	m.run("2.7.10", 0, "pin", "lab", "--playbooks", "right")
	m.run("2.7.10", 1, "pin", "lab", "--playbooks", "wrong")
	var pinned map[string]string
	if err := json.Unmarshal(m.run("2.7.0", 0, "pin", "lab", "--json"), &pinned); err != nil {
		t.Fatal(err)
	}
	env := toolchaintest.Ansible(t, "2.7.10")
	if pinned["ansible_playbook"] != env.AnsiblePlaybook || pinned["ansible"] != "2.7.10" || pinned["python"] != env.Python || pinned["playbooks"] != filepath.Join(m.dir, "right") {
		t.Errorf("got %v", pinned)
	}
}

func TestASecondPinNeedsNoneOfItsSources(t *testing.T) {
	m := newMachine(t, "")
	commit := strings.Repeat("0", 40)
	m.write("lab/originate.ini", "commit = "+commit+"\nplaybooks = "+filepath.Join(m.dir, "removed"))
	tree := filepath.Join(toolchaintest.Cache(t).Dir, "openshift-ansible", commit)
	_ = os.RemoveAll(tree)
	t.Cleanup(func() { _ = os.RemoveAll(tree) })
	if err := os.CopyFS(tree, os.DirFS(filepath.Join(m.dir, "right"))); err != nil {
		t.Fatal(err)
	}
	m.run("2.7.10", 0, "pin", "lab", "--playbooks", "removed", "--wheelhouse", "removed")
	m.run("2.7.10", 2, "pin", "lab", "--playbooks", "mistyped")
}

func TestARelativeSourceStartsFromTheFolder(t *testing.T) {
	m := newMachine(t, "")
	m.write("lab/originate.ini", "playbooks = ../right\r\n")
	if out := m.run("2.7.10", 0, "pin", "lab"); !strings.Contains(string(out), filepath.Join(m.dir, "right")) {
		t.Errorf("%s", out)
	}
}

func TestDoctorTellsThePinnedAnsibleFromTheOneOnPath(t *testing.T) {
	toolchaintest.Ansible(t, "2.7.10")
	m := newMachine(t, "")
	m.wantDoctor("2.7.10", 0, "")
	m.wantDoctor("2.7.0", 0, "warning:ansible-known-bad")
	m.cache = t.TempDir()
	m.wantDoctor("2.7.0", 1, "error:ansible-known-bad")
	m.wantDoctor("2.8.6", 1, "error:ansible-too-new")
	if entries, _ := os.ReadDir(filepath.Join(m.dir, "lab")); len(entries) != 1 {
		t.Errorf("doctor wrote to the folder: %v", entries)
	}
}

func TestDoctorAsksForWhatTheInventoryNeeds(t *testing.T) {
	newMachine(t, "openshift_logging_install_logging=True\n").wantDoctor("2.7.10", 1, "error:control-tool-missing error:control-tool-missing")
}

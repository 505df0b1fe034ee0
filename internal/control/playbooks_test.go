package control_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"originate/internal/lab"
	"originate/internal/testenv"
	"originate/pinning"
	"originate/pinning/toolchain"
	"originate/pinning/toolchain/toolchaintest"
)

// layout is the flags of `originate new` for some of the lab's hosts.
type layout struct {
	name  string
	hosts int
	flags string
	needs pinning.Feature
}

var layouts = []layout{
	{"all-in-one", 1, "--all-in-one h1.example.test", ""},
	{"multi-node", 2, "--master h1.example.test --node h2.example.test", ""},
	{"highly-available", 5, "--master h[1:3].example.test --lb h4.example.test --node h5.example.test", ""},
	{"enterprise", 1, "--all-in-one h1.example.test --deployment openshift-enterprise --mirror registry.example.test", ""},
	{"containerized", 1, "--all-in-one h1.example.test --containerized", pinning.Containerized},
}

// cluster is a generated folder and the lab that it names.
type cluster struct {
	*lab.Lab
	t           *testing.T
	binary, dir string
	playbooks   string
}

func newCluster(t *testing.T, r *pinning.Release, l layout) cluster {
	playbooks := toolchaintest.Playbooks(t, r)
	toolchaintest.Ansible(t, r.Ansible)
	c := cluster{lab.Start(t, l.hosts), t, testenv.Binary(t), filepath.Join(t.TempDir(), "lab"), playbooks}
	c.must(c.binary, slices.Concat([]string{"new", c.dir, "--release", r.Name}, strings.Fields(l.flags))...)
	// An enterprise inventory names no repository, so the hosts are told which release their subscription offers.
	c.Hosts[0].Run(t, "echo "+r.Origin.Patch+" >/var/lib/lab/cluster/version")
	// Ansible 2.3 does not look in ~/.ansible, where the lab's stand-in modules are.
	path := filepath.Join(c.dir, "ansible.cfg")
	config, _ := os.ReadFile(path)
	withLibrary := strings.Replace(string(config), "[defaults]\n", "[defaults]\nlibrary = ~/.ansible/plugins/modules\n", 1)
	if err := os.WriteFile(path, []byte(withLibrary), 0o644); err != nil {
		t.Fatal(err)
	}
	return c
}

func (c cluster) run(program string, args ...string) (string, error) {
	cmd := c.Command(program, args...)
	cmd.Env = append(cmd.Env, "XDG_CACHE_HOME="+testenv.Cache(c.t), "ANSIBLE_CONFIG="+filepath.Join(c.dir, "ansible.cfg"),
		"ANSIBLE_ROLES_PATH="+filepath.Join(c.playbooks, "roles"))
	out, err := cmd.CombinedOutput()
	return string(out), err
}

func (c cluster) must(program string, args ...string) string {
	c.t.Helper()
	out, err := c.run(program, args...)
	if err != nil {
		c.t.Fatalf("%s %v: %v\n%s", filepath.Base(program), args, err, out[max(0, len(out)-6000):])
	}
	return out
}

// initialization is the playbook that holds the release's sanity checks.
func (c cluster) initialization() string {
	path := filepath.Join(c.playbooks, "playbooks/init/main.yml")
	if _, err := os.Stat(path); err != nil {
		return filepath.Join(c.playbooks, "playbooks/byo/openshift_facts.yml")
	}
	return path
}

func TestGeneratedInventoriesPassCheckAndUpstreamsSanityChecks(t *testing.T) {
	for _, r := range pinning.Releases() {
		for _, l := range layouts {
			if l.needs != "" && !r.Supports(l.needs) {
				continue
			}
			t.Run(r.Name+"/"+l.name, func(t *testing.T) {
				c := newCluster(t, r, l)
				c.must(c.binary, "check", c.dir)
				out := c.must(toolchaintest.Ansible(t, r.Ansible).AnsiblePlaybook, "-i", filepath.Join(c.dir, "inventory.ini"), c.initialization())
				if !strings.Contains(out, "openshift_sanitize_inventory : Abort when openshift_release is invalid") || strings.Count(out, "failed=0") != l.hosts+1 {
					t.Errorf("the checks did not run on every host:\n%s", out[max(0, len(out)-2000):])
				}
			})
		}
	}
}

// These are the runs in docs/versions.md.
func TestEachPinInstallsItsRelease(t *testing.T) {
	testenv.WholeInstalls(t)
	for _, r := range pinning.Releases() {
		for _, platform := range []string{"linux/amd64", "darwin/arm64"} {
			pythons := r.Pin().Pythons
			i := slices.IndexFunc(pythons, pinning.PlatformOf(platform).Pythons.Has)
			if i < 0 {
				continue
			}
			t.Run(fmt.Sprintf("%s/python-%s", r.Name, pythons[i]), func(t *testing.T) {
				c := newCluster(t, r, layouts[0])
				args := []string{"install", c.dir, "--yes", "--plain"}
				if i > 0 {
					env, err := toolchaintest.Cache(t).Environment(t.Context(), toolchain.Request{Pin: pinning.Pin{Ansible: r.Ansible, Pythons: pythons[i : i+1]}})
					if err != nil {
						t.Fatal(err)
					}
					args = append(args, "--ansible-playbook", env.AnsiblePlaybook)
				}
				t.Log(c.must(c.binary, args...))
			})
		}
	}
}

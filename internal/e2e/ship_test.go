package e2e

import (
	"debug/elf"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"

	"originate/internal/testenv"
)

// shell runs a script in a new folder, with the URL of this checkout as $1, and returns that folder.
func shell(t *testing.T, script string) string {
	t.Helper()
	testenv.Program(t, "git")
	checkout := testenv.Checkout(t)
	if _, err := os.Stat(filepath.Join(checkout, ".git")); err != nil {
		t.Skip("needs the source to be a git checkout")
	}
	cmd := exec.Command("sh", "-ec", script, "sh", "file://"+checkout)
	cmd.Dir = t.TempDir()
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	return cmd.Dir
}

func (r *rig) installsWith(binary string) {
	r.binary = binary
	r.create("--all-in-one", r.Hosts[0].Name)
	contains(r.t, r.exits(0, "install", clusterName), "oc login")
}

func TestInstalledFromAGitURL(t *testing.T) {
	r := newRig(t, 1)
	dir := shell(t, `git clone -q "$1" source; GOBIN=$PWD go -C source install -trimpath ./cmd/originate; rm -rf source`)
	r.installsWith(filepath.Join(dir, "originate"))
}

func TestInstalledFromAPackage(t *testing.T) {
	for _, program := range []string{"goreleaser", "dpkg", "rpm"} {
		testenv.Program(t, program)
	}
	r := newRig(t, 1)
	dir := shell(t, `git clone -q "$1" source
(cd source && goreleaser release --snapshot)
for system in linux darwin; do ls source/dist/*_${system}_amd64.tar.gz source/dist/*_${system}_arm64.tar.gz; done
mkdir -p deb/var/lib/dpkg rpm
dpkg --root="$PWD/deb" --force-depends --path-include='*' --install source/dist/*_`+runtime.GOARCH+`.deb
rpm --root="$PWD/rpm" --nodeps --install source/dist/*_`+runtime.GOARCH+`.rpm
rm -rf source
cmp deb/usr/bin/originate rpm/usr/bin/originate
grep -q '^.TH originate 1' deb/usr/share/man/man1/originate.1
grep -q __start_originate rpm/usr/share/bash-completion/completions/originate`)

	binary := filepath.Join(dir, "deb/usr/bin/originate")
	program, err := elf.Open(binary)
	must(t, err)
	defer program.Close()
	if libraries, _ := program.ImportedLibraries(); libraries != nil {
		t.Errorf("not static: needs %s", libraries)
	}
	r.installsWith(binary)
	contains(t, r.exits(0, "--version"), "SNAPSHOT")
}

package toolchain_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"originate/internal/testenv"
	"originate/pinning"
	"originate/pinning/toolchain"
)

// clone is a repository on master, whose branch release-3.11 ends at the commit of the release returned.
func clone(t *testing.T) (dir string, r *pinning.Release) {
	testenv.Program(t, "git")
	dir = filepath.Join(t.TempDir(), "my clone")
	commit := func(version string) string {
		write(t, filepath.Join(dir, ".tito/packages/openshift-ansible"), version+" ./\n")
		git(t, dir, "add", "--all")
		git(t, dir, "commit", "--message", version)
		return git(t, dir, "rev-parse", "HEAD")
	}
	write(t, filepath.Join(dir, "playbooks/prerequisites.yml"), "---\n")
	write(t, filepath.Join(dir, "playbooks/deploy_cluster.yml"), "---\n")
	link(t, "../roles", filepath.Join(dir, "playbooks/roles"))
	git(t, dir, "init", "--initial-branch", "release-3.11")
	pinned := *pinning.Recommended()
	pinned.Playbooks.Commit = commit("3.11.1159-1")
	git(t, dir, "checkout", "-b", "master")
	commit("4.0.0-1")
	return dir, &pinned
}

func git(t *testing.T, dir string, args ...string) string {
	t.Helper()
	return run(t, "git", append([]string{"-C", dir, "-c", "user.name=test", "-c", "user.email=test@example.com"}, args...)...)
}

func wantPinnedTree(t *testing.T, checkout *toolchain.Checkout, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
	if target, _ := os.Readlink(filepath.Join(checkout.Path, "playbooks/roles")); checkout.Version() != "3.11.1159-1" || target != "../roles" {
		t.Errorf("got %v, linking to %q", checkout, target)
	}
}

func TestEveryKindOfSourceYieldsThePinnedCommit(t *testing.T) {
	dir, r := clone(t)
	bare, archive := filepath.Join(t.TempDir(), "bare.git"), filepath.Join(t.TempDir(), "playbooks.tar.gz")
	git(t, dir, "clone", "--bare", dir, bare)
	git(t, dir, "archive", "--prefix=top/", "--output", archive, r.Playbooks.Commit)
	for name, source := range map[string]toolchain.Source{
		"work tree": {Location: dir}, "bare": {Location: bare}, "URL": {Location: "file://" + bare}, "archive": {Location: archive},
		"branch": {Location: dir, Commit: "release-3.11"}, "branch of a URL": {Location: "file://" + bare, Commit: "release-3.11"},
	} {
		t.Run(name, func(t *testing.T) {
			cache := emptyCache(t)
			checkout, err := cache.Checkout(t.Context(), r, source)
			wantPinnedTree(t, checkout, err)
			checkout, err = cache.Checkout(t.Context(), r, toolchain.Source{})
			wantPinnedTree(t, checkout, err)
		})
	}
	if branch := git(t, dir, "branch", "--show-current"); branch != "master" {
		t.Errorf("the work tree moved to %s", branch)
	}
}

func TestTheVariableIsTheSourceOfLastResort(t *testing.T) {
	dir, r := clone(t)
	cache, plain := emptyCache(t), t.TempDir()
	t.Setenv("ORIGINATE_PLAYBOOKS", dir)
	checkout, err := cache.Checkout(t.Context(), r, toolchain.Source{})
	wantPinnedTree(t, checkout, err)
	if checkout, err = cache.Checkout(t.Context(), r, toolchain.Source{Location: plain}); err != nil || *checkout != (toolchain.Checkout{Path: plain}) {
		t.Error(checkout, err)
	}
}

func TestBadSources(t *testing.T) {
	dir, r := clone(t)
	marker := filepath.Join(t.TempDir(), "ran")
	for _, c := range []struct {
		source      toolchain.Source
		cause, hint string
	}{
		{toolchain.Source{Location: dir, Commit: strings.Repeat("a", 40)}, "does not have that commit", "git fetch origin release-3.11"},
		{toolchain.Source{Location: dir, Commit: "--output=" + marker}, "does not have that commit", ""},
		{toolchain.Source{Location: "--upload-pack=touch " + marker}, "neither a folder nor a git URL", ""},
		{toolchain.Source{Location: dir + "-typo"}, "neither a folder nor a git URL", "--playbooks"},
		{toolchain.Source{Location: "file://" + dir + "-typo"}, "does not appear to be a git repository", ""},
		{toolchain.Source{Location: "https://me:token@127.0.0.1/x.git"}, "password or token", "credential helper"},
		{toolchain.Source{Commit: "../../x"}, "40 digits", ""},
	} {
		_, err := emptyCache(t).Checkout(t.Context(), r, c.source)
		wantFault(t, err, c.cause, c.hint)
	}
	if _, err := os.Stat(marker); err == nil {
		t.Error("a source was taken for an option")
	}
}

func TestAUsersCloneIsJudged(t *testing.T) {
	dir, r := clone(t)
	want := func(r *pinning.Release, id, message string) {
		t.Helper()
		found := emptyCache(t).CheckClone(t.Context(), r, toolchain.Source{Location: dir})
		if ids(found) != id || id != "" && !strings.Contains(found[0].Message, message) {
			t.Errorf("got %+v, want %s", found, id)
		}
	}
	want(r, "playbooks-work-tree-unused", "on branch master (4.0.0-1)")
	want(pinning.Recommended(), "playbooks-commit-missing", "on branch master")
	git(t, dir, "checkout", "release-3.11")
	want(r, "", "")
	write(t, filepath.Join(dir, "playbooks/deploy_cluster.yml"), "# mine\n")
	want(r, "playbooks-work-tree-unused", "uncommitted changes")
}

func TestMitogen(t *testing.T) {
	source := os.Getenv("ORIGINATE_MITOGEN")
	if source == "" {
		t.Skip("needs ORIGINATE_MITOGEN to name a clone of Mitogen")
	}
	cache := emptyCache(t)
	t.Setenv("ORIGINATE_MITOGEN", source)
	tree, err := cache.Mitogen(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	if code, _ := os.ReadFile(filepath.Join(tree.Path, "mitogen/__init__.py")); !strings.Contains(string(code), "__version__ = (0, 2, 10)") {
		t.Errorf("%s is not 0.2.10", tree.Path)
	}
}

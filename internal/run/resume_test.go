package run

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"originate/pinning"
	"originate/pinning/phase"
	"originate/pinning/toolchain/toolchaintest"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newDraft(t *testing.T) Draft {
	t.Helper()
	lock, err := Acquire(t.TempDir())
	must(t, err)
	t.Cleanup(lock.Release)
	draft, err := lock.NewRun()
	must(t, err)
	return draft
}

func TestRemainderKeepsConditionsAndVariables(t *testing.T) {
	checkout := t.TempDir()
	checkpoint := func(key string) string {
		return "- {hosts: all, tasks: [set_stats: {data: {installer_phase_" + key + ": In Progress}}]}\n"
	}
	for name, content := range map[string]string{
		"deploy.yml": "- {import_playbook: init.yml, vars: {a: 1}}\n- {import_playbook: parts/all.yml, when: outer, vars: {b: outer}}\n" +
			"- {hosts: all, name: last}\n",
		"init.yml":      checkpoint("initialize"),
		"parts/all.yml": "- import_playbook: one.yml\n- {import_playbook: ../two.yml, when: [inner], vars: {b: inner}}\n",
		"parts/one.yml": checkpoint("one"),
		"two.yml":       checkpoint("two") + "- import_playbook: parts/one_more.yml\n",

		"parts/one_more.yml": "- {hosts: all}\n",
	} {
		must(t, os.MkdirAll(filepath.Join(checkout, "parts"), 0o755))
		must(t, os.WriteFile(filepath.Join(checkout, name), []byte(content), 0o644))
	}
	path, err := newDraft(t).AddRemainder(checkout, "deploy.yml", "one")
	must(t, err)
	got, err := os.ReadFile(path)
	must(t, err)
	const want = `- import_playbook: openshift-ansible/init.yml
  vars:
    a: 1
- import_playbook: openshift-ansible/two.yml
  when:
    - outer
    - inner
  vars:
    b: outer
- {hosts: all, name: last}
`
	if diff := cmp.Diff(want, string(got)); diff != "" {
		t.Error(diff)
	}
	if path, err := newDraft(t).AddRemainder(checkout, "deploy.yml", "absent"); path != "" || err != nil {
		t.Errorf("after a checkpoint that is not there: %q, %v", path, err)
	}
}

func checkpointsOf(t *testing.T, dir, playbook string) (keys []string) {
	t.Helper()
	pieces, _, err := split(os.DirFS(dir), playbook, entry{}, 0)
	must(t, err)
	for _, p := range pieces {
		for _, key := range p.checkpoints {
			if !slices.Contains(keys, key) {
				keys = append(keys, key)
			}
		}
	}
	return keys
}

func TestPhaseTableAndRemaindersMatchTheRealPlaybooks(t *testing.T) {
	for _, release := range pinning.Releases() {
		if !release.In(">= 3.7") {
			continue
		}
		t.Run(release.Name, func(t *testing.T) {
			checkout := toolchaintest.Playbooks(t, release)
			everything := phase.Cluster{Release: release, HasHosts: func(string) bool { return true }, IsOn: func(string, bool) bool { return true }}
			var table []string
			for _, p := range everything.Deploy() {
				table = append(table, p.Checkpoint)
			}
			if diff := cmp.Diff(checkpointsOf(t, checkout, release.Entry.Deploy), table); diff != "" {
				t.Fatalf("playbooks against table:\n%s", diff)
			}
			for i, after := range table {
				draft := newDraft(t)
				path, err := draft.AddRemainder(checkout, release.Entry.Deploy, after)
				must(t, err)
				if diff := cmp.Diff(slices.Concat(table[:1], table[i+1:]), checkpointsOf(t, draft.Dir, filepath.Base(path))); diff != "" {
					t.Errorf("after %s:\n%s", after, diff)
				}
			}
		})
	}
}

package preflight_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// stage gives host n a name that no other test has, since all labs share /tmp, and runs a script in its folder there.
func (s *scene) stage(n int, script string) (alias string) {
	folder, err := os.MkdirTemp("/tmp", "alias")
	if err != nil {
		s.t.Fatal(err)
	}
	s.t.Cleanup(func() { _ = os.RemoveAll(folder) })
	name, alias := s.Hosts[n-1].Name, filepath.Base(folder)
	text, _ := os.ReadFile(s.Inventory)
	s.write(s.Inventory, strings.ReplaceAll(string(text), name, alias+" ansible_host="+name))
	s.Run(s.t, "cd "+folder+"; "+script)
	return alias
}

func TestTheFolderThatCertificatesPassThrough(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		release      string
		host         int
		script, want string
	}{
		"left by a stopped run": {"3.11", 1, "mkdir -p etc/etcd/generated_certs", ""},
		"with the user's files": {"3.11", 1, "touch notes.txt", "staging-in-use"},
		"a file":                {"3.10", 1, `rmdir "$PWD"; touch "$PWD"`, "staging-in-use"},
		"not writable":          {"3.11", 1, `mount -t tmpfs -o ro tmpfs "$PWD"`, "staging-not-writable"},
		"unused by 3.7":         {"3.7", 1, "touch notes.txt", ""},
		"unused for a node":     {"3.11", 2, "touch notes.txt", ""},
		"used for a 3.9 node":   {"3.9", 2, "touch notes.txt", "staging-in-use"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := newScene(t, c.host, c.release)
			if alias := s.stage(c.host, c.script); c.want == "" {
				s.expect()
			} else {
				s.expect(alias + " error " + c.want)
			}
		})
	}
}

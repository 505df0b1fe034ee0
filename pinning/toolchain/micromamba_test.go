package toolchain_test

import (
	"crypto/sha256"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"originate/internal/testenv"
	"originate/pinning"
	"originate/pinning/toolchain"
)

func TestMicromambaRunsOnlyIfAllowedAndIntact(t *testing.T) {
	const program = "#!/bin/sh\necho \"the download ran: $*\"; exit 1\n"
	sum := fmt.Sprintf("%x", sha256.Sum256([]byte(program)))
	for name, c := range map[string]struct {
		allowed          bool
		published, cause string
		kept             bool
	}{
		"declined":  {false, sum, "no micromamba", false},
		"altered":   {true, strings.Repeat("0", 64), "SHA-256 is " + sum, false},
		"no sum":    {true, "<html>sign in</html>", "SHA-256 is " + sum, false},
		"published": {true, sum + "\n", "python=3.8", true},
	} {
		t.Run(name, func(t *testing.T) {
			bareMachine(t)
			files := map[string]string{"/micromamba-osx-arm64": program, "/micromamba-osx-arm64.sha256": c.published}
			server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				if !c.allowed {
					t.Errorf("asked for %s", r.URL)
				}
				fmt.Fprint(w, files[r.URL.Path])
			}))
			defer server.Close()
			cache := emptyCache(t)
			cache.PoseAs("darwin/arm64")
			cache.Upstream(server.URL)
			cache.Confirm = func(string) bool { return c.allowed }
			_, err := cache.Environment(t.Context(), toolchain.Request{Pin: pinning.Recommended().Pin()})
			wantFault(t, err, c.cause, "")
			if _, err := os.Stat(filepath.Join(cache.Dir, "bin", "micromamba")); (err == nil) != c.kept {
				t.Errorf("kept: %v", err == nil)
			}
		})
	}
}

func TestABareMachineGetsAnsibleThroughTheRealMicromamba(t *testing.T) {
	program, err := os.ReadFile(testenv.Program(t, "micromamba"))
	if err != nil {
		t.Fatal(err)
	}
	served := t.TempDir()
	write(t, filepath.Join(served, "micromamba-linux-64"), string(program))
	write(t, filepath.Join(served, "micromamba-linux-64.sha256"), fmt.Sprintf("%x", sha256.Sum256(program)))
	cache := serving(t, http.FileServer(http.Dir(served)).ServeHTTP)
	cache.PoseAs("linux/amd64")
	cache.Confirm = func(string) bool { return true }
	t.Setenv("CONDA_PKGS_DIRS", filepath.Join(testenv.Cache(t), "conda-packages"))
	// micromamba itself needs a shell.
	link(t, "/bin/sh", filepath.Join(bareMachine(t), "sh"))
	env, err := cache.Environment(t.Context(), toolchain.Request{Pin: pinning.Recommended().Pin()})
	if err != nil || env.Ansible != "2.9.13" {
		t.Fatal(env, err)
	}
}

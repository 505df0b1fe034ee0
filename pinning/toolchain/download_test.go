package toolchain_test

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"errors"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"

	"originate/pinning"
	"originate/pinning/toolchain"
)

func serving(t *testing.T, handler http.HandlerFunc) *toolchain.Cache {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	cache := emptyCache(t)
	cache.Upstream(server.URL)
	return cache
}

func TestUpstreamNeedsNoGit(t *testing.T) {
	dir, r := clone(t)
	served := t.TempDir()
	git(t, dir, "archive", "--prefix=top/", "--output", write(t, filepath.Join(served, "archive", r.Playbooks.Commit+".tar.gz"), ""), r.Playbooks.Commit)
	bareMachine(t)
	checkout, err := serving(t, http.FileServer(http.Dir(served)).ServeHTTP).Checkout(t.Context(), r, toolchain.Source{})
	wantPinnedTree(t, checkout, err)
}

func archiveOf(t *testing.T, commit string, entries ...tar.Header) []byte {
	var out bytes.Buffer
	zipped := gzip.NewWriter(&out)
	archive := tar.NewWriter(zipped)
	err := archive.WriteHeader(&tar.Header{Typeflag: tar.TypeXGlobalHeader, PAXRecords: map[string]string{"comment": commit}})
	for _, entry := range entries {
		err = errors.Join(err, archive.WriteHeader(&entry))
	}
	if err := errors.Join(err, archive.Close(), zipped.Close()); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

func TestABadDownloadLeavesNothing(t *testing.T) {
	r, outside := pinning.Recommended(), t.TempDir()
	commit := r.Playbooks.Commit
	whole := archiveOf(t, commit, tar.Header{Name: "top/file"})
	for cause, body := range map[string][]byte{
		"not a tar.gz":     []byte("<html>sign in to this network</html>"),
		"unexpected EOF":   whole[:len(whole)-4],
		`of commit "0123"`: archiveOf(t, "0123"),
		"../file: path":    archiveOf(t, commit, tar.Header{Name: "top/../file"}),
		"out/file: path":   archiveOf(t, commit, tar.Header{Name: "top/out", Typeflag: tar.TypeSymlink, Linkname: outside}, tar.Header{Name: "top/out/file"}),
		"404":              nil,
	} {
		cache := serving(t, func(w http.ResponseWriter, _ *http.Request) {
			if body == nil {
				w.WriteHeader(http.StatusNotFound)
			}
			_, _ = w.Write(body)
		})
		_, err := cache.Checkout(t.Context(), r, toolchain.Source{})
		wantFault(t, err, cause, "--playbooks")
		left, _ := os.ReadDir(filepath.Join(cache.Dir, "openshift-ansible"))
		stray, _ := os.ReadDir(outside)
		if len(left)+len(stray) > 0 {
			t.Errorf("%s: left %v %v", cause, left, stray)
		}
	}
}

func TestASilentServerIsGivenUp(t *testing.T) {
	toolchain.Impatient(t)
	cache := serving(t, func(w http.ResponseWriter, r *http.Request) {
		w.(http.Flusher).Flush()
		<-r.Context().Done()
	})
	_, err := cache.Checkout(t.Context(), pinning.Recommended(), toolchain.Source{})
	wantFault(t, err, "stopped answering", "--playbooks")
}

package editor

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"sync"
	"time"

	"github.com/google/renameio/v2"

	"originate/inventory/cluster"
	"originate/inventory/secret"
)

// drafts is the file that holds the draft for one inventory, or for the new cluster.
type drafts struct {
	path string

	mu sync.Mutex
	// closed stops a late Keep from bringing back a draft that has been saved or superseded.
	closed, written bool
}

func draftsOf(inventory string) *drafts {
	state := os.Getenv("XDG_STATE_HOME")
	if home, err := os.UserHomeDir(); err == nil {
		state = cmp.Or(state, filepath.Join(home, ".local", "state"))
	}
	if state == "" {
		return &drafts{}
	}
	name := "new"
	if path, err := filepath.Abs(inventory); err == nil && inventory != "" {
		name = digest([]byte(path))
	}
	return &drafts{path: filepath.Join(state, "originate", "drafts", name+".json")}
}

func digest(content []byte) string { return fmt.Sprintf("%.8x", sha256.Sum256(content)) }

func (d *drafts) close() {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.closed = true
	_ = os.Remove(d.path)
}

// Discard forgets the draft.
func (e *Editor) Discard() { _ = os.Remove(e.drafts.path) }

// Untouched reports whether the answers are still those of Start.
func (e *Editor) Untouched(a Answers) bool {
	start := e.Start()
	start.Step = a.Step
	return reflect.DeepEqual(a, start)
}

// Keep stores the answers, without any secret in the clear, for the next start to offer.
// It reports whether there was anything to store. The last call must say so.
func (e *Editor) Keep(a Answers, last bool) (bool, error) {
	d := e.drafts
	d.mu.Lock()
	defer d.mu.Unlock()
	a.Typed = harmless(a.Typed)
	closed := d.closed
	d.closed = closed || last
	switch {
	case closed:
		return false, nil
	case e.Untouched(a):
		if d.written { // the answers it holds have been taken back
			_ = os.Remove(d.path)
		}
		return false, nil
	case d.path == "":
		return false, errors.New("HOME is not set")
	}
	content, err := json.Marshal(Draft{a, time.Now(), digest(e.read.Inventory), !e.survives(a.Spec)})
	if err = cmp.Or(err, os.MkdirAll(filepath.Dir(d.path), 0o700)); err == nil {
		err = renameio.WriteFile(d.path, content, 0o600, renameio.WithTempDir(filepath.Dir(d.path)))
	}
	d.written = true
	return err == nil, err
}

func (e *Editor) survives(spec *cluster.Spec) bool {
	content, _ := json.Marshal(Answers{Spec: spec})
	restored := e.decode(content)
	return restored != nil && reflect.DeepEqual(restored.Spec, spec)
}

// harmless keeps the half-typed answers that cannot hold a secret.
func harmless(typed map[string]string) map[string]string {
	kept := map[string]string{}
	for _, q := range cluster.Questions() {
		answer, ok := typed[q.Flag]
		// An unfinished URL has its password before any @ shows that it is one.
		mayBeLogin := q.Kind != cluster.HostTable && strings.Contains(answer, ":")
		if ok && q.Kind != cluster.Secret && !q.Slow() && !mayBeLogin && secret.Redact(answer) == answer {
			kept[q.Flag] = answer
		}
	}
	return kept
}

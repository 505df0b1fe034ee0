package editor

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"originate/internal/testenv"
	"originate/inventory/cluster"
)

const small = "[OSEv3:children]\nmasters\n[OSEv3:vars]\nopenshift_release=v3.11\n[masters]\nm.example.test\n"

func inFolderWith(t *testing.T, files map[string]string) {
	t.Helper()
	t.Chdir(t.TempDir())
	t.Setenv("XDG_STATE_HOME", t.TempDir())
	tree := fstest.MapFS{}
	for name, content := range files {
		tree[name] = &fstest.MapFile{Data: []byte(content)}
	}
	must(t, os.CopyFS(".", tree))
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func open(t *testing.T, name string) *Editor {
	t.Helper()
	e, err := Open(name, cluster.Machine{})
	must(t, err)
	return e
}

func content(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	must(t, err)
	return string(data)
}

// answered gives answers as flag, text, flag, text.
func answered(t *testing.T, e *Editor, pairs ...string) Answers {
	t.Helper()
	a := e.Start()
	for pair := range slices.Chunk(pairs, 2) {
		at := slices.IndexFunc(cluster.Questions(), func(q *cluster.Question) bool { return q.Flag == pair[0] })
		var err error
		a.Spec, err = Answer(a.Spec, cluster.Questions()[at], pair[1])
		must(t, err)
	}
	return a
}

func prepare(t *testing.T, e *Editor, a Answers) *Write {
	t.Helper()
	w, err := e.Save(e.Review(a.Spec), a.Place)
	must(t, err)
	return w
}

func TestNoticesAChangeMadeMeanwhile(t *testing.T) {
	inFolderWith(t, map[string]string{"hosts": small})
	e := open(t, "hosts")
	a := answered(t, e, "set", "mine=yours")
	first := prepare(t, e, a)
	must(t, os.WriteFile("hosts", []byte(small+"# theirs\n"), 0o600))
	if err := first.Commit(); err == nil || !first.Expected || content(t, "hosts") != small+"# theirs\n" {
		t.Fatalf("a change made after the diff was shown is overwritten: %v", err)
	}
	second := prepare(t, e, a)
	if second.Expected || !strings.Contains(second.Replaces, "has changed") || !strings.Contains(second.Diff, "-# theirs") {
		t.Fatalf("%+v", second)
	}
	must(t, second.Commit())
	if !strings.Contains(content(t, "hosts"), "yours") || !strings.Contains(content(t, "hosts.bak"), "# theirs") {
		t.Error("want the answers saved and the other change kept as .bak")
	}
}

func TestACopyTakesGroupVarsAlong(t *testing.T) {
	inFolderWith(t, map[string]string{"hosts": small, "group_vars/OSEv3.yml": "beside: kept\n"})
	e := open(t, "hosts")
	a := e.Start()
	a.Place = "copy"
	must(t, prepare(t, e, a).Commit())
	if saved := content(t, "copy/inventory.ini"); !strings.Contains(saved, "beside=kept") {
		t.Errorf("group_vars were left behind:\n%s", saved)
	}
}

func TestASecretIsNotDroppedFromALoneInventory(t *testing.T) {
	inFolderWith(t, map[string]string{"hosts": small})
	e := open(t, "hosts")
	if _, err := e.Save(e.Review(answered(t, e, "set", "my_password=tiger").Spec), "hosts"); err == nil {
		t.Error("want a refusal that asks for a folder")
	}
}

func TestRefusesWhatAnsibleRefuses(t *testing.T) {
	inFolderWith(t, map[string]string{"hosts": small + "[nodes\n"})
	_, err := Open("hosts", cluster.Machine{})
	if unreadable, ok := errors.AsType[*UnreadableError](err); !ok || len(unreadable.Findings) != 1 || unreadable.Findings[0].Line != 7 {
		t.Errorf("want one finding on line 7, got %#v", err)
	}
}

func TestADraftHoldsNoSecretInTheClear(t *testing.T) {
	inFolderWith(t, nil)
	e := New(cluster.Machine{})
	a := answered(t, e, "hosts", "m.example.test", "admin-password", "tiger1", "users", "bob:tiger2",
		"set", "my_password=tiger3", "http-proxy", "http://me@proxy.example.test:3128", "proxy-password", "tiger4")
	a.Typed = map[string]string{"admin-password": "tiger5", "users": "eve:tiger6", "set": "a_token=tiger7", "http-proxy": "http://me:tiger8", "hosts": "n[1:3]"}
	_, err := e.Keep(a, true)
	must(t, err)
	info, err := os.Stat(e.drafts.path)
	must(t, err)
	if kept := content(t, e.drafts.path); strings.Contains(kept, "tiger") || info.Mode().Perm() != 0o600 {
		t.Errorf("mode %v:\n%s", info.Mode(), kept)
	}
	if draft := e.Unfinished(); !draft.Incomplete || draft.Spec.Login.Admin != a.Spec.Login.Admin || !cmp.Equal(draft.Typed, map[string]string{"hosts": "n[1:3]"}) {
		t.Errorf("%+v", draft)
	}
}

func TestAResumedDraftKeepsEachSavedSecretWithItsVariable(t *testing.T) {
	inFolderWith(t, nil)
	e := New(cluster.Machine{})
	must(t, prepare(t, e, answered(t, e, "hosts", "m.example.test", "admin-password", "x", "set", "a_password=first\nb_password=second")).Commit())
	e = open(t, "mycluster")
	a := e.Start()
	variables := cluster.Questions()[len(cluster.Questions())-1]
	var err error
	a.Spec, err = Answer(a.Spec, variables, Items(a.Spec, variables)[1])
	must(t, err)
	_, err = e.Keep(a, true)
	must(t, err)
	draft := e.Unfinished()
	if diff := cmp.Diff(e.Review(a.Spec).files, e.Review(draft.Spec).files); diff != "" || draft.Incomplete {
		t.Errorf("incomplete: %v\n%s", draft.Incomplete, diff)
	}
}

func TestADraftGoesOnceItIsSavedOrTakenBack(t *testing.T) {
	for name, end := range map[string]func(*testing.T, *Editor, Answers) Answers{
		"saved":      func(t *testing.T, e *Editor, a Answers) Answers { must(t, prepare(t, e, a).Commit()); return a },
		"taken back": func(_ *testing.T, e *Editor, _ Answers) Answers { return e.Start() },
	} {
		t.Run(name, func(t *testing.T) {
			inFolderWith(t, map[string]string{"hosts": small})
			e := open(t, "hosts")
			a := answered(t, e, "set", "mine=yours")
			if kept, err := e.Keep(a, false); !kept || New(cluster.Machine{}).Unfinished() != nil {
				t.Fatalf("want a draft for this file alone: %v", err)
			}
			if kept, _ := e.Keep(end(t, e, a), true); kept || e.Unfinished() != nil {
				t.Error("the draft is still there")
			}
		})
	}
}

func TestADamagedDraftIsNotOffered(t *testing.T) {
	inFolderWith(t, nil)
	e := New(cluster.Machine{})
	must(t, os.MkdirAll(filepath.Dir(e.drafts.path), 0o700))
	for _, damaged := range []string{"", `{"Spec":`, `{"Spec":null}`, `{"Spec":{"Hosts":7}}`} {
		must(t, os.WriteFile(e.drafts.path, []byte(damaged), 0o600))
		if e.Unfinished() != nil {
			t.Errorf("%q is offered", damaged)
		}
	}
}

// Opened, left as a draft and resumed, a real inventory comes out as it went in.
func TestRealInventoriesSurviveADraft(t *testing.T) {
	examples, _ := filepath.Glob(filepath.Join(testenv.Shared(t, "upstream-inventories"), "*", "*"))
	cases, _ := fs.Glob(os.DirFS(testenv.Shared(t, "cases")), "*/*.ini")
	for _, name := range cases {
		examples = append(examples, filepath.Join(testenv.Shared(t, "cases"), name))
	}
	inFolderWith(t, nil)
	for _, path := range examples {
		e, err := Open(path, cluster.Machine{})
		if _, refused := errors.AsType[*UnreadableError](err); refused {
			continue
		}
		must(t, err)
		a := e.Start()
		a.Place = "elsewhere"
		_, err = e.Keep(a, true)
		must(t, err)
		r := e.Review(e.Unfinished().Spec)
		if diff := cmp.Diff(content(t, path), string(r.files.Inventory)); diff != "" || len(r.Obstacles()) > 0 {
			t.Errorf("%s: %v\n%s", path, r.Obstacles(), diff)
		}
	}
}

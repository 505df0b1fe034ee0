package wizard

import (
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/charmbracelet/x/ansi"
	"github.com/google/go-cmp/cmp"

	"originate/internal/editor"
	"originate/inventory/cluster"
)

func (d *driver) golden(name string) *driver {
	d.t.Helper()
	path := filepath.Join(testdata, name+".golden")
	if os.Getenv("ORIGINATE_TEST_UPDATE") != "" {
		if err := os.WriteFile(path, []byte(d.screen()), 0o644); err != nil {
			d.t.Fatal(err)
		}
	}
	if diff := cmp.Diff(read(d.t, path), d.screen()); diff != "" {
		d.t.Errorf("%s differs; ORIGINATE_TEST_UPDATE=1 accepts it:\n%s", name, diff)
	}
	return d
}

func TestGoldenViews(t *testing.T) {
	d := start(t).golden("layout").keys("down", "down", "enter").golden("release")
	d.resize(140, 24).keys("down").golden("release-wide").resize(80, 24).keys("up", "enter")
	d.paste("master[1:3].example.test lb.example.test node[1:2].example.test").golden("hosts")
	d.keys("enter", "hunter2", "enter", "hun").golden("password").keys("ter2", "enter").golden("review")
	d.choose("Hosts").keys("down", "down", "right", "enter").golden("table")
	t.Setenv("LC_ALL", "C")
	d.golden("table-ascii")
}

func TestReviewShowsTheWholeSubdomainAt80x24(t *testing.T) {
	start(t).toReview(0, "192.168.100.200").shows("*.apps.192.168.100.200.nip.io")
}

func TestEveryQuestionFits80x24AndHasHelp(t *testing.T) {
	d := start(t).toReview(1, "master.example.test node[1:2].example.test")
	for _, q := range cluster.Questions() {
		d.open(d.pageFor(q))
		d.resize(80, 24).shows(editor.Heading(q)).hides("more in the help")
		d.keys("f1").shows(append([]string{"--" + q.Flag}, q.Variables...)...).keys("esc", "esc").shows("Export")
	}
}

// Whatever is pressed, at any size, nothing panics, spills over the screen or escapes ASCII.
func TestRandomKeys(t *testing.T) {
	keys := slices.Concat(slices.Sorted(maps.Keys(namedKeys)),
		[]string{"down", "down", "down", "down", "enter", "enter", "enter", "?", "e", " ", "n1", "o", "a=1", "日本"})
	pastes := []string{"a\rb\r", "\x1b[31mred\a", "x[1:40]", "k=v\nl={{ w }}", "\r", strings.Repeat("é", 300)}
	for seed := range uint64(12) {
		random := rand.New(rand.NewPCG(seed, 0))
		var d *driver
		switch seed % 3 {
		case 0:
			d = start(t)
		case 1:
			d = start(t).toReview(1, "m.example.test n[1:30].example.test")
		default:
			d = startOn(t, "hosts", handWritten)
		}
		t.Setenv("LC_ALL", "C")
		for range 400 {
			switch n := random.IntN(20); n {
			case 0:
				d.resize(random.IntN(160), 1+random.IntN(50))
			case 1:
				d.paste(pastes[random.IntN(len(pastes))])
			default:
				d.keys(keys[random.IntN(len(keys))])
			}
			d.ended, d.waiting, d.outcome = false, false, editor.Outcome{}
			lines := strings.Split(strings.TrimSuffix(d.screen(), "\n"), "\n")
			spills := func(line string) bool {
				return ansi.StringWidth(line) > d.width || strings.ContainsFunc(line, func(r rune) bool { return r > '~' || unicode.IsControl(r) })
			}
			if len(lines) != d.height || slices.ContainsFunc(lines, spills) {
				t.Fatalf("seed %d, %dx%d:\n%s", seed, d.width, d.height, d.screen())
			}
		}
	}
}

package wizard

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"originate/internal/editor"
	"originate/inventory/cluster"
)

// driver plays the part of Bubble Tea, running each command to its end before the next key.
type driver struct {
	*wizard
	t     testing.TB
	ended bool
}

var (
	testMachine = cluster.Machine{Name: "laptop.example.test", User: "me"}
	testHosts   = []cluster.Option{{Value: "lab.example.test", Hint: "in ~/.ssh/config"}, {Value: "lb.example.test", Hint: "in ~/.ssh/config"}}
	testdata, _ = filepath.Abs("testdata")
)

// isolate gives a test its own working folder and drafts.
func isolate(t testing.TB) {
	t.Chdir(t.TempDir())
	t.Setenv("XDG_STATE_HOME", t.TempDir())
	t.Setenv("LC_ALL", "C.UTF-8")
}

func start(t testing.TB) *driver {
	isolate(t)
	return drive(t, editor.New(testMachine))
}

func startOn(t testing.TB, name, content string) *driver {
	t.Helper()
	isolate(t)
	if err := os.WriteFile(name, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	e, err := editor.Open(name, testMachine)
	if err != nil {
		t.Fatal(err)
	}
	return drive(t, e)
}

func drive(t testing.TB, e *editor.Editor) *driver {
	answers := e.Start()
	d := &driver{wizard: newWizard(e, &answers, testHosts), t: t}
	d.run(d.Init())
	return d.resize(80, 24)
}

func (d *driver) run(cmd tea.Cmd) {
	if cmd == nil {
		return
	}
	switch msg := cmd().(type) {
	case tea.BatchMsg:
		for _, cmd := range msg {
			d.run(cmd)
		}
	case tea.QuitMsg:
		d.ended = true
	default:
		d.send(msg)
	}
}

func (d *driver) send(msg tea.Msg) *driver {
	_, cmd := d.Update(msg)
	d.View()
	d.run(cmd)
	return d
}

func (d *driver) resize(width, height int) *driver {
	return d.send(tea.WindowSizeMsg{Width: width, Height: height})
}

var namedKeys = map[string]tea.KeyPressMsg{
	"enter": {Code: tea.KeyEnter}, "esc": {Code: tea.KeyEscape}, "tab": {Code: tea.KeyTab},
	"up": {Code: tea.KeyUp}, "down": {Code: tea.KeyDown}, "left": {Code: tea.KeyLeft}, "right": {Code: tea.KeyRight},
	"pgdown": {Code: tea.KeyPgDown}, "home": {Code: tea.KeyHome}, "end": {Code: tea.KeyEnd}, "delete": {Code: tea.KeyDelete}, "f1": {Code: tea.KeyF1},
	"backspace": {Code: tea.KeyBackspace}, "clear": {Code: 'u', Mod: tea.ModCtrl},
}

// keys presses the named keys, and types any other word.
func (d *driver) keys(keys ...string) *driver {
	for _, key := range keys {
		if named, ok := namedKeys[key]; ok {
			d.send(named)
			continue
		}
		for _, r := range key {
			d.send(tea.KeyPressMsg{Code: r, Text: string(r)})
		}
	}
	return d
}

func (d *driver) paste(text string) *driver { return d.send(tea.PasteMsg{Content: text}) }

// toReview answers the four questions for a layout, which is given by its row.
func (d *driver) toReview(layout int, hosts string) *driver {
	d.keys(slices.Repeat([]string{"down"}, layout)...).keys("enter", "enter").paste(hosts)
	return d.keys("enter", "hunter2", "enter", "hunter2", "enter").shows("[ Install ]")
}

// choose moves down to the row with a label, and opens it.
func (d *driver) choose(label string) *driver {
	d.t.Helper()
	for range 30 {
		if strings.Contains(d.screen(), "› "+label) {
			return d.keys("enter")
		}
		d.keys("down")
	}
	d.t.Fatalf("no row %q:\n%s", label, d.screen())
	return nil
}

func (d *driver) screen() string {
	lines := strings.Split(ansi.Strip(d.View().Content), "\n")
	for i, line := range lines {
		lines[i] = strings.TrimRight(line, " ")
	}
	return strings.Join(lines, "\n") + "\n"
}

// shows finds each text on the screen, however it was wrapped.
func (d *driver) shows(texts ...string) *driver {
	d.t.Helper()
	for _, text := range texts {
		if !strings.Contains(strings.Join(strings.Fields(d.screen()), " "), text) {
			d.t.Fatalf("no %q on the screen:\n%s", text, d.screen())
		}
	}
	return d
}

func (d *driver) hides(text string) *driver {
	d.t.Helper()
	if strings.Contains(d.screen(), text) {
		d.t.Fatalf("%q is on the screen:\n%s", text, d.screen())
	}
	return d
}

func read(t testing.TB, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

const handWritten = `# our lab
[OSEv3:children]
masters
nodes
etcd

[OSEv3:vars]
openshift_deployment_type=origin
openshift_release=v3.11
our_own = "stays"
oreg_auth_password=swordfish

[masters]
m.example.test
[etcd]
m.example.test
[nodes]
m.example.test openshift_node_group_name=node-config-all-in-one  # the big one
`

package main

import (
	"context"
	"os"
	"path/filepath"
	"regexp"
	"testing"

	tea "charm.land/bubbletea/v2"

	"originate/internal/editor"
	"originate/internal/termtest"
	"originate/internal/testenv"
	"originate/inventory/cluster"
	"originate/tui"
)

// watchingModes runs a command between two prints of the terminal's modes.
const watchingModes = `trap : INT; stty -g; "$0" "$@"; stty -g`

func sameModesAtBothEnds(t *testing.T, term *termtest.Terminal) {
	t.Helper()
	term.ExitStatus()
	modes := regexp.MustCompile(`\w+(:[\w=]+){15,}`).FindAllString(term.Output(), -1)
	if len(modes) != 2 || modes[0] != modes[1] {
		t.Errorf("the terminal was not restored: %q\n%s", modes, term.Screen())
	}
}

func TestInterruptingAPlainPasswordRestoresTheEcho(t *testing.T) {
	term := termtest.Start(t, inHome(t.TempDir(), "sh", "-c", watchingModes, testenv.Binary(t), "--plain"), 200, 100)
	term.WaitFor("[All-in-one]:")
	term.Send("\r\rm.example.test\r")
	term.WaitFor("(not shown):")
	term.Send(termtest.CtrlC)
	sameModesAtBothEnds(t, term)
}

// crasher panics where it is told to.
type crasher struct{ in string }

func (c crasher) Init() tea.Cmd {
	return func() tea.Msg {
		c.crashIn("command")
		return c
	}
}

func (c crasher) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	if msg == c {
		c.crashIn("update")
	}
	return c, nil
}

func (c crasher) View() tea.View {
	c.crashIn("view")
	return tea.View{AltScreen: true}
}

func (c crasher) crashIn(place string) {
	if place == c.in {
		panic("on purpose")
	}
}

func TestAPanicRestoresTheTerminalAndKeepsTheAnswers(t *testing.T) {
	if place := os.Getenv("ORIGINATE_TEST_CRASH"); place != "" {
		_, _ = keepingDraft(t.Context(), editor.New(cluster.Machine{}), func(ctx context.Context, _ *editor.Editor, a *editor.Answers) (editor.Outcome, error) {
			a.Place = "precious"
			crasher{place}.crashIn("line mode")
			_, err := tui.Run(ctx, crasher{place})
			return editor.Outcome{}, err
		})
		return
	}
	self, _ := os.Executable()
	for _, place := range []string{"update", "view", "command", "line mode"} {
		dir := t.TempDir()
		term := termtest.Start(t, inHome(dir, "sh", "-c", watchingModes, self, "-test.run=^"+t.Name()+"$"), 200, 100, "ORIGINATE_TEST_CRASH="+place)
		sameModesAtBothEnds(t, term)
		term.WaitFor("on purpose")
		t.Setenv("XDG_STATE_HOME", filepath.Join(dir, ".local", "state"))
		if draft := editor.New(cluster.Machine{}).Unfinished(); draft == nil || draft.Place != "precious" {
			t.Errorf("a panic in the %s lost the answers", place)
		}
	}
}

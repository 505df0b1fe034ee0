package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"unicode"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/crypto/bcrypt"

	"originate/internal/termtest"
	"originate/internal/testenv"
)

// inHome makes a command that has dir for its working folder and its home.
func inHome(dir, program string, args ...string) *exec.Cmd {
	cmd := exec.Command(program, args...)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), "HOME="+dir, "XDG_STATE_HOME=")
	return cmd
}

// clusterFiles reads a folder, checking the password's hash and leaving it out, since its salt is random.
func clusterFiles(t *testing.T, dir, password string) map[string]string {
	t.Helper()
	files := map[string]string{}
	entries, _ := os.ReadDir(dir)
	hashes := 0
	for _, entry := range entries {
		content, _ := os.ReadFile(filepath.Join(dir, entry.Name()))
		files[entry.Name()] = regexp.MustCompile(`\$2a\$[$./\w]{56}`).ReplaceAllStringFunc(string(content), func(hash string) string {
			if bcrypt.CompareHashAndPassword([]byte(hash), []byte(password)) == nil {
				hashes++
			}
			return "HASH"
		})
	}
	if hashes != 1 {
		t.Errorf("%s holds the password's hash %d times", dir, hashes)
	}
	return files
}

func TestBothWizardsAndNewGiveTheSameFiles(t *testing.T) {
	const password = `p?ss "w#rd`
	binary := testenv.Binary(t)
	for row, layout := range []struct{ hosts, flags string }{
		{"192.0.2.11", "--all-in-one 192.0.2.11"},
		{"m.example.test n[1:2].example.test", "--master m.example.test --node n[1:2].example.test"},
		{"m[1:3].example.test lb.example.test n1.example.test", "--master m[1:3].example.test --lb lb.example.test --node n1.example.test"},
	} {
		dir := t.TempDir()
		flags := inHome(dir, binary, append([]string{"new", "flags", "--release", "3.10", "--admin-password-stdin"}, strings.Fields(layout.flags)...)...)
		flags.Stdin = strings.NewReader(password)
		if out, err := flags.CombinedOutput(); err != nil {
			t.Fatalf("%v\n%s", err, out)
		}

		full := termtest.Start(t, inHome(dir, binary), 80, 24)
		full.WaitFor("All-in-one")
		full.Send(strings.Repeat(termtest.Down, row), termtest.Enter, termtest.Down, termtest.Enter)
		full.Paste(strings.ReplaceAll(layout.hosts, " ", "\r"))
		full.Send(termtest.Enter, password, termtest.Enter, password, termtest.Enter, termtest.Right)
		full.WaitFor("[ Save ]")
		full.Send(termtest.Enter)
		full.WaitFor("originate install mycluster")

		lines := termtest.Start(t, inHome(dir, binary, "--plain"), 80, 200)
		for _, turn := range [][2]string{
			{"[All-in-one]:", fmt.Sprint(row + 1)}, {"[3.11]:", "3.10"}, {"Hosts:", layout.hosts},
			{"(not shown):", password}, {"Again:", password}, {"Number:", "save"},
		} {
			lines.WaitFor(turn[0])
			lines.Send(turn[1], termtest.Enter)
		}
		if full.ExitStatus() != 0 || lines.ExitStatus() != 0 || strings.Contains(lines.Output(), "\x1b") || strings.Contains(lines.Output(), password) {
			t.Errorf("a wizard failed, or --plain wrote an escape or the password:\n%s\n%q", full.Screen(), lines.Output())
		}
		want := clusterFiles(t, filepath.Join(dir, "flags"), password)
		for _, folder := range []string{"mycluster", "mycluster2"} {
			if diff := cmp.Diff(want, clusterFiles(t, filepath.Join(dir, folder), password)); diff != "" {
				t.Errorf("%s, %s:\n%s", layout.hosts, folder, diff)
			}
		}
	}
}

func TestWizardKeepsADraftHoweverItIsEnded(t *testing.T) {
	for name, signal := range map[string]os.Signal{"ctrl+c": nil, "hang-up": syscall.SIGHUP, "terminate": syscall.SIGTERM} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			cmd := inHome(dir, testenv.Binary(t))
			term := termtest.Start(t, cmd, 80, 24)
			term.WaitFor("All-in-one")
			term.Send(termtest.Enter, termtest.Enter, termtest.Esc, termtest.Enter, "half.typed")
			term.WaitFor("half.typed")
			if signal == nil {
				term.Send(termtest.CtrlC)
			} else if err := cmd.Process.Signal(signal); err != nil {
				t.Fatal(err)
			}
			if term.WaitFor("kept as a draft"); term.ExitStatus() != 130 {
				t.Errorf("exit status %d", term.ExitStatus())
			}
			term = termtest.Start(t, inHome(dir, testenv.Binary(t)), 80, 24)
			term.WaitFor("Resume")
			term.Send(termtest.Enter)
			term.WaitFor("half.typed")
		})
	}
}

func TestWizardResizesWithoutColourOrUTF8(t *testing.T) {
	term := termtest.Start(t, inHome(t.TempDir(), testenv.Binary(t)), 80, 24, "NO_COLOR=1", "LC_ALL=C")
	term.WaitFor("> All-in-one")
	term.Resize(140, 40)
	term.WaitFor("[OSEv3:vars]")
	term.Send(termtest.Esc)
	colour := regexp.MustCompile(`\x1b\[(\d+;)*(3[0-8]|4[0-8]|9[0-7])(;\d+)*m`)
	if term.ExitStatus() != 0 || colour.MatchString(term.Output()) || strings.ContainsFunc(term.Output(), func(r rune) bool { return r > unicode.MaxASCII }) {
		t.Errorf("exit status %d after %q", term.ExitStatus(), term.Output())
	}
}

func TestWizardShowsTheSyntaxErrorsOfAFileItCannotOpen(t *testing.T) {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "hosts"), []byte("[masters]\nm\n[nodes\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	term := termtest.Start(t, inHome(dir, testenv.Binary(t), "hosts"), 100, 24)
	if term.WaitFor("hosts:3: error"); term.ExitStatus() != 1 {
		t.Errorf("exit status %d", term.ExitStatus())
	}
}

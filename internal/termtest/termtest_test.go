package termtest

import (
	"os/exec"
	"strings"
	"testing"
)

func TestDrivesAProgram(t *testing.T) {
	script := `printf 'gone\033[2J\033[Hname? '; read name; stty size; echo "hello $name"; exit 3`
	term := Start(t, exec.Command("sh", "-c", script), 80, 24)
	term.WaitFor("name?")
	term.Resize(100, 30)
	term.Send("world", Enter)
	if status := term.ExitStatus(); status != 3 {
		t.Errorf("exit status %d, want 3", status)
	}
	if screen := term.WaitFor("hello world"); !strings.Contains(screen, "30 100") || strings.Contains(screen, "gone") {
		t.Errorf("want the new size and no erased text:\n%s", screen)
	}
}

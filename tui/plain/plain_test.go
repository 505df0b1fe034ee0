package plain

import (
	"errors"
	"io"
	"os"
	"strings"
	"testing"

	"originate/internal/editor"
	"originate/inventory/cluster"
)

// converse types the lines, then ends the input. It returns the transcript, in which hidden lines do not show.
func converse(t *testing.T, e *editor.Editor, lines ...string) (*wizard, string) {
	t.Helper()
	var out strings.Builder
	answers := e.Start()
	w := &wizard{editor: e, answers: &answers, console: console{out: &out, read: func(prompt string, hidden bool) (string, error) {
		out.WriteString(prompt)
		if len(lines) == 0 {
			return "", io.EOF
		}
		line := lines[0]
		if lines = lines[1:]; !hidden {
			out.WriteString(line)
		}
		out.WriteString("\n")
		return line, nil
	}}}
	if err := w.run(); err != nil && !errors.Is(err, io.EOF) || len(lines) > 0 {
		t.Fatalf("%v, with %q left:\n%s", err, lines, &out)
	}
	return w, out.String()
}

func fresh(t *testing.T) *editor.Editor {
	t.Chdir(t.TempDir())
	t.Setenv("XDG_STATE_HOME", t.TempDir())
	t.Setenv("HOME", t.TempDir())
	return editor.New(cluster.Machine{})
}

func toReview(more ...string) []string {
	return append([]string{"2", "", "m.example.test n[1:2].example.test", "tiger", "tiger"}, more...)
}

func contains(t *testing.T, text string, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if !strings.Contains(strings.Join(strings.Fields(text), " "), want) {
			t.Errorf("no %q in:\n%s", want, text)
		}
	}
}

func saved(t *testing.T, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

func TestBackHelpAndRefusals(t *testing.T) {
	w, said := converse(t, fresh(t), "<", "9", "multi-node", "?", "3.10", "one.example.test", "<", "<", "", "",
		strings.Repeat("a", 5000), "m.example.test n.example.test", "", "tiger", "lion", "<", "", "tiger", "tiger", "", "<", "", "save")
	contains(t, said, "first page", "a number from 1 to 3", "openshift_pkg_version", "at least two hosts", "[3.10]", "[Multi-node]",
		"longer than a terminal takes", "passwords differ", "[unchanged]", "*.apps.example.test")
	contains(t, saved(t, w.outcome.Saved+"/inventory.ini"), "openshift_release=v3.10", "n.example.test")
	if strings.ContainsAny(said, "\x1b\r") || strings.Contains(said, "tiger") {
		t.Errorf("a control character or the password shows:\n%q", said)
	}
}

func TestChangesEveryKindOfAnswer(t *testing.T) {
	_, said := converse(t, fresh(t), toReview("change",
		"hosts", "add hosts", "x.example.test", "remove a host", "n2.example.test", "set the roles of a host", "3", "boss",
		"set the roles of a host", "3", "infra, compute", "list the hosts", "",
		"networks", "pod network", "nonsense", "10.64.0.0/14", "",
		"add-ons", "monitoring", "no", "",
		"users", "more users", "bob:lion", "eve:lion", "-2", "-9", "", "",
		"other variables", "openshift_disable_ch?", "openshift_relase=1", "", "",
		"checks", "folder", "lab", "save")...)
	contains(t, said, "boss is not a role", "3. x.example.test: infra, compute", "no item 9", "openshift_disable_check=", "did you mean")
	inventory := saved(t, "lab/inventory.ini")
	contains(t, inventory, "10.64.0.0/14", "monitoring_operator_install=False", "'bob'", "x.example.test")
	if strings.Contains(inventory, "'eve'") || strings.Contains(inventory, "n2.example") || strings.Contains(said, "lion") {
		t.Errorf("something removed was saved, or a password shows:\n%s\n%s", inventory, said)
	}
}

func TestShowsTheDiffAndAsksBeforeReplacing(t *testing.T) {
	converse(t, fresh(t), toReview("export", "yaml", "", "save")...)
	contains(t, saved(t, "mycluster-export.yml"), "m.example.test:")
	e, err := editor.Open("mycluster", cluster.Machine{})
	if err != nil {
		t.Fatal(err)
	}
	w, said := converse(t, e, "change", "release", "3.9", "", "install", "", "install", "yes")
	contains(t, said, "Changed: Ansible", "-openshift_release=v3.11", "+openshift_release=v3.9")
	if !w.outcome.Install || strings.Count(said, "Save these changes?") != 2 {
		t.Errorf("outcome %+v after:\n%s", w.outcome, said)
	}
}

func TestResumesADraft(t *testing.T) {
	converse(t, fresh(t), "3", "3.9")
	_, said := converse(t, editor.New(cluster.Machine{}), "")
	contains(t, said, "without saving", "[3.9]")
}

func TestAVersionOfAnotherSeriesSwitchesTheRelease(t *testing.T) {
	_, out := converse(t, fresh(t), toReview("change", "exact versions", "package version", "3.9.0")...)
	contains(t, out, "switches the release from 3.11 to 3.9", "openshift_release: v3.9", "Changed: Ansible 2.9.13 becomes 2.7.10")
}

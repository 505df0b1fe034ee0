package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/cpuguy83/go-md2man/v2/md2man"
	"github.com/spf13/cobra"

	"originate/internal/testenv"
)

const manualNotes = "`TARGET` is a cluster folder or any inventory file. `DIR` is a cluster folder.\n\n" +
	"The exit status is 0 when all is well (warnings included), 1 when errors were found or a run failed, 2 for wrong usage or " +
	"a file that cannot be opened, and 130 when interrupted. Results go to standard output and everything else to standard " +
	"error. No command prompts without a terminal.\n\n" +
	"With `--json`, `check`, `doctor`, `preflight` and `diagnose` print `{\"findings\": [...]}`. A finding has `id`, `severity` " +
	"(`error`, `warning` or `note`), `file`, `line`, `host`, `message`, `why`, `fix` and `evidence`; empty fields are left out.\n"

// The command reference and the man page are the commands' own help.
func TestManualsAreCurrent(t *testing.T) {
	root := newRoot()
	var commands strings.Builder
	for _, cmd := range append([]*cobra.Command{root}, root.Commands()...) {
		if !cmd.Hidden {
			help := strings.Join([]string{cmd.Long, cmd.Example, cmd.LocalFlags().FlagUsagesWrapped(110)}, "\n\n")
			fmt.Fprintf(&commands, "\n## %s\n\n```\n%s\n\n%s\n```\n", cmd.CommandPath(), cmd.UseLine(), strings.TrimSpace(help))
		}
	}
	page := "# originate 1\n\n# NAME\n\noriginate - " + root.Short + "\n\n# DESCRIPTION\n\n" + manualNotes + "\n# COMMANDS\n" + commands.String()
	for name, want := range map[string]string{
		"commands.md": "# Commands\n\n" + manualNotes + commands.String(),
		"originate.1": string(md2man.Render([]byte(page))),
	} {
		path := filepath.Join(testenv.Checkout(t), "docs", name)
		if os.Getenv("ORIGINATE_TEST_UPDATE") != "" {
			if err := os.WriteFile(path, []byte(want), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		if got, _ := os.ReadFile(path); string(got) != want {
			t.Errorf("docs/%s is out of date; run the tests with ORIGINATE_TEST_UPDATE=1", name)
		}
	}
}

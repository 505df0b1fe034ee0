package diagnose

import (
	"io"
	"strings"
	"testing"

	"originate/internal/text"
)

func FuzzReadLog(f *testing.F) {
	for _, disguise := range disguises {
		f.Add(disguise(failingLog))
	}
	f.Add("Failure summary:\n  1. Hosts: a\n     Task: x\n     Message: y\nMaster Install : In Progress\nERROR! z\n")
	f.Add("An exception occurred during task execution. The error was: x\nfatal: [a]: FAILED! =>\n  msg: y\n\nSTDERR:\n\nz\n")
	f.Add(`{"at":1,"kind":"end","end":{"outcome":"failed","findings":[{"id":"x","severity":"error"}]}}`)
	f.Fuzz(func(t *testing.T, log string) {
		var d Diagnoser
		if _, err := d.ReadLog("x", strings.NewReader(log)); err != nil {
			return
		}
		for _, found := range d.Findings(Known{}) {
			for _, line := range append(found.Evidence, found.Host) {
				if text.Line(line) != line || len(line) > 3*maxEvidenceWidth {
					t.Errorf("not fit to show: %q", line)
				}
			}
		}
	})
}

// verboseTask is one task as -vvv prints it.
var verboseTask = task("role : Copy a file") + "task path: /srv/roles/role/tasks/main.yml:12\n" +
	"Monday 04 March 2019  10:20:41 +0000 (0:00:00.084)       0:00:10.084 ******* \nUsing module file /srv/modules/copy.py\n" +
	strings.Repeat("<a> SSH: EXEC ssh -C -o ControlMaster=auto -o ControlPersist=600s -o User=root a '/bin/sh -c '\"'\"'/usr/bin/python && sleep 0'\"'\"''\n", 3) +
	`<a> (0, '\n{"changed": true, "path": "` + strings.Repeat("x", 600) + `"}\n', '')` + "\n" +
	"changed: [a] => {\n" + strings.Repeat("            \"follow\": false, \n", 40) + "}\n" +
	task("role : Skip") + "skipping: [a] => {\n    \"changed\": false, \n    \"skip_reason\": \"Conditional result was False\"\n}\n"

func BenchmarkVerboseLog(b *testing.B) {
	log := strings.Repeat(verboseTask, 20<<20/len(verboseTask))
	b.SetBytes(int64(len(log)))
	for b.Loop() {
		var d Diagnoser
		_, err := d.ReadLog("x", io.MultiReader(strings.NewReader(log), strings.NewReader(failingLog)))
		if err != nil || len(d.Findings(Known{})) != 1 {
			b.Fatal("the failure was not found", err)
		}
	}
}

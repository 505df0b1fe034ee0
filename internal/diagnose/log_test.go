package diagnose

import (
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"originate/internal/fault"
	"originate/internal/finding"
)

// Both have an ignored failure that would match a signature. Only the first then fails, with its cause in a debug task.
var (
	beginning = play("Master Install Checkpoint Start") + task("Mark") + "ok: [a]\n" + play("Configure masters") +
		task("Probe") + fatal("a", "Failed to connect to the host via ssh: Permission denied (publickey). It does not matter, and this line is long.") + "...ignoring\n" +
		task("role : Wait for control plane pods to appear") + "FAILED - RETRYING: Wait for control plane pods to appear (2 retries left).\n"
	failingLog = beginning + `failed: [a] (item=api) => {"attempts": 2, "msg": {"returncode": 1, "stderr": "refused"}}` + "\n...ignoring\n" +
		task("role : debug") + "ok: [a] => {\n    \"msg\": [\n        \"E0101 a long way into a line of the journal: Post https://a:8443/api: dial tcp 127.0.1.1:8443: refused\"\n    ]\n}\n" +
		task("role : Report control plane errors") + fatal("a", "Control plane pods didn't come up") + recap("a", 1)
	healthyLog = beginning + "ok: [a] => (item=api)\n" + task("Next") + "changed: [a]\n" + recap("a", 0)
)

func eachLine(change func(i int, line string) string) func(string) string {
	return func(log string) string {
		lines := strings.Split(log, "\n")
		for i, line := range lines {
			lines[i] = change(i, line)
		}
		return strings.Join(lines, "\n")
	}
}

func prefixed(format string) func(string) string {
	return eachLine(func(i int, line string) string { return strings.ReplaceAll(format, "#", fmt.Sprint(i*7)) + line })
}

func asJSONString(log string) string {
	quoted, _ := json.Marshal(log)
	return strings.NewReplacer(`\u003e`, ">", `\u003c`, "<").Replace(string(quoted))
}

var disguises = map[string]func(string) string{
	"plain":           func(log string) string { return log },
	"CRLF":            strings.NewReplacer("\n", "\r\n").Replace,
	"CR":              strings.NewReplacer("\n", "\r").Replace,
	"double spaced":   strings.NewReplacer("\n", "\n\n").Replace,
	"no blank lines":  strings.NewReplacer("\n\n", "\n").Replace,
	"no-break spaces": strings.NewReplacer(" ", "\u00a0").Replace,
	"HTML":            strings.NewReplacer(">", "&gt;", `"`, "&quot;").Replace,
	"byte order mark": func(log string) string { return "\ufeff" + log },
	"UTF-16": func(log string) string {
		encoded, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(log)
		return encoded
	},
	"colour":        eachLine(func(_ int, line string) string { return "\x1b[0;31m" + line + "\x1b[0m" }),
	"lost escapes":  eachLine(func(_ int, line string) string { return "[0;31m" + line + "[0m" }),
	"indent lost":   eachLine(func(_ int, line string) string { return strings.TrimSpace(line) }),
	"quoted":        prefixed("> "),
	"indented":      prefixed("    "),
	"log_path":      prefixed("2019-03-04 10:20:41,# p=77 u=root n=ansible | "),
	"timestamps":    prefixed("[2019-03-04T10:20:#.1Z] "),
	"journal":       prefixed("Mar 04 10:20:# box cloud-init[15]: "),
	"vagrant":       prefixed("    master: "),
	"fenced":        func(log string) string { return "It fails, see below.\n```\n" + log + "```\nAny idea?" },
	"a JSON string": func(log string) string { return `{"message": ` + asJSONString(log) + "}" },
	"twice escaped": func(log string) string { return asJSONString(asJSONString(log)) },
	"wrapped": eachLine(func(_ int, line string) string {
		var pieces []string
		for piece := range slices.Chunk([]byte(line), 80) {
			pieces = append(pieces, string(piece))
		}
		return strings.Join(pieces, "\n")
	}),
}

func TestALogReadsTheSameInAnyDisguise(t *testing.T) {
	for name, disguise := range disguises {
		t.Run(name, func(t *testing.T) {
			expect(t, read(t, disguise(healthyLog)).Findings(Known{}))
			findings := read(t, disguise(failingLog)).Findings(Known{})
			expect(t, findings, "hostname-is-loopback")
			want := []string{"phase: Master Install", "task: role : Report control plane errors", "Control plane pods didn't come up"}
			if f := findings[0]; f.Host != "a" || len(f.Evidence) != 4 || !slices.Equal(f.Evidence[:3], want) || !strings.Contains(f.Evidence[3], "127.0.1.1") {
				t.Errorf("got %s", f.Render(0))
			}
		})
	}
}

func TestWhatCountsAsAFailure(t *testing.T) {
	const full, refused = "No space left on device", "Permission denied (publickey)"
	const noHosts = " [WARNING]: provided hosts list is empty, only localhost is available\n"
	failed := play("One") + task("Write") + fatal("a", full)
	passed := play("One") + task("Write") + "changed: [a]\n" + recap("a", 0)
	for name, c := range map[string]struct {
		log  string
		want []string
	}{
		"nothing":                           {"", nil},
		"prose":                             {"Has anyone seen an error like this? It failed: [yesterday] too.\n", nil},
		"rescued, by the recap":             {failed + task("Rescue") + "ok: [a]\n" + recap("a", 0), nil},
		"rescued, by a later play":          {failed + task("Rescue") + "ok: [a]\n" + play("Two") + task("On") + "ok: [a]\n" + recap("a", 1), nil},
		"an always block":                   {failed + task("Clean up") + "ok: [a]\n\tto retry, use: --limit @x\n" + recap("a", 1), []string{"disk-full"}},
		"another host goes on":              {failed + play("Two") + task("On") + "ok: [b]\n" + recap("b", 0), []string{"disk-full"}},
		"a later run passes":                {failed + recap("a", 1) + passed, nil},
		"another playbook passes":           {failed + recap("a", 1) + play("Uninstall") + recap("a", 0), []string{"disk-full"}},
		"a later run fails otherwise":       {failed + recap("a", 1) + play("One") + task("Log in") + fatal("a", refused), []string{"ssh-login-refused"}},
		"it works for someone else":         {failed + "\nFor me it works:\n" + passed, []string{"disk-full"}},
		"two reports in a thread":           {failed + "\nMine differs:\n" + fatal("b", refused), []string{"disk-full", "ssh-login-refused"}},
		"two hosts, two causes":             {failed + fatal("b", refused), []string{"disk-full", "ssh-login-refused"}},
		"only ssh's status":                 {"<a> (255, '', '" + refused + ".')\n", []string{"ssh-login-refused"}},
		"only ssh's debugging":              {"debug1: Connecting to a port 22.\nssh: connect to host a port 22: No route to host\n", []string{"host-unreachable"}},
		"ssh gets through after all":        {task("Ping") + "<a> (255, '', '" + refused + ".')\nok: [a]\n", nil},
		"a bundle has no inventory":         {noHosts + play("Provision") + task("Route") + "ok: [localhost]\n" + recap("localhost", 0), nil},
		"a bundle fails without one":        {noHosts + play("Provision") + task("Route") + fatal("localhost", full), []string{"disk-full"}},
		"the installer needs one":           {noHosts + play("Populate config host groups") + task("Load") + "ok: [localhost]\n", []string{"inventory-not-parsed"}},
		"prose about variables":             {"A variable that is undefined takes its default.\n", nil},
		"only the recap":                    {recap("a", 1), []string{unknownFailure}},
		"cut off in the result":             {task("Write") + `fatal: [a]: FAILED! => {"msg": "` + full + " and then", []string{"disk-full"}},
		"only the summary":                  {"  1. Hosts:    a\n     Play:     One\n     Task:     Wait for GlusterFS pods\n     Message:  Failed\n", []string{"glusterfs-not-ready"}},
		"line breaks lost":                  {"TASK [Verify that TSB is running] **** " + fatal("a", "no"), []string{"broker-not-ready"}},
		"quoted in a sentence":              {"At `TASK [Write]` I get: " + full + "\n", []string{"disk-full"}},
		"a task's output quotes one":        {task("Show") + "ok: [a] =>\n  msg: |-\n    " + fatal("b", full), nil},
		"the timing table":                  {"role : Wait for control plane pods to appear ------- 64.47s\n", nil},
		"an operator that recovers":         {"level=error msg=\"Service Catalog must be installed\"\nlevel=info msg=\"Ansible-runner exited successfully\"\n", nil},
		"sudo on the control machine":       {task("Sync") + fatal("a -> localhost", "sudo: a password is required"), []string{"sudo-on-control-machine"}},
		"what follows from a bad inventory": {" [WARNING]: Unable to parse /x as an inventory source\n" + task("Groups") + fatal("localhost", "Running etcd as an embedded service is no longer supported"), []string{"inventory-not-parsed"}},
		"Ansible's own error":               {"ERROR! the playbook: x.yml could not be found\n", []string{"playbook-not-found"}},
		"etcd skipped, no failure yet": {
			play("Create etcd server certificates for etcd hosts") + task("etcd : include_tasks") + "skipping: [a]\n" + play("Next"),
			[]string{"ansible-2-7-0-skips-etcd"},
		},
	} {
		t.Run(name, func(t *testing.T) { expect(t, read(t, c.log).Findings(Known{}), c.want...) })
	}
}

func TestWhatMayNotBeAFailureIsOnlyAWarning(t *testing.T) {
	for log, want := range map[string]string{
		task("Try") + fatal("a", "?") + task("Rescue, or always") + "ok: [a]\n" + recap("a", 1): unknownFailure,
		beginning: "control-plane-down",
		"FAILED - RETRYING: [a]: Consult the moon (3 retries left).\n": stillRetrying,
	} {
		findings := read(t, log).Findings(Known{})
		if expect(t, findings, want); findings[0].Severity != finding.Warning {
			t.Errorf("%s is a %s", want, findings[0].Severity)
		}
	}
}

func TestNoPartOfAHealthyLogIsAnError(t *testing.T) {
	lines := strings.SplitAfter(healthyLog, "\n")
	for i := range lines {
		for j := i; j < len(lines); j++ {
			// Without its "...ignoring", nobody could tell.
			if !strings.HasPrefix(lines[j], "fatal:") && read(t, strings.Join(lines[i:j+1], "")).Findings(Known{}).HasErrors() {
				t.Errorf("lines %d to %d give an error", i+1, j+1)
			}
		}
	}
}

type endless byte

func (b endless) Read(p []byte) (int, error) {
	for i := range p {
		p[i] = byte(b)
	}
	return len(p), nil
}

func TestWhatIsNoLogIsRefused(t *testing.T) {
	for want, input := range map[string]io.Reader{
		"line 1 is longer than 16 MiB": endless('x'),
		"is not text":                  strings.NewReader("\x1f\x8b\x08\x00\x00\n"),
	} {
		_, err := new(Diagnoser).ReadLog("x", input)
		if err == nil || !strings.Contains(err.Error(), want) || fault.ExitStatus(err) != fault.ExitUsage {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestAHugeResultKeepsItsEnds(t *testing.T) {
	log := task("Pull") + fatal("a", strings.Repeat("layer ", 1<<20)+"no space left on device")
	expect(t, read(t, log).Findings(Known{}), "disk-full")
}

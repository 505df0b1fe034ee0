package diagnose

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"originate/internal/finding"
	"originate/internal/text"
	"originate/internal/workspace"
	"originate/inventory/secret"
)

// An issue tracker takes about 65,000 characters.
const (
	reportLogLines  = 60
	reportFileBytes = 16 << 10
)

// Report is a Markdown report for an issue tracker: versions, findings, the inventory and the
// end of the log at logPath, which may be empty. Secrets are redacted; host names are not.
func (d *Diagnoser) Report(known Known, findings finding.List, logPath string) (string, error) {
	p := d.presenter(known)
	var b strings.Builder
	b.WriteString("# openshift-ansible run, diagnosed by originate\n")
	if facts := d.facts(); facts != "" {
		b.WriteString(fenced(p.redact(facts)))
	}
	b.WriteString("\n## Findings\n")
	if len(findings) == 0 {
		b.WriteString("\nNo failure was found.\n")
	}
	for _, f := range findings {
		if f.File != "" {
			f.File = filepath.Base(f.File)
		}
		b.WriteString(fenced(p.redact(text.Block(f.Render(100)))))
	}
	if inv := known.Inventory; inv != nil {
		b.WriteString("\n## Inventory, without comments\n")
		for _, file := range inv.Files {
			if filepath.Base(file.Name) != workspace.SecretsFile {
				b.WriteString(fenced("# " + filepath.Base(file.Name) + "\n" + settings(secret.Source(inv, file))))
			}
		}
	}
	if logPath != "" {
		end, err := endOf(logPath, p)
		if err != nil {
			return "", err
		}
		b.WriteString("\n## End of the log\n" + fenced(end))
	}
	return b.String(), nil
}

func (d *Diagnoser) facts() string {
	var facts string
	if r := d.start; r != nil {
		facts = fmt.Sprintf("job: %s\nrelease: %s\nansible: %s\npython: %s\nhosts: %d\nmitogen: %t\n", r.Job, r.Release, r.Ansible, r.Python, len(r.Hosts), r.Fast)
	}
	if d.end != nil {
		facts += sentences("outcome:", string(d.end.Outcome), d.end.Reason)
	}
	return facts
}

func settings(source string) string {
	var b strings.Builder
	for line := range strings.Lines(source) {
		if trimmed := strings.TrimSpace(line); trimmed == "" || trimmed[0] == '#' || trimmed[0] == ';' {
			continue
		}
		if b.Len()+len(line) > reportFileBytes {
			return b.String() + "# (the rest is left out)"
		}
		b.WriteString(line)
	}
	return b.String()
}

func endOf(path string, p presenter) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	_, tooShort := file.Seek(-maxPassage, io.SeekEnd)
	end, err := io.ReadAll(file)
	lines := strings.Split(strings.TrimSpace(p.redact(string(end))), "\n")
	if tooShort == nil {
		lines = lines[1:] // its start is missing, which may have marked a secret
	}
	lines = lines[max(0, len(lines)-reportLogLines):]
	for i, line := range lines {
		lines[i] = shorten(line)
	}
	return strings.Join(lines, "\n"), err
}

// fenced makes a code block that nothing inside it can end.
func fenced(content string) string {
	content = strings.TrimSpace(text.Block(content))
	fence := "```"
	for strings.Contains(content, fence) {
		fence += fence
	}
	return "\n" + fence + "text\n" + content + "\n" + fence + "\n"
}

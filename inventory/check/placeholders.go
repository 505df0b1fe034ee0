package check

import (
	"regexp"
	"strings"
	"sync"

	"originate/inventory"
	"originate/inventory/secret"
)

// OpenShift's own placeholders, such as ${component}, are in lower case.
var shellVariablePattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\$\{[A-Z][A-Z0-9_]*\}`) })

// Among several words, as in Docker's options, a shell on the host may be meant to expand it.
func hasShellVariable(text string) bool {
	return strings.Contains(text, "${") && !strings.Contains(text, " ") && shellVariablePattern().MatchString(text)
}

func shellVariables(p *pass) {
	// One wording, so that a whole template is one finding.
	const message = "this line has a shell variable, which Ansible does not fill in"
	seen := map[line]bool{}
	report := func(pos inventory.Pos) *draft {
		if seen[line{pos.File, pos.Line}] {
			return &draft{}
		}
		seen[line{pos.File, pos.Line}] = true
		return p.at(pos, message)
	}
	for known := range p.known() {
		for v := range p.each(known.Name) {
			// Ansible does expand the paths of files.
			if v.Value.Kind() == inventory.KindString && hasShellVariable(v.Value.Text()) && !secret.IsName(v.Name) && !strings.HasSuffix(v.Name, "file") {
				report(v.Pos).about(v.Name)
				p.spoiled[v] = true
			}
		}
	}
	for _, host := range p.Hosts() {
		if hasShellVariable(host.Name) {
			p.garble(host, report(host.Pos))
		}
	}
}

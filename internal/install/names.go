package install

import (
	"strings"

	"al.essio.dev/pkg/shellescape"

	"originate/internal/text"
	"originate/inventory"
)

// dirArg is the cluster folder as it is typed in a command.
func (s *Session) dirArg() string { return shellescape.Quote(s.folder.Dir) }

func names(hosts []*inventory.Host) []string {
	names := make([]string, len(hosts))
	for i, host := range hosts {
		names[i] = host.Name
	}
	return names
}

func countHosts(hosts []*inventory.Host) string { return text.Count(len(hosts), "host") }

func listHosts(hosts []*inventory.Host) string { return strings.Join(names(hosts), ", ") }

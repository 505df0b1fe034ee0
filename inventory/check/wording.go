package check

import (
	"regexp"
	"strings"
	"sync"

	"originate/inventory"
)

var assignmentPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\b((?:openshift|ansible|osm?|oreg|glusterfs|template_service_broker)_\w+)=(?:"(\{[^"]*\})"|'(\[[^']*\])')?`)
})

// inYAML respells advice, which the rules word for an INI file.
func inYAML(advice string) string {
	advice = assignmentPattern().ReplaceAllString(advice, "$1: $2$3")
	return strings.NewReplacer(
		"under [OSEv3:vars]", "in the vars of OSEv3", "[OSEv3:vars]", "the vars of OSEv3", "[all:vars]", "the vars of all",
		"under [OSEv3:children]", "under the children of OSEv3", "the host's line", "the host's variables",
	).Replace(advice)
}

// isYAML goes by the inventory itself for a finding that has no place.
func isYAML(inv *inventory.Inventory, pos inventory.Pos) bool {
	if pos.File != nil {
		return pos.File.Syntax == inventory.YAML
	}
	return len(inv.Files) > 0 && inv.Files[0].Syntax == inventory.YAML
}

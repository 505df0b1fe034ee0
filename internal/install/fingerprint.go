package install

import (
	"crypto/sha256"
	"fmt"
	"strings"

	"originate/inventory"
	"originate/inventory/openshift"
)

// digest changes with anything in an inventory that Ansible sees, and not with its comments.
func digest(inv *inventory.Inventory) string {
	sum := sha256.New()
	for _, group := range inv.Groups {
		fmt.Fprintf(sum, "[%s] %q\n", group.Name, names(group.Hosts()))
		for _, v := range group.Vars() {
			fmt.Fprintf(sum, "%s=%s\n", v.Name, v.Value)
		}
	}
	for _, host := range inv.Hosts {
		for _, v := range host.Defined {
			fmt.Fprintf(sum, "%s %s=%s\n", host.Name, v.Name, v.Value)
		}
	}
	return fmt.Sprintf("%x", sum.Sum(nil)[:12])
}

// versionValues spells what selects the software, as in "origin 3.11 -3.11.0 v3.11".
func versionValues(c *openshift.Cluster) string {
	values := []string{string(c.Deployment), c.Release.Name}
	for _, name := range openshift.VersionVariables[1:] {
		if value := c.Text(name); value != "" {
			values = append(values, value)
		}
	}
	return strings.Join(values, " ")
}

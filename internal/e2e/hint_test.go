package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"originate/internal/event"
)

func TestLongWaitIsExplainedWhileItLasts(t *testing.T) {
	t.Parallel()
	r := allInOne(t, 1)
	path := filepath.Join(r.playbooks, "playbooks/phases/master.yml")
	playbook, err := os.ReadFile(path)
	must(t, err)
	write(t, path, strings.Replace(string(playbook), "Wait for master", "Wait for control plane pods to appear", 1))
	r.Hosts[0].Run(t, `touch hold-master /var/lib/lab/services/docker; echo "Control plane pods didn't come up" >fail-master
		printf '#!/bin/sh\necho "E0101 dial tcp 127.0.1.1:8443: connection refused"\n' >/usr/local/bin/journalctl; chmod +x /usr/local/bin/journalctl`)
	r.exits(0, "install", clusterName, "--detach")
	r.waitForEvent(`"kind":"hint"`)
	contains(t, r.exits(0, "diagnose", clusterName), "hostname-is-loopback")
	r.Hosts[0].Run(t, "rm hold-master")
	r.ends(event.RunFailed)
	r.Hosts[0].Run(t, "rm /usr/local/bin/journalctl")
	report := r.exits(1, "diagnose", clusterName, "--report")
	contains(t, report, "error [hostname-is-loopback]", "phase: Master Install", "127.0.1.1:8443")
}

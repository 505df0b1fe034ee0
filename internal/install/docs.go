package install

import (
	"originate/internal/finding"
	"originate/pinning/applier"
)

var (
	phaseIncomplete = finding.Doc{
		ID: "phase-incomplete", Severity: finding.Error,
		Summary: "A phase reported that it was complete without leaving its files",
		Detail: "After the etcd, master and node phases, originate looks on each host for the certificates and configuration " +
			"that the phase exists to write, and stops the run if they are missing. Ansible 2.7.0 is the known cause: it skips etcd's tasks.",
	}
	apiUnhealthy = finding.Doc{
		ID: "cluster-api-unhealthy", Severity: finding.Error,
		Summary: "The playbooks finished, but the API does not answer",
		Detail:  "At the end of an install, originate asks the API for /healthz from the first master, as system:admin.",
	}
	nodeNotReady = finding.Doc{
		ID: "cluster-node-not-ready", Severity: finding.Error,
		Summary: "The playbooks finished, but a node is missing or not Ready",
		Detail:  "At the end of an install, the API must list as many nodes as the inventory has, each of them Ready within a minute.",
	}
	wrongVersion = finding.Doc{
		ID: "cluster-wrong-version", Severity: finding.Error,
		Summary: "The cluster runs another version than the inventory asks for",
		Detail: "A repository that offers a newer release, a bad build, or what an earlier install left behind can each " +
			"put another version on a host. The API's version and each node's kubelet are compared with the release.",
	}
	unverified = finding.Doc{
		ID: "cluster-not-verified", Severity: finding.Warning,
		Summary: "The playbooks finished, but originate could not complete its own last steps",
		Detail: "originate logs in to the first master itself to verify the cluster and to make the admin user cluster-admin. " +
			"It cannot where only Ansible knows the way in, as with a vaulted password or a key named after --.",
	}
	applierLogin = finding.Doc{
		ID: "applier-not-logged-in", Severity: finding.Error,
		Summary: "oc on the applier's seed host is missing, logged out, or logged in to another cluster",
		Detail: "openshift-applier sends its objects wherever oc points on the first host of [seed-hosts]. " +
			"originate first compares that server with the names in the cluster's inventory.",
	}
)

// Docs explains the findings that a run itself reports.
func Docs() []finding.Doc {
	return []finding.Doc{phaseIncomplete, apiUnhealthy, nodeNotReady, wrongVersion, unverified, applierLogin, applier.FaultyPin}
}

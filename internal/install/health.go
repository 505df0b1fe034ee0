package install

import (
	"context"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"originate/internal/finding"
	"originate/internal/remote"
	"originate/internal/text"
	"originate/pinning"
)

// A containerized install puts oc in /usr/local/bin, which sudo's PATH leaves out.
const ocPrelude = `PATH=$PATH:/usr/local/bin
export KUBECONFIG=/etc/origin/master/admin.kubeconfig
`

const healthScript = ocPrelude + `oc get --raw /healthz 2>&1; printf '\n---\n'
oc version 2>&1; printf '\n---\n'
oc get nodes -o json 2>&1; true`

// health is what the first master says of the cluster.
type health struct {
	healthz string
	// version is the API's own, and empty where oc does not print it.
	version string
	nodes   []node
}

type node struct {
	Metadata struct{ Name string }
	Status   struct {
		NodeInfo   struct{ KubeletVersion string }
		Conditions []condition
	}
}

type condition struct{ Type, Status, Message string }

func askHealth(ctx context.Context, master remote.Connection) (health, error) {
	out, err := master.Run(ctx, healthScript, hostTimeout)
	return parseHealth(out), err
}

func parseHealth(out string) health {
	healthz, rest, _ := strings.Cut(out, "\n---\n")
	version, nodes, _ := strings.Cut(rest, "\n---\n")
	h := health{healthz: strings.TrimSpace(healthz)}
	if match := regexp.MustCompile(`(?m)^openshift (v\S+)`).FindStringSubmatch(version); match != nil {
		h.version = match[1]
	}
	var list struct{ Items []node }
	_ = json.Unmarshal([]byte(nodes), &list) // an error message in its place means no nodes
	h.nodes = list.Items
	return h
}

// oc may print a warning first.
func (h health) answers() bool { return h.healthz == "ok" || strings.HasSuffix(h.healthz, "\nok") }

// unready lists what may still mend itself.
func (h health) unready(wantNodes int) finding.List {
	if !h.answers() {
		return finding.List{found(apiUnhealthy, "", "The API does not report that it is healthy.",
			"On the first master, read the API's log: 'master-logs api api' from 3.10, and before that 'journalctl -u \"*-master*\"'.", h.healthz)}
	}
	var findings finding.List
	var registered []string
	for _, n := range h.nodes {
		registered = append(registered, n.Metadata.Name)
		if ready := n.ready(); ready.Status != "True" {
			findings = append(findings, found(nodeNotReady, n.Metadata.Name, "The node is not Ready.",
				"On the node, read 'journalctl -u \"*-node\"'.", ready.Message))
		}
	}
	if len(registered) < wantNodes {
		findings = append(findings, found(nodeNotReady, "",
			fmt.Sprintf("The inventory has %s, but the API lists %d.", text.Count(wantNodes, "node"), len(registered)),
			"On the first master, look for pending requests with 'oc get csr'; on a missing node, read 'journalctl -u \"*-node\"'.",
			strings.Join(registered, " ")))
	}
	return findings
}

func (n node) ready() condition {
	if i := slices.IndexFunc(n.Status.Conditions, func(c condition) bool { return c.Type == "Ready" }); i >= 0 {
		return n.Status.Conditions[i]
	}
	return condition{}
}

// otherVersions lists the parts of the cluster that do not run the release.
func (h health) otherVersions(release *pinning.Release) finding.List {
	const fix = "Run 'originate preflight' to see which repository offers that version, then uninstall and install again."
	var findings finding.List
	if h.version != "" && !strings.HasPrefix(h.version, "v"+release.Name+".") {
		findings = append(findings, found(wrongVersion, "", fmt.Sprintf("The API runs OpenShift %s, not %s.", h.version, release.Name), fix, ""))
	}
	// OpenShift 3.N is built on Kubernetes 1.N.
	kubernetes := "v1." + strings.TrimPrefix(release.Name, "3.")
	for _, n := range h.nodes {
		if kubelet := n.Status.NodeInfo.KubeletVersion; !strings.HasPrefix(kubelet, kubernetes+".") {
			findings = append(findings, found(wrongVersion, n.Metadata.Name,
				fmt.Sprintf("The node runs Kubernetes %s, but OpenShift %s has %s.", kubelet, release.Name, kubernetes), fix, ""))
		}
	}
	return findings
}

func found(doc finding.Doc, host, message, fix, evidence string) finding.Finding {
	f := finding.Finding{ID: doc.ID, Severity: doc.Severity, Host: host, Message: message, Fix: fix}
	if evidence != "" {
		f.Evidence = strings.Split(evidence, "\n")
	}
	return f
}

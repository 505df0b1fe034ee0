package progress

import (
	"slices"
	"strings"
	"time"
)

// Patience is how long a task may be silent before the view says so.
const Patience = 30 * time.Second

// Silence is a wait in which nothing has been reported.
type Silence struct {
	For        time.Duration
	Hosts      []string // none when the wait is on the control machine
	WaitingFor string
}

// Silence describes the current wait, if it has outlasted Patience.
func (s *State) Silence() (Silence, bool) {
	quiet := between(s.heard, s.now)
	if s.End != nil || quiet < Patience {
		return Silence{}, false
	}
	var silence Silence
	retrying := false
	for _, host := range s.Hosts {
		hostQuiet := time.Duration(0)
		switch s.Activity(host) {
		case Working:
			hostQuiet = quiet
		case Retrying:
			retrying = true
			if overdue := between(host.retry.last, s.now); overdue-host.retry.delay >= Patience {
				hostQuiet = overdue
			}
		}
		if hostQuiet > 0 {
			silence.For, silence.Hosts = max(silence.For, hostQuiet), append(silence.Hosts, host.Name)
		}
	}
	switch {
	case len(silence.Hosts) > 0:
		silence.WaitingFor = s.Task.waitingFor()
	case retrying:
		return Silence{}, false
	case s.playbook != "":
		silence = Silence{For: quiet, WaitingFor: "Ansible to work out its next task"}
	default:
		silence = Silence{For: quiet, WaitingFor: "originate's own checks of the hosts"}
	}
	return silence, true
}

// A wait matches a task by its module or by a phrase in its name. The first that matches is used.
type wait struct {
	modules []string
	phrases []string
	what    string
}

var waits = []wait{
	{modules: []string{"yum", "dnf", "package", "rpm_key", "repoquery"}, what: "packages to download and install"},
	{modules: []string{"setup", "gather_facts", "openshift_facts"}, what: "SSH to connect and the host to describe itself"},
	{modules: []string{"pause"}, what: "a fixed pause in the playbook to end"},
	{modules: []string{"openshift_health_check"}, what: "the health checks, which ask repositories and registries"},
	{modules: []string{"oc_csr_approve", "oc_adm_csr"}, what: "nodes to ask for their certificates"},
	{modules: []string{"systemd", "service"}, what: "a service to start or stop, which may first pull an image"},
	{modules: []string{"reboot", "wait_for_connection"}, what: "the host to come back"},
	{modules: []string{"wait_for"}, what: "a port to open or a file to appear"},
	{modules: []string{"uri", "get_url"}, what: "a web server to answer"},
	{modules: []string{"copy", "fetch", "template", "unarchive", "synchronize", "slurp"}, what: "files to be copied over SSH"},
	{modules: []string{"docker_image", "oc_atomic_container"}, what: "a container image to download"},
	{phrases: []string{"pre-pull", "prepull", "pre pull", "pull ", "pulling"}, what: "a container image to download"},
	{phrases: []string{"control plane", "static pod"}, what: "the API, controller and etcd pods to start"},
	{phrases: []string{"rollout", "roll out", "deployment", "to come up", " pod"}, what: "pods to pull their images and become ready"},
	{phrases: []string{"node registration", "node to be ready", "sync ds"}, what: "the node to register with the API"},
	{phrases: []string{" api", "crd"}, what: "the cluster's API to answer"},
	{phrases: []string{"certificate", " ca ", " key"}, what: "keys and certificates to be made"},
	{phrases: []string{"drain"}, what: "pods to leave the node"},
	{modules: []string{"command", "shell", "script", "raw"}, what: "a command on the host to finish"},
	{modules: []string{"async_status"}, what: "a background job on the host to finish"},
}

func (t Task) waitingFor() string {
	name := strings.ToLower(t.Name)
	for _, w := range waits {
		if slices.Contains(w.modules, t.action) || slices.ContainsFunc(w.phrases, func(p string) bool { return strings.Contains(name, p) }) {
			return w.what
		}
	}
	if strings.HasPrefix(t.action, "oc_") {
		return "the cluster's API to answer"
	}
	return "the host to finish the task"
}

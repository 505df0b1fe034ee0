package install

import (
	"context"
	"slices"
	"time"

	"al.essio.dev/pkg/shellescape"

	"originate/internal/event"
	"originate/internal/finding"
	"originate/internal/remote"
	"originate/inventory"
	"originate/inventory/cluster"
	"originate/inventory/openshift"
)

// Nodes restart as their configuration arrives, so they get a minute to settle.
const (
	settleRetries = 12
	settleDelay   = 5 * time.Second
)

// After playbooks that have just logged in, these say nothing of the cluster: Ansible was given
// a key, a vault or a password that the supervisor was not.
var onlyAnsibleGetsIn = []remote.Kind{remote.Unsupported, remote.Denied, remote.UnknownHostKey, remote.SudoPassword, remote.SudoTerminal}

// finish verifies a cluster whose playbooks have all exited 0, and hands it over.
func (s *supervisor) finish(ctx context.Context) (event.End, error) {
	master := s.cluster.FirstMaster()
	if master == nil {
		return event.End{Outcome: event.RunFailed, Reason: "The inventory has no master on which to verify the cluster."}, nil
	}
	s.Emit(event.Event{Kind: event.PhaseStart, Phase: verification.Key, Name: verification.Title})
	s.Emit(event.Event{Kind: event.Play, Name: verification.Title, Hosts: []string{master.Name}})
	findings := s.task(master, "Wait for a healthy API and Ready nodes", func() finding.List { return s.verify(ctx, master) })
	if admin := adminUser(s.cluster); admin != "" && s.Run.Job == event.Install && !findings.HasErrors() {
		findings = append(findings, s.task(master, "Make "+admin+" cluster-admin", func() finding.List { return s.promote(ctx, master, admin) })...)
	}
	switch {
	case ctx.Err() != nil:
		return event.End{Outcome: event.Stopped}, nil
	case findings.HasErrors():
		return event.End{Outcome: event.RunFailed, Reason: "The playbooks finished, but the cluster is not healthy.", Findings: findings}, nil
	}
	if s.Run.Job == event.Scale {
		if err := settleNewHosts(s.folder, s.cluster); err != nil {
			return event.End{}, err
		}
	}
	s.Emit(event.Event{Kind: event.PhaseEnd, Phase: verification.Key})
	return event.End{Outcome: event.Succeeded, Findings: findings, Access: access(s.cluster)}, nil
}

// task shows a step of the supervisor's own as it shows one of Ansible's.
func (s *supervisor) task(host *inventory.Host, name string, do func() finding.List) finding.List {
	s.Emit(event.Event{Kind: event.Task, Name: name, Action: "command"})
	findings := do()
	result := event.Event{Kind: event.Result, Host: host.Name, Status: event.OK}
	if errs := findings.With(finding.Error); len(errs) > 0 {
		result.Status, result.Message = event.Failed, errs[0].Message
	}
	s.Emit(result)
	return findings
}

func (s *supervisor) verify(ctx context.Context, master *inventory.Host) finding.List {
	for attempt := 1; ; attempt++ {
		h, err := askHealth(ctx, s.connect(master))
		if slices.Contains(onlyAnsibleGetsIn, remote.KindOf(err)) {
			return finding.List{found(unverified, master.Name, "The cluster was not verified: "+err.Error(), "On this master, run 'oc get nodes'.", "")}
		}
		if err != nil {
			h.healthz = err.Error()
		}
		unready, wrong := h.unready(len(s.cluster.Nodes())), h.otherVersions(s.cluster.Release)
		if unready == nil || wrong != nil || attempt > settleRetries {
			return append(wrong, unready...)
		}
		s.Emit(event.Event{
			Kind: event.Retry, Host: master.Name, Message: unready[0].Message,
			Attempt: attempt, Retries: settleRetries, Delay: event.Seconds(settleDelay.Seconds()),
		})
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(settleDelay):
		}
	}
}

func (s *supervisor) promote(ctx context.Context, master *inventory.Host, admin string) finding.List {
	command := "oc adm policy add-cluster-role-to-user cluster-admin -- " + shellescape.Quote(admin)
	if _, err := s.connect(master).Run(ctx, ocPrelude+command, hostTimeout); err != nil {
		return finding.List{found(unverified, master.Name, admin+" is not cluster-admin yet: "+err.Error(), "On this master, run as root: "+command, "")}
	}
	return nil
}

// adminUser is the one user whom the inventory marks for cluster-admin, if any.
func adminUser(c *openshift.Cluster) string {
	if name := c.Text(cluster.AdminVariable); name != "" {
		return name
	}
	if c.Value("openshift_master_htpasswd_users").Get("admin").IsSet() {
		return "admin"
	}
	return ""
}

func access(c *openshift.Cluster) *event.Access {
	url := c.API().PublicURL()
	login := []string{"oc", "login", url}
	if admin := adminUser(c); admin != "" {
		login = append(login, "-u", admin)
	}
	a := &event.Access{Login: shellescape.QuoteCommand(login)}
	if c.IsOn("openshift_web_console_install", true) {
		a.Console = url + "/console"
	}
	return a
}

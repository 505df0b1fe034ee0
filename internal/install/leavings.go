package install

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"al.essio.dev/pkg/shellescape"
	"golang.org/x/sync/errgroup"

	"originate/internal/finding"
	"originate/internal/remote"
	"originate/inventory"
	"originate/pinning/phase"
)

const (
	// hostTimeout bounds each of the supervisor's own commands on a host.
	hostTimeout = 30 * time.Second
	// hostsAtOnce matches Ansible's forks.
	hostsAtOnce = 20
)

func (s *supervisor) connect(host *inventory.Host) remote.Connection {
	return connect(host, s.BecomePassword)
}

func connect(host *inventory.Host, becomePassword string) remote.Connection {
	c := remote.For(host)
	if becomePassword != "" {
		c.BecomePassword = becomePassword
	}
	return c
}

// Accept looks for the files that a phase must leave behind. A host that cannot be asked proves nothing.
func (s *supervisor) Accept(ctx context.Context, p phase.Phase) bool {
	if s.partial() {
		return true
	}
	hosts := s.cluster.Hosts()
	missing := make([][]string, len(hosts))
	var asking errgroup.Group
	asking.SetLimit(hostsAtOnce)
	for i, host := range hosts {
		if files := expectedOn(host, p); files != nil {
			asking.Go(func() error {
				missing[i] = s.missingOn(ctx, host, files)
				return nil
			})
		}
	}
	_ = asking.Wait()
	for i, files := range missing {
		if files != nil {
			s.rejections = append(s.rejections, s.incomplete(p, hosts[i], files))
		}
	}
	return s.rejections == nil
}

// partial reports whether the user has told Ansible to leave some of the work out.
func (s *supervisor) partial() bool {
	return slices.ContainsFunc(s.Command.Args, func(arg string) bool {
		name, _, _ := strings.Cut(arg, "=")
		return slices.Contains([]string{"-l", "--limit", "-t", "--tags", "--skip-tags", "-C", "--check", "--start-at-task"}, name)
	})
}

func expectedOn(host *inventory.Host, p phase.Phase) []string {
	var files []string
	for _, leaving := range p.Leaves {
		moved := slices.ContainsFunc(leaving.Unless, func(name string) bool { return host.Value(name).Truthy() })
		if host.In(leaving.Group) && !moved {
			files = append(files, leaving.Files...)
		}
	}
	return files
}

func (s *supervisor) missingOn(ctx context.Context, host *inventory.Host, files []string) []string {
	// To anyone but root these folders look empty.
	script := fmt.Sprintf(`[ "$(id -u)" = 0 ] || exit 1; for file in %s; do [ -s "$file" ] || echo "$file"; done`, shellescape.QuoteCommand(files))
	out, err := s.connect(host).Run(ctx, script, hostTimeout)
	if err != nil {
		return nil
	}
	var missing []string
	for line := range strings.Lines(out) {
		if file := strings.TrimSpace(line); slices.Contains(files, file) {
			missing = append(missing, file)
		}
	}
	return missing
}

func (s *supervisor) incomplete(p phase.Phase, host *inventory.Host, missing []string) finding.Finding {
	f := finding.Finding{
		ID: phaseIncomplete.ID, Severity: phaseIncomplete.Severity, Host: host.Name,
		Message: fmt.Sprintf("%s reported that it was complete, but did not leave %s.", p.Title, strings.Join(missing, ", ")),
		Why:     "The later phases need these files, and would wait many minutes before failing without them.",
		Fix:     fmt.Sprintf("Look in ansible.log for the tasks that this phase skipped and for the variable that skipped them, then run 'originate install %s'.", s.DirArg),
	}
	if limit, refused := s.cluster.Release.Refuses(s.Run.Ansible, ""); refused {
		f.Why = fmt.Sprintf("The cause is Ansible %s. %s", s.Run.Ansible, limit.Why)
		f.Fix = fmt.Sprintf("Resuming does not work after this. Run 'originate uninstall %s', then 'originate install %[1]s', which uses Ansible %s.", s.DirArg, s.cluster.Release.Ansible)
	}
	return f
}

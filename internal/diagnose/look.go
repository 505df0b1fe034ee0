package diagnose

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"al.essio.dev/pkg/shellescape"
	"golang.org/x/sync/errgroup"

	"originate/assets"
	"originate/internal/remote"
	"originate/inventory"
	"originate/inventory/openshift"
)

const (
	lookTimeout = 45 * time.Second
	maxLooks    = 6
)

// Looks is what was seen on some hosts.
type Looks struct {
	passages []passage
	// Missed has an error for each host that could not be looked at, or only in part.
	Missed []error
}

// Suspects names the hosts on which a task is retrying or has failed.
func (d *Diagnoser) Suspects() []string {
	hosts := slices.Clone(d.retrying)
	for _, f := range d.open() {
		for _, result := range f.results.passages {
			hosts = append(hosts, result.host)
		}
	}
	return hosts
}

// Look reads the journal, container logs, certificate files and name resolution of the suspects,
// and of other nodes too: a master waits for what goes wrong on them. It changes nothing, contacts
// only hosts of the inventory, and takes lookTimeout at most. becomePassword may be empty.
func Look(ctx context.Context, inv *inventory.Inventory, suspects []string, becomePassword string) Looks {
	cluster := openshift.Read(inv, nil)
	hosts := worthALook(inv, cluster, suspects)
	seen, errs := make([]passage, len(hosts)), make([]error, len(hosts))
	var group errgroup.Group
	for i, host := range hosts {
		group.Go(func() error {
			connection := remote.For(host)
			if becomePassword != "" {
				connection.BecomePassword = becomePassword
			}
			out, err := connection.Run(ctx, lookScript(cluster, host), lookTimeout)
			seen[i] = passage{host: host.Name, text: keepEnds(out)}
			if err != nil {
				errs[i] = fmt.Errorf("%s: %w", host.Name, err)
			}
			return nil
		})
	}
	_ = group.Wait()
	return Looks{seen, slices.DeleteFunc(errs, func(err error) bool { return err == nil })}
}

func worthALook(inv *inventory.Inventory, cluster *openshift.Cluster, suspects []string) []*inventory.Host {
	var hosts []*inventory.Host
	add := func(host *inventory.Host) {
		if host != nil && len(hosts) < maxLooks && !slices.Contains(hosts, host) {
			hosts = append(hosts, host)
		}
	}
	for _, name := range suspects {
		add(inv.Host(name))
	}
	if hosts == nil {
		return nil
	}
	for _, host := range slices.Concat(cluster.With(openshift.NewNode), cluster.With(openshift.Node)) {
		add(host)
	}
	return hosts
}

func lookScript(cluster *openshift.Cluster, host *inventory.Host) string {
	role := ""
	if cluster.Is(host, openshift.Master) {
		role = "master"
	}
	api := cluster.API()
	return strings.Join([]string{
		"role=" + shellescape.Quote(role),
		"api_name=" + shellescape.Quote(api.Name),
		"api_port=" + shellescape.Quote(fmt.Sprint(api.Port)),
		assets.Look,
	}, "\n")
}

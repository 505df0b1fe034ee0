package preflight

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"originate/internal/finding"
	"originate/internal/remote"
	"originate/inventory/secret"
)

// Report is what preflight found, and what can be done about it.
type Report struct {
	Findings finding.List
	// Unmended holds the errors that neither the plan nor the offer mends.
	Unmended finding.List
	Plan     Plan
	Offer    Offer

	// NewKeys are the keys of hosts that ssh has not met. Show them, Accept them, and run again.
	NewKeys NewKeys
	// Keyless are the hosts that accept none of the user's keys.
	Keyless []Keyless
	// LockedKeys are key files whose passphrase no agent holds, where a login was denied.
	LockedKeys []string
	// NeedsSudoPassword says that some host's sudo wants a password, or refused the one given.
	NeedsSudoPassword bool
	// NeedsForwardedAgent says that logins will stop working when this SSH session ends.
	NeedsForwardedAgent bool
}

// Keyless is a host that denied the login. Command installs the key, asking for a password.
type Keyless struct {
	Host    string
	Command []string
}

func (s *survey) report() *Report {
	r := &Report{}
	var verdicts []*verdict
	for _, h := range s.hosts {
		verdicts = append(verdicts, h.verdicts...)
		r.noteAccess(h)
	}
	rank := map[finding.Severity]int{finding.Warning: 1, finding.Note: 2}
	slices.SortStableFunc(verdicts, func(a, b *verdict) int {
		return cmp.Or(cmp.Compare(rank[a.Severity], rank[b.Severity]), cmp.Compare(a.area, b.area))
	})
	r.Plan, r.Offer = s.plan(verdicts), s.offer(verdicts)
	redactor := secret.For(s.cluster.Inventory, s.options.SudoPassword)
	for _, v := range verdicts {
		f := v.Finding
		if v.step != nil {
			f.Fix += "\n'originate prepare' does this for you."
		}
		f.Message, f.Fix = redactor.Redact(f.Message), redactor.Redact(f.Fix)
		for i, line := range f.Evidence {
			f.Evidence[i] = redactor.Redact(line)
		}
		r.Findings = append(r.Findings, f)
		if f.Severity == finding.Error && (v.lowers == nil || len(r.Offer) == 0) && (v.step == nil || len(r.Plan) == 0) {
			r.Unmended = append(r.Unmended, f)
		}
	}
	return r
}

func (r *Report) noteAccess(h *host) {
	if h.access.newKey != nil {
		r.NewKeys = append(r.NewKeys, newKey{h.Name, *h.access.newKey})
	}
	locked := h.access.lockedKeys()
	r.LockedKeys = slices.Compact(slices.Sorted(slices.Values(append(r.LockedKeys, locked...))))
	if h.access.failed(remote.Denied) && len(locked) == 0 && len(h.access.identities) > 0 {
		r.Keyless = append(r.Keyless, Keyless{h.Name, h.connection.CopyID()})
	}
	r.NeedsSudoPassword = r.NeedsSudoPassword || h.access.failed(remote.SudoPassword) || h.access.failed(remote.SudoWrong)
	r.NeedsForwardedAgent = r.NeedsForwardedAgent || h.access.forwarded
}

// Merged shows a finding that several hosts share once, naming them all. It is for people; in
// JSON each host keeps its own.
func Merged(findings finding.List) finding.List {
	var merged finding.List
	var hosts [][]string
	index := map[string]int{}
	for _, f := range findings {
		key := fmt.Sprint(f.ID, f.Severity, f.Message, f.Fix)
		i, seen := index[key]
		if !seen {
			i, index[key] = len(merged), len(merged)
			merged, hosts = append(merged, f), append(hosts, nil)
		}
		hosts[i] = append(hosts[i], f.Host)
	}
	for i := range merged {
		merged[i].Host = some(hosts[i])
	}
	return merged
}

// some words a list, and counts what is past the first few.
func some(items []string) string {
	const most = 4
	if len(items) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(items[:most-1], ", "), len(items)-most+1)
	}
	return strings.Join(items, ", ")
}

package control

import (
	"context"
	"fmt"
	"os/exec"
	"slices"
	"strings"

	"originate/internal/finding"
	"originate/internal/text"
	"originate/pinning"
	"originate/pinning/toolchain"
)

// Examination is what `originate doctor` saw.
type Examination struct {
	Release *pinning.Release
	// Pinned is what install will run, Other the one on PATH or named. Either may be nil.
	Pinned, Other *toolchain.Environment
	Checkout      *toolchain.Checkout
	Findings      finding.List

	forCluster bool
	outlook    string // what pin would do, if it has not run
}

// Examine judges the control machine for the cluster. It builds and fetches nothing.
// named, if set, is an ansible-playbook that install will be told to run.
func (s *Setup) Examine(ctx context.Context, cache *toolchain.Cache, named string) (*Examination, error) {
	gate := s.Gate
	seen := &Examination{Release: gate.Release, forCluster: true, Checkout: cache.CheckedOut(gate.Release, s.Source)}
	var err error
	if seen.Other, err = describeOther(ctx, named); err != nil {
		return nil, err
	}
	var obstacles finding.List
	switch built := cache.Built(s.Request); {
	case named != "":
		seen.outlook = "replaced by --ansible-playbook"
	case built == nil:
		seen.outlook, obstacles = cache.Outlook(ctx, s.Request)
	default:
		// The proof is from when it was built; someone may have run its pip since.
		if seen.Pinned, err = toolchain.Describe(ctx, built.AnsiblePlaybook); err != nil {
			return nil, err
		}
		seen.Pinned.Provider = built.Provider
	}
	gate.Checkout = seen.Checkout
	seen.Findings = slices.Concat(obstacles, gate.Machine(seen.Pinned, seen.Other), cache.CheckClone(ctx, gate.Release, s.Source))
	return seen, ctx.Err()
}

// Examine judges the machine for someone who runs the playbooks by hand, from the tree at
// playbooks or in the working directory. A nil release means that tree's, or else the recommended one.
func Examine(ctx context.Context, release *pinning.Release, playbooks, named string) (*Examination, error) {
	seen := &Examination{Release: release}
	if playbooks == "" && (&toolchain.Checkout{Path: "."}).Version() != "" {
		playbooks = "."
	}
	if playbooks != "" {
		seen.Checkout = &toolchain.Checkout{Path: absolute(playbooks)}
		if release == nil {
			seen.Release, _ = pinning.Lookup(seen.Checkout.Version())
		}
	}
	if seen.Release == nil {
		seen.Release = pinning.Recommended()
	}
	var err error
	if seen.Other, err = describeOther(ctx, named); err != nil {
		return nil, err
	}
	seen.Findings = toolchain.Gate{Release: seen.Release, Checkout: seen.Checkout}.Machine(nil, seen.Other)
	return seen, nil
}

func describeOther(ctx context.Context, named string) (*toolchain.Environment, error) {
	if named == "" {
		named, _ = exec.LookPath("ansible-playbook")
	}
	if named == "" {
		return nil, nil
	}
	return toolchain.Describe(ctx, named)
}

// Summary lists what was found, a fact a line.
func (e *Examination) Summary() string {
	var b strings.Builder
	row := func(label, value string) { fmt.Fprintf(&b, "%-15s %s\n", label, text.Line(value)) }
	row("Release", fmt.Sprintf("%s, which pins Ansible %s", e.Release.Name, e.Release.Ansible))
	if e.forCluster {
		row("Pinned Ansible", describe(e.Pinned, e.outlook))
	}
	row("Your Ansible", describe(e.Other, "none on PATH"))
	switch {
	case e.Checkout != nil:
		row("Playbooks", e.Checkout.String())
	case e.forCluster:
		row("Playbooks", "not fetched yet")
	}
	if ignored := toolchain.Ignored(); e.forCluster && ignored != nil {
		row("Runs ignore", strings.Join(ignored, ", "))
	}
	return b.String()
}

func describe(env *toolchain.Environment, absent string) string {
	if env == nil {
		return absent
	}
	return env.String()
}

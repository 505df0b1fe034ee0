// Package check finds the mistakes in an inventory that would stop an install or spoil its cluster.
//
// Each rule is a value in one of this package's tables. A rule calls nothing wrong that it cannot
// know, such as a Jinja expression, and keeps quiet about what merely follows from another finding.
package check

import (
	"cmp"
	"slices"
	"sync"

	"originate/internal/finding"
	"originate/inventory"
	"originate/inventory/openshift"
	"originate/inventory/secret"
	"originate/pinning"
)

// Options change what is checked.
type Options struct {
	// Release is the release of the playbooks that will run; nil means the inventory's own.
	Release *pinning.Release
	// Ignore holds the ids of rules to silence, besides those named in the inventory's comments.
	Ignore []string
	// NoFiles skips the rules that look at the file system, as for a draft in memory.
	NoFiles bool
	// Installing says that the playbooks are about to run on this machine, so a file missing here is an error.
	Installing bool
}

// Report is the outcome of a check.
type Report struct {
	// Cluster is the reading of the inventory that was judged.
	Cluster *openshift.Cluster
	// Results holds errors first, then warnings and notes, each in order of place.
	Results []Result

	redactor func() *secret.Redactor
}

// Redact masks the inventory's secrets in text, those under a misspelt name too.
func (r Report) Redact(text string) string { return r.redactor().Redact(text) }

// Result is a finding with what it concerns.
type Result struct {
	finding.Finding
	// Variable and Group name what is wrong or missing; either may be empty.
	Variable, Group string

	mends  []mend
	syntax bool // the reader found it
}

// Findings returns the results as they are printed.
func (r Report) Findings() finding.List {
	list := make(finding.List, len(r.Results))
	for i, result := range r.Results {
		list[i] = result.Finding
	}
	return list
}

// Run applies every rule.
func Run(inv *inventory.Inventory, opts Options) Report {
	cluster := openshift.Read(inv, opts.Release)
	if cluster.Basis == openshift.Inferred && predatesCatalogue(cluster) {
		cluster = openshift.Read(inv, slices.MinFunc(pinning.Releases(), byAge))
	}
	opts.Ignore = slices.Concat(opts.Ignore, silencedByComments(inv))
	all := apply(cluster, opts)
	if cluster.Basis == openshift.Inferred {
		hedge(all, cluster, opts)
	}
	redactor := sync.OnceValue(func() *secret.Redactor {
		var found []string
		for _, d := range all {
			found = append(found, d.secrets...)
		}
		return secret.For(inv, found...)
	})
	results := fold(inv, slices.DeleteFunc(slices.Clone(all), opts.silences), redactor)
	slices.SortStableFunc(results, func(a, b Result) int {
		// What concerns a file as a whole has line 0, and comes last.
		return cmp.Or(cmp.Compare(rank(a.Severity), rank(b.Severity)), cmp.Compare(a.File, b.File), cmp.Compare(uint(a.Line-1), uint(b.Line-1)))
	})
	return Report{cluster, results, redactor}
}

func byAge(a, b *pinning.Release) int {
	return slices.Index(pinning.Releases(), b) - slices.Index(pinning.Releases(), a)
}

func rank(severity finding.Severity) int {
	return slices.Index([]finding.Severity{finding.Error, finding.Warning, finding.Note}, severity)
}

func apply(cluster *openshift.Cluster, opts Options) []*draft {
	p := newPass(cluster, opts)
	p.reportProblems()
	for _, rule := range Rules() {
		if cluster.Release.In(rule.Releases) && (!rule.readsFiles || !opts.NoFiles) && !p.abandoned {
			p.rule = rule
			rule.run(p)
		}
	}
	return p.drafts
}

func (o Options) silences(d *draft) bool { return !d.binding && slices.Contains(o.Ignore, d.ID) }

// hedge makes a warning of each error that holds only for the release that was guessed,
// since the inventory may work well with another.
func hedge(drafts []*draft, guess *openshift.Cluster, opts Options) {
	fewest := errorsIn(drafts)
	for _, release := range guess.PlausibleReleases()[1:] {
		if len(fewest) == 0 {
			break
		}
		if others := errorsIn(apply(openshift.Read(guess.Inventory, release), opts)); len(others) < len(fewest) {
			fewest = others
		}
	}
	for _, d := range drafts {
		if d.Severity == finding.Error && !fewest[d.subject()] {
			d.Severity, d.mend = finding.Warning, nil
			d.Message = "If this is for " + guess.Release.Name + ": " + d.Message
		}
	}
}

func errorsIn(drafts []*draft) map[subject]bool {
	errors := map[subject]bool{}
	for _, d := range drafts {
		if d.Severity == finding.Error {
			errors[d.subject()] = true
		}
	}
	return errors
}

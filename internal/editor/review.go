package editor

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"originate/internal/fault"
	"originate/internal/finding"
	"originate/internal/text"
	"originate/internal/workspace"
	"originate/inventory"
	"originate/inventory/check"
	"originate/inventory/cluster"
	"originate/inventory/secret"
)

// Review is what a set of answers amounts to.
type Review struct {
	// Text is the inventory as it would be saved, without its secrets.
	Text string
	// Gaps must be closed before saving. Findings are those of check, errors first.
	Gaps     []cluster.Gap
	Findings finding.List
	// Err is set if the answers cannot be written as an inventory.
	Err error

	report check.Report
	files  cluster.Files
	inv    *inventory.Inventory
}

// Review renders the inventory and checks it, which is slow for a large one.
func (e *Editor) Review(spec *cluster.Spec) *Review {
	draft := *e.opened
	draft.Spec = *spec
	r := &Review{Gaps: spec.Missing()}
	if r.files, r.Err = draft.Render(); r.Err != nil {
		return r
	}
	r.inv = e.load(r.files.Inventory)
	r.Text = secret.Source(r.inv, r.inv.Files[0])
	r.report = check.Run(r.inv, check.Options{NoFiles: true})
	all := r.report.Findings()
	r.Findings = slices.Concat(all.With(finding.Error), all.With(finding.Warning), all.With(finding.Note))
	return r
}

// load reads a draft of the inventory together with the variable files beside the opened one.
func (e *Editor) load(draft []byte) *inventory.Inventory {
	if e.source.Inventory != "" {
		// The file may have been removed meanwhile, which must not cost the answers.
		if inv, err := inventory.Load(e.source.Inventory, inventory.Draft(draft)); err == nil {
			return inv
		}
	}
	return inventory.Parse(e.inventoryPath(), draft)
}

func (e *Editor) inventoryPath() string { return cmp.Or(e.source.Inventory, workspace.InventoryFile) }

// InventoryName is the name of the file that the answers are shown as.
func (e *Editor) InventoryName() string {
	if e.Copying != "" {
		return workspace.InventoryFile
	}
	return text.Line(filepath.Base(e.inventoryPath()))
}

// Blocked reports whether anything stands in the way of installing.
func (r *Review) Blocked() bool { return r.Err != nil || len(r.Gaps) > 0 || r.Findings.HasErrors() }

// ErrBlocked refuses to install what check has errors about.
var ErrBlocked = fault.Failed("the install would fail on the errors under Checks").Hint("Mend them first, or Save and edit the file.")

// Obstacles lists what keeps the answers from being saved.
func (r *Review) Obstacles() []error {
	var obstacles []error
	if r.Err != nil {
		obstacles = append(obstacles, r.Err)
	}
	for _, gap := range r.Gaps {
		obstacles = append(obstacles, fmt.Errorf("%s: %w", SectionOf(gap.Question).Title, gap.Err))
	}
	return obstacles
}

// Verdict sums the review up in a few words.
func (r *Review) Verdict() string {
	switch {
	case r.Err != nil:
		return "the answers cannot be written"
	case len(r.Gaps) > 1:
		return fmt.Sprintf("%d answers are missing or do not fit", len(r.Gaps))
	case len(r.Gaps) > 0:
		return text.Line(r.Gaps[0].Err.Error())
	default:
		return cmp.Or(r.Findings.Summary(), "no mistakes found")
	}
}

// About returns the errors and warnings that the answers to some questions are behind.
// It leaves out those of a section with a gap, which mostly follow from it.
func (r *Review) About(spec *cluster.Spec, questions ...*cluster.Question) finding.List {
	var about finding.List
	for _, result := range r.report.Results {
		concerns := func(q *cluster.Question) bool {
			return q.Applies(spec) && isBehind(spec, q, result) && GapOf(r.Gaps, SectionOf(q).Questions...) == nil
		}
		if result.Severity != finding.Note && slices.ContainsFunc(questions, concerns) {
			about = append(about, result.Finding)
		}
	}
	return slices.Concat(about.With(finding.Error), about.With(finding.Warning))
}

func isBehind(spec *cluster.Spec, q *cluster.Question, result check.Result) bool {
	if result.Variable == "" {
		return q.Kind == cluster.HostTable && (result.Host != "" || result.Group != "")
	}
	return slices.Contains(q.Variables, result.Variable) ||
		q.Kind == cluster.List && strings.Contains("\n"+q.Get(spec), "\n"+result.Variable+"=")
}

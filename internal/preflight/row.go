package preflight

import (
	"slices"

	"originate/internal/finding"
)

// Area is a column of the grid of hosts and checks.
type Area int

// The areas, in the order of the report.
const (
	Login Area = iota
	System
	Size
	Network
	Names
	Packages
	Images
	Leftovers
	areaCount
)

func (a Area) String() string {
	return [areaCount]string{"Login", "System", "Size", "Network", "Names", "Packages", "Images", "Leftovers"}[a]
}

// State is how a host stands in one area. Later states are worse.
type State int

// Unchecked is for what lies behind a failed login.
const (
	Waiting State = iota
	Unchecked
	Passed
	Warned
	Failed
)

// Row is one host's line of the grid.
type Row struct {
	Host  string
	Cells [areaCount]State
	// Answered is set once the host has had its turn. Cells that compare hosts wait for them all.
	Answered bool
}

func (h *host) row(final bool) Row {
	row := Row{Host: h.Name, Answered: h.visited}
	for area := range areaCount {
		switch {
		case !h.visited:
		case area != Login && (h.facts == nil || h.options.Purpose == LogIn):
			row.Cells[area] = Unchecked
		case final || !slices.ContainsFunc(h.rules, func(r rule) bool { return r.across && r.area == area }):
			row.Cells[area] = Passed
		}
	}
	for _, v := range h.verdicts {
		switch v.Severity {
		case finding.Error:
			row.Cells[v.area] = Failed
		case finding.Warning:
			row.Cells[v.area] = max(row.Cells[v.area], Warned)
		}
	}
	return row
}

// Package finding is the one shape in which check, doctor, preflight and diagnose report.
package finding

import "slices"

// Severity says how much a finding matters.
type Severity string

// An Error means that the install fails or yields a broken cluster.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
	Note    Severity = "note"
)

// Finding is one mistake, with its consequence and its fix. The JSON names are a contract.
type Finding struct {
	ID       string   `json:"id"`
	Severity Severity `json:"severity"`
	File     string   `json:"file,omitempty"`
	Line     int      `json:"line,omitempty"`
	Host     string   `json:"host,omitempty"`
	Message  string   `json:"message"`
	Why      string   `json:"why,omitempty"`
	Fix      string   `json:"fix,omitempty"`
	// Evidence is the only place for lines quoted from the input.
	Evidence []string `json:"evidence,omitempty"`
}

// List is a report.
type List []Finding

// HasErrors reports whether any finding should stop an install.
func (l List) HasErrors() bool {
	return slices.ContainsFunc(l, func(f Finding) bool { return f.Severity == Error })
}

// With returns the findings of one severity.
func (l List) With(severity Severity) List {
	return slices.DeleteFunc(slices.Clone(l), func(f Finding) bool { return f.Severity != severity })
}

// Doc is the long form of a finding id, as `originate explain ID` prints it.
type Doc struct {
	ID       string
	Severity Severity
	Summary  string
	Detail   string
}

package cluster

import (
	"slices"
	"sync"
)

// Section is a page of questions.
type Section struct {
	ID, Title string
	// Short marks the sections that every new cluster is asked. The rest open from the review page.
	Short     bool
	Questions []*Question

	summary func(*Spec) string
	// write adds the section's variables to the sheet.
	write func(*Spec, *sheet)
	// read, if set, fills in what the section's direct questions do not.
	read func(*Spec, *source)
}

// Sections lists every question.
func Sections() []*Section { return sections() }

var sections func() []*Section

// Some questions look others up, which an initializer could not refer to.
func init() {
	sections = sync.OnceValue(func() []*Section {
		return []*Section{
			layoutSection(), releaseSection(), hostsSection(), loginSection(),
			versionsSection(), sshSection(), namesSection(), networkSection(), proxySection(), sourcesSection(), runtimeSection(),
			usersSection(), certificatesSection(), storageSection(), addOnsSection(), catalogSection(), variablesSection(),
		}
	})
}

// Questions lists the questions of all sections.
func Questions() []*Question {
	var all []*Question
	for _, section := range sections() {
		all = append(all, section.Questions...)
	}
	return all
}

// Applies reports whether any of the section's questions does.
func (sec *Section) Applies(s *Spec) bool {
	return slices.ContainsFunc(sec.Questions, func(q *Question) bool { return q.Applies(s) })
}

// Summary is the section's line on the review page.
func (sec *Section) Summary(s *Spec) string { return sec.summary(s) }

// Gap is an answer that is still needed, or that no longer fits the others.
type Gap struct {
	Question *Question
	// Err says what is wrong, and its hint what to type.
	Err error
}

// Missing lists what must be answered before the inventory is worth saving.
// What an opened inventory already lacked is left to check.
func (s *Spec) Missing() []Gap {
	var gaps []Gap
	for _, q := range Questions() {
		if q.missing == nil || !q.Applies(s) || q.ReadOnly(s) != "" {
			continue
		}
		if err := q.missing(s); err != nil && (s.source == nil || !slices.Contains(s.source.gaps, err.Error())) {
			gaps = append(gaps, Gap{q, err})
		}
	}
	return gaps
}

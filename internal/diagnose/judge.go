package diagnose

import (
	"cmp"
	"slices"

	"originate/internal/finding"
	"originate/inventory/check"
)

// judge holds the evidence beside the failures themselves.
type judge struct {
	notes, loose, looks *corpus
	idle                []string
	inventory           []check.Result
	checked             bool // there was an inventory to check
}

func (j *judge) everywhere(nearer ...*corpus) scope {
	return append(nearer, j.looks, j.notes, j.loose)
}

// explain returns the verdicts on one text: a failed result of task, or the loose text.
func (j *judge) explain(task string, own *corpus, around scope) []verdict {
	var said, byTask, weak []verdict
	for _, s := range signatures() {
		v := verdict{signature: s, hits: s.find(own)}
		if v.hits == nil && !s.Task.match(task) || !s.applies(scope{own, j.notes}, around) {
			continue
		}
		v.overcome = around.find(s.Overcome) != nil
		switch {
		case s.Weak:
			weak = append(weak, v)
		case v.hits == nil:
			byTask = append(byTask, v)
		default:
			said = append(said, v)
		}
	}
	if said == nil {
		// What the message says outranks the name of its task.
		if byTask != nil {
			weak = slices.DeleteFunc(weak, func(v verdict) bool { return byTask[0].accountsFor(v.signature) })
		}
		said = slices.Concat(weak, byTask)
		said = said[:min(1, len(said))]
	}
	var verdicts []verdict
	for _, v := range said {
		verdicts = append(verdicts, j.narrow(v, around)...)
	}
	return verdicts
}

func (s *signature) find(c *corpus) []hit {
	if s.Verbatim != nil {
		for _, p := range c.passages {
			if found := s.Verbatim.FindString(p.text); found != "" {
				return []hit{{passage: passage{host: p.host, line: p.line, text: found}}}
			}
		}
	}
	return scope{c}.find(s.Match)
}

func (s *signature) applies(own, around scope) bool {
	return (s.With == nil || around.find(s.With) != nil) && own.find(s.Unless) == nil
}

// narrow replaces a symptom by those of its candidates that the evidence confirms.
func (j *judge) narrow(v verdict, around scope) []verdict {
	v.mistakes = j.mistakes(v.signature)
	var confirmed []verdict
	var unlikely []*signature
	for _, id := range v.Candidates {
		s := signatureOf(id)
		cause := verdict{signature: s, explains: v.signature, hits: j.confirm(s, around)}
		switch {
		case cause.hits != nil || j.mistakes(s) != nil:
			confirmed = append(confirmed, j.narrow(cause, around)...)
		case around.find(s.RuledOut) != nil || !s.applies(around, around):
		case j.checked && s.Rules != nil:
			unlikely = append(unlikely, s)
		default:
			v.open = append(v.open, s)
		}
	}
	if confirmed == nil {
		v.open = append(v.open, unlikely...)
		return []verdict{v}
	}
	if slices.ContainsFunc(confirmed, func(c verdict) bool { return !c.Weak }) {
		confirmed = slices.DeleteFunc(confirmed, func(c verdict) bool { return c.Weak })
	}
	// What the log or the host shows outranks what the inventory only makes likely.
	slices.SortStableFunc(confirmed, func(a, b verdict) int { return min(1, len(b.hits)) - min(1, len(a.hits)) })
	return confirmed
}

func (j *judge) confirm(s *signature, around scope) []hit {
	for _, play := range j.idle {
		if s.Idle.match(play) {
			return []hit{{passage: passage{text: "every task was skipped in the play: " + play}}}
		}
	}
	if !s.applies(around, around) {
		return nil
	}
	for _, hits := range [][]hit{around.find(s.Match), around.find(s.Clues), around.differ(s.Differ)} {
		if hits != nil {
			return hits
		}
	}
	return nil
}

func (j *judge) mistakes(s *signature) finding.List {
	var found finding.List
	for _, r := range j.inventory {
		if slices.Contains(s.Rules, r.ID) || slices.Contains(s.Rules, r.ID+"/"+r.Variable) {
			found = append(found, r.Finding)
		}
	}
	return found
}

// standing returns the causes that spoil a run whichever task fails, or if none does.
func (j *judge) standing() []verdict {
	var verdicts []verdict
	for _, s := range signatures() {
		if !s.Always {
			continue
		}
		if hits := j.confirm(s, scope{j.looks}); hits != nil {
			verdicts = append(verdicts, verdict{signature: s, hits: hits})
		} else if hits := s.find(j.notes); hits != nil {
			verdicts = append(verdicts, j.narrow(verdict{signature: s, hits: hits}, scope{j.notes})...)
		}
	}
	return verdicts
}

// failure returns the verdicts on each result of a failed task.
func (j *judge) failure(f *failure) []verdict {
	const maxJudged = 40
	context := newCorpus(f.context...)
	var verdicts []verdict
	for _, result := range f.results.passages[:min(maxJudged, len(f.results.passages))] {
		own := newCorpus(result)
		task := newCorpus(passage{text: f.task + " ran on " + cmp.Or(result.delegate, result.host)})
		found := j.explain(f.task, own, j.everywhere(own, context, task))
		if found == nil || found[0].ID == otherError {
			found = []verdict{{signature: signatureOf(fallback(f))}}
		}
		for _, v := range found {
			v.failure, v.results = f, []passage{result}
			verdicts = append(verdicts, v)
		}
	}
	return verdicts
}

func fallback(f *failure) string {
	switch {
	case f.stalled:
		return stillRetrying
	case f.interrupted:
		return interrupted
	default:
		return unknownFailure
	}
}

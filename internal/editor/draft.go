package editor

import (
	"encoding/json"
	"os"
	"slices"
	"time"

	"originate/inventory/cluster"
)

// Draft is the answers of an earlier start that was left without saving.
type Draft struct {
	Answers
	Kept time.Time
	// Basis identifies the inventory that the answers were given on.
	Basis string
	// Incomplete is set if a secret was entered, and so left out.
	Incomplete bool
}

// Unfinished returns the draft that an earlier start left, or nil.
func (e *Editor) Unfinished() *Draft {
	content, err := os.ReadFile(e.drafts.path)
	if err != nil {
		return nil
	}
	return e.decode(content)
}

// decode lays a stored draft over what was opened, which has the secrets that a draft leaves out.
func (e *Editor) decode(content []byte) *Draft {
	spec := e.opened.Spec.Clone()
	// Decoding reuses a slice's elements, which would match secrets to variables by position.
	saved := spec.Variables
	spec.Variables = nil
	draft := &Draft{Answers: Answers{Spec: &spec}}
	if json.Unmarshal(content, draft) != nil || draft.Spec == nil {
		return nil
	}
	for i, v := range spec.Variables {
		if at := slices.IndexFunc(saved, func(s cluster.Variable) bool { return s.Name == v.Name && s.Source == v.Source }); at >= 0 {
			spec.Variables[i] = saved[at]
		}
	}
	if draft.Typed == nil {
		draft.Typed = map[string]string{}
	}
	draft.Step = min(max(draft.Step, 0), len(Steps()))
	return draft
}

// Describe says what resuming a draft would bring back.
func (e *Editor) Describe(d *Draft) string {
	about := "You left the wizard on " + d.Kept.Format("2 January at 15:04") + " without saving."
	if d.Basis != digest(e.read.Inventory) {
		about += " The inventory has changed since; resuming can undo that, and Save shows the difference first."
	}
	if d.Incomplete {
		about += " The secrets that you entered, other than login passwords, were not kept."
	}
	return about
}

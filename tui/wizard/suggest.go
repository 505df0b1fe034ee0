package wizard

import (
	"slices"
	"strings"

	"originate/internal/editor"
	"originate/inventory/cluster"
	"originate/tui/theme"
)

// suggestion is a way to go on from what a field holds.
type suggestion struct {
	cluster.Option
	// completed is the field's text once the suggestion is taken.
	completed string
}

// suggest completes the last host of a list, or else the whole of what has been typed.
func (w *wizard) suggest(q *cluster.Question, typed string, taken []cluster.Host) []suggestion {
	var found []suggestion
	if q.Kind != cluster.HostTable {
		for _, completed := range q.Complete(w.spec(), typed) {
			if completed != typed {
				found = append(found, suggestion{cluster.Option{Value: completed}, completed})
			}
		}
		return found
	}
	start := strings.LastIndexAny(typed, " ,") + 1
	listed, word := typed[:start], typed[start:]
	after := " " // ready for the next host
	if w.spec().Layout == cluster.AllInOne {
		after = ""
	}
	for _, host := range w.known {
		isTaken := func(h cluster.Host) bool { return h.Name == host.Value }
		if strings.HasPrefix(host.Value, word) && host.Value != word &&
			!strings.Contains(" "+listed, " "+host.Value+" ") && !slices.ContainsFunc(taken, isTaken) {
			found = append(found, suggestion{host, listed + host.Value + after})
		}
	}
	return found
}

// suggestionLines lists suggestions under a field. The cursor is negative while it is not among them.
func suggestionLines(found []suggestion, cursor, height int) []string {
	const widestValue = 70
	values := min(widest(found, func(s suggestion) string { return s.Value }), widestValue)
	return window(len(found), cursor, height, func(i int) string {
		value := editor.Safe(found[i].Value)
		if i != cursor {
			value = theme.Muted.Render(value)
		}
		return row(i == cursor, value, values, theme.Muted.Render(found[i].Hint))
	})
}

var (
	takeHint     = theme.Hint{Key: "enter", Does: "take"}
	completeHint = theme.Hint{Key: "tab", Does: "complete"}
)

package diagnose

import (
	"slices"
	"sort"
	"strings"
)

// corpus is passages made ready for matching. A match may run from one into the next, as wrapped lines do.
type corpus struct {
	passages []passage
	squashed string
	ends     []int
	found    map[*pattern][]hit
}

// hit is where a pattern matched.
type hit struct {
	passage
	pattern pattern // nil where all of the passage is the evidence
}

func newCorpus(passages ...passage) *corpus {
	c := &corpus{passages: passages, found: map[*pattern][]hit{}}
	var all strings.Builder
	for _, p := range passages {
		all.WriteString(squash(p.whole()))
		c.ends = append(c.ends, all.Len())
	}
	c.squashed = all.String()
	return c
}

// find returns the first match, if there is one. Many results share a corpus, so it remembers.
func (c *corpus) find(p *pattern) []hit {
	hits, known := c.found[p]
	if known {
		return hits
	}
	if start, end, ok := p.find(c.squashed); ok {
		first, last := sort.SearchInts(c.ends, start+1), sort.SearchInts(c.ends, max(end, start+1))
		found := c.passages[first]
		for _, next := range c.passages[first+1 : last+1] {
			found.text += "\n" + next.whole()
		}
		hits = []hit{{found, *p}}
	}
	c.found[p] = hits
	return hits
}

// scope is where to search, nearest to the failure first.
type scope []*corpus

func (s scope) find(ps patterns) []hit {
	for _, c := range s {
		for i := range ps {
			if hits := c.find(&ps[i]); hits != nil {
				return slices.Clone(hits)
			}
		}
	}
	return nil
}

// differ finds two patterns whose groups captured different things, such as two addresses.
func (s scope) differ(pair patterns) []hit {
	if len(pair) != 2 {
		return nil
	}
	a, b := s.find(pair[:1]), s.find(pair[1:])
	if a == nil || b == nil || a[0].captured() == b[0].captured() {
		return nil
	}
	return append(a, b...)
}

func (h hit) captured() string {
	groups := h.pattern[0].FindStringSubmatch(squash(h.whole()))
	if len(groups) < 2 {
		return ""
	}
	return groups[1]
}

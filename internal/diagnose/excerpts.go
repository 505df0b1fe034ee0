package diagnose

import "slices"

const (
	maxPassage  = 256 << 10
	maxExcerpts = 1 << 20
	// passageCost stands for a passage's own size, so that empty ones are bounded too.
	passageCost = 100
)

// passage is one piece of the input: a result, a warning, a line of another log.
type passage struct {
	host     string
	delegate string // where the task ran for the host, if elsewhere
	line     int
	text     string
	message  string // readable, where the input gave that beside a result
}

func (p passage) size() int { return len(p.text) + len(p.message) + passageCost }

func (p passage) whole() string {
	if p.message == "" {
		return p.text
	}
	return p.message + "\n" + p.text
}

// excerpts holds the latest passages that fit in maxExcerpts.
type excerpts struct {
	passages []passage
	size     int
}

func (e *excerpts) add(p passage) {
	p.text, p.message = keepEnds(p.text), keepEnds(p.message)
	e.passages = append(e.passages, p)
	for e.size += p.size(); e.size > maxExcerpts; e.passages = e.passages[1:] {
		e.size -= e.passages[0].size()
		e.passages[0] = passage{}
	}
}

func (e *excerpts) remove(unwanted func(passage) bool) {
	e.passages = slices.DeleteFunc(e.passages, func(p passage) bool {
		if !unwanted(p) {
			return false
		}
		e.size -= p.size()
		return true
	})
}

// keepEnds drops the middle of a huge text: a result's message comes early and a log's last words late.
func keepEnds[T string | []byte](text T) string {
	if len(text) <= maxPassage {
		return string(text)
	}
	const half = maxPassage/2 - 1
	return string(text[:half]) + "\n" + string(text[len(text)-half:])
}

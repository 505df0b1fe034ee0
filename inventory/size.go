package inventory

import "strings"

// admit lists a file and counts it against the limits on size. Counting is much quicker than
// reading up to a limit, so every file at hand is admitted before any of them is read.
func (b *builder) admit(file *File) {
	if text, ok := b.revised[file.Name]; ok {
		file.Text = text
	}
	b.Files = append(b.Files, file)
	whole := Pos{File: file}
	if b.bytes += len(file.Text); b.bytes > MaxFileSize {
		file.Text = ""
		b.stop(whole, "%d MiB", MaxFileSize>>20)
	}
	if b.lines += countLines(file.Text); b.lines > maxLines {
		b.stop(whole, "%d lines", maxLines)
	}
	switch {
	case b.stopped:
	case countsAsYAML(file):
		b.countYAML(file)
	default:
		if b.equals += strings.Count(file.Text, "="); b.equals > MaxDefinitions {
			b.stop(whole, "%d variable definitions, counted by their = signs", MaxDefinitions)
		}
	}
}

func (b *builder) countYAML(file *File) {
	if b.entries += countEntries(file.Text); b.entries > maxYAMLEntries {
		b.stop(Pos{File: file}, "%d lines and items of YAML", maxYAMLEntries)
	}
}

func countLines(text string) int {
	lines := -2 * strings.Count(text, "\r\n") // which is found thrice below
	for _, ending := range lineEndings {
		lines += strings.Count(text, ending)
	}
	return lines
}

// countHosts looks only at the first word of an INI file's host lines, which spares it the variables.
func (b *builder) countHosts(file *File) {
	hosts, listings := map[string]bool{}, 0
	for s := newScanner(file, true); !s.done() && !b.stopped && listings <= maxItems/listingCost; {
		e := s.take()
		if isBlankOrComment(e.text) {
			continue
		}
		if isHeader(e.text) {
			st, _ := parseHeader(e.text)
			s.section = st.section
		} else if s.section == hostsSection {
			first, _ := readWord(e.text, 0)
			names, _, _ := Expand(first.text)
			for _, name := range names {
				hosts[name] = true
			}
			if listings += len(names) * (1 + len(first.text)/nameBytesPerItem/listingCost); len(hosts) > MaxHosts {
				b.stop(e.Pos, "%d hosts", MaxHosts)
			}
		}
	}
}

// countEntries bounds the size of the parser's tree, which has about two nodes for each: a line
// with more on it than closing brackets, an inline item, a list's dash, an anchor or a comment.
// It knows nothing of quotes, so it errs on the high side.
func countEntries(text string) (entries int) {
	between := true
	for i := 0; i < len(text) && entries <= maxYAMLEntries; i++ {
		switch c := text[i]; c {
		case ' ', '\t', ']', '}':
		case '\n', '\r', ',':
			between = true
		case '#', '&':
			entries++
			between = false
		default:
			if between {
				entries++
			}
			between = c == '[' || c == '{' || c >= 0xc2 && breakLength(text[i:]) > 0 ||
				between && (c == '-' || c == '?' || c == ':') && i+1 < len(text) && text[i+1] <= ' '
			if between && c >= 0xc2 {
				i += breakLength(text[i:]) - 1
			}
		}
	}
	return entries
}

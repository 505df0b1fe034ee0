package inventory

import (
	"fmt"
	"strings"

	"github.com/agnivade/levenshtein"
)

var looseHeader = lazyRegexp(`^(\[+)?\s*([A-Za-z_][\w.-]*)\s*(?:[:; ]\s*(\w*))?\s*(\]+)?\s*(?:[#;](.*))?$`)

// mendHeader undoes spaces, a lost bracket, a ; comment and a misspelt section type.
func mendHeader(text string, _ sectionKind) (string, *mistake) {
	if text == "" || text[0] != '[' && !strings.HasSuffix(text, "]") || isHeader(text) {
		return text, nil
	}
	m := looseHeader().FindStringSubmatch(text)
	if m == nil || m[1] == "" && m[4] == "" {
		return text, nil
	}
	meant := "[" + m[2] + "]"
	if m[3] != "" {
		kind := nearestSection(m[3])
		if kind == "" {
			return text, nil
		}
		meant = "[" + m[2] + ":" + string(kind) + "]"
	}
	cause := &mistake{ProblemSectionHeader, "this section header is malformed, so Ansible does not read it as " + meant, fmt.Sprintf("Write it as %s, without spaces.", meant)}
	if m[5] != "" {
		meant += " #" + m[5]
	}
	return meant, cause
}

func nearestSection(word string) sectionKind {
	word = strings.ToLower(word)
	for _, kind := range []sectionKind{varsSection, childrenSection, hostsSection} {
		if len(word) <= maxSlipLength && (strings.HasPrefix(word, string(kind[:3])) || levenshtein.ComputeDistance(word, string(kind)) <= 2) {
			return kind
		}
	}
	return ""
}

// colonToEquals undoes YAML's name: value. Prose such as "Note: see above" has no underscore in its first word.
func colonToEquals(text string, in sectionKind) (string, *mistake) {
	name, found := assignedName(text, ":")
	_, value, _ := strings.Cut(text, ":")
	value = trim(value)
	if in != varsSection || !found || value == "" || !strings.Contains(name, "_") && (name != strings.ToLower(name) || !strings.HasPrefix(text[len(name):], ": ")) {
		return text, nil
	}
	return name + "=" + trim(strings.TrimPrefix(value, "=")), &mistake{ProblemYAMLStyle,
		fmt.Sprintf("%s is written in YAML's form, with a colon, but an INI inventory needs key=value", name),
		fmt.Sprintf("Write %s= in place of %[1]s:.", name)}
}

// hasMangledValue reports whether the splitting of a host line may have eaten a list's or dictionary's quotes.
func (st *statement) hasMangledValue() bool {
	for _, a := range st.vars {
		if a.value.kind == KindString && strings.IndexAny(a.value.text, "[{") == 0 {
			return true
		}
	}
	return false
}

// mendHostLine undoes spaces around =, a ; comment, and wrong quotes around a list, dictionary or expression.
func mendHostLine(text string, in sectionKind) (string, *mistake) {
	if in != hostsSection || isBlankOrComment(text) || isHeader(text) {
		return text, nil
	}
	host, _ := readWord(text, 0)
	var mended strings.Builder
	var first *mistake
	mended.WriteString(text[:host.end])
	for rest := text[host.end:]; rest != ""; {
		words := strings.TrimLeft(rest, " \t")
		meant, length, cause := mendAssignment(words)
		if mended.WriteString(rest[:len(rest)-len(words)] + meant); first == nil {
			first = cause
		}
		rest = words[length:]
	}
	if _, wrong := parseStatement(mended.String(), in); wrong != nil {
		return text, nil
	}
	return mended.String(), first
}

// mendAssignment returns what was meant by the first length bytes of the rest of a host line.
func mendAssignment(rest string) (meant string, length int, cause *mistake) {
	name, isAssignment := assignedName(rest, "=")
	if strings.HasPrefix(rest, ";") {
		return "#" + rest[1:], len(rest), &mistake{ProblemHostLine, "a ; starts a comment only at the start of a line", "Start the comment with #."}
	}
	if !isAssignment {
		return rest, len(rest), nil
	}
	equals := strings.IndexByte(rest, '=')
	value := strings.TrimLeft(rest[equals+1:], " \t")
	if _, isNext := assignedName(value, "="); isCommentOrEmpty(value) || isNext && equals == len(name) && value != rest[equals+1:] {
		return rest[:equals+1], equals + 1, nil
	}
	start := len(rest) - len(value)
	if start > len(name)+1 {
		cause = &mistake{ProblemHostLine, fmt.Sprintf("there is a space next to the = of %s, which splits it into separate words", name), "Remove the spaces around the =."}
	}
	w, _ := readWord(value, 0)
	if inner, end := bracketed(value); end > 0 && quality(ParseValue(w.text)) < 2 && (end != w.end || quality(ParseValue(inner)) == 2) {
		return name + "=" + quoteWord(inner), start + end, &mistake{ProblemHostLine,
			fmt.Sprintf("the value of %s is not quoted as a whole, so Ansible splits it at its spaces and drops its inner quotes", name),
			fmt.Sprintf(`Put double quotes around it and single quotes inside: %s="{'key': 'value'}".`, name)}
	}
	return name + "=" + value[:w.end], start + w.end, cause
}

// bracketed returns the list, dictionary or expression that value starts with, and where it ends with any outer quotes.
func bracketed(value string) (inner string, end int) {
	quote := value[:len(value)-len(strings.TrimLeft(value, `'"`))]
	if inner = value[len(quote):]; len(quote) > 1 || strings.IndexAny(inner, "[{") != 0 {
		return "", 0
	}
	var n nesting
	inner = inner[:n.read(inner, true)]
	after, closed := strings.CutPrefix(value[len(quote)+len(inner):], quote)
	if strings.HasPrefix(inner, "{{") && quote == "" {
		tail, _ := readWord(after, 0)
		inner, after = inner+after[:tail.end], after[tail.end:]
	}
	if n.open() || !closed || after != "" && after[0] != ' ' && after[0] != '\t' || quality(ParseValue(inner)) == 0 {
		return "", 0
	}
	return inner, len(value) - len(after)
}

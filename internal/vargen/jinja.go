package main

import (
	"regexp"
	"strings"
)

var (
	jinjaBlock = regexp.MustCompile(`(?s)\{\{(.*?)\}\}|\{%-?(.*?)-?%\}`)
	jinjaIf    = regexp.MustCompile(`^\s*(el)?if\b`)
	jinjaName  = regexp.MustCompile(`(\|\s*)?\b[A-Za-z_]\w*(\.[A-Za-z_]\w*)*`)
	// 3.6 and 3.7 turn openshift_hosted_a_b into the fact openshift.hosted.a.b.
	foldedFact = regexp.MustCompile(`^openshift\.(hosted|logging|loggingops|metrics|prometheus)\.`)
	defaults   = regexp.MustCompile(`^(\s*\|\s*(default|d)\s*\(((?:[^()]|\([^()]*\))*)\))*`)
	boolFilter = regexp.MustCompile(`^[\s)]*\|\s*bool\b`)
	anOperand  = regexp.MustCompile(`([=<>]|\bin|\|\s*oo_\w+\()\s*$`) // of a comparison or filter
	ofAHost    = regexp.MustCompile(`hostvars\[\w+\]\.$`)
	testedBy   = regexp.MustCompile(`\b(not|if|elif|and|or)[\s(]+$`)
	testEnds   = regexp.MustCompile(`^[\s)]*($|(and|or|else)\b)`)
	ternary    = regexp.MustCompile(`^[\s)]*\|\s*ternary\b`)
)

func (r *release) scanTemplate(source string) {
	for _, m := range jinjaBlock.FindAllStringSubmatch(source, -1) {
		r.scanExpression(m[1]+m[2], jinjaIf.MatchString(m[2]))
	}
}

// scanExpression notes the names in Jinja source; isTest says that its result is used as true or false.
func (r *release) scanExpression(expr string, isTest bool) {
	for _, at := range jinjaName.FindAllStringIndex(expr, -1) {
		chain, before, after := expr[at[0]:at[1]], expr[:at[0]], expr[at[1]:]
		if chain[0] == '|' || strings.HasPrefix(after, "(") && !strings.Contains(chain, ".") {
			continue
		}
		if foldedFact.MatchString(chain) {
			r.folds = true
			r.read(strings.ReplaceAll(chain, ".", "_"))
		}
		name, attribute, _ := strings.Cut(chain, ".")
		u := r.read(name)
		if attribute != "" {
			continue
		}
		m := defaults.FindStringSubmatch(after)
		after = after[len(m[0]):]
		u.offered = u.offered || m[0] != "" || ofAHost.MatchString(before)
		switch strings.ToLower(strings.TrimSpace(m[3])) {
		case "true", "false":
			u.guess("flag")
		case "[]":
			u.guess("list")
		case "{}":
			u.guess("dict")
		}
		if anOperand.MatchString(before) {
			continue
		}
		if boolFilter.MatchString(after) {
			u.kind = "bool"
			continue
		}
		tested := ternary.MatchString(after) || testEnds.MatchString(after) && (testedBy.MatchString(before) || isTest && strings.Trim(before, " (\n") == "")
		if tested && !dayTwo.MatchString(r.file) {
			u.truthTested = true
		}
	}
}

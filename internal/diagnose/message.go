package diagnose

import (
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"
)

// result is a module's return value, whose shape differs from module to module.
type result map[string]any

// Message turns a module's result into readable lines: what it said, the command it ran and
// that command's errors. The result is JSON, or YAML as the yaml callback prints it; of one
// that is cut off, the fields that survive are used. Nothing is shortened or redacted.
func Message(output string) string {
	r, ok := decodeResult(output)
	if !ok {
		return withoutBoilerplate(salvage(output))
	}
	var lines []string
	for _, line := range r.lines() {
		if line = strings.TrimSpace(withoutBoilerplate(line)); line != "" && !slices.Contains(lines, line) {
			lines = append(lines, line)
		}
	}
	return strings.Join(lines, "\n")
}

var boilerplate = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?s)\s*(?:The error appears to (?:have been|be) in '([^']*)': line (\d+)|The offending line appears to be).*`)
})

// withoutBoilerplate keeps only the place from Ansible's guesses at a syntax error, which mislead.
func withoutBoilerplate(message string) string {
	if !strings.Contains(message, " appears to ") {
		return message
	}
	return strings.TrimSuffix(boilerplate().ReplaceAllString(message, "\nin $1:$2"), "\nin :")
}

func decodeResult(output string) (result, bool) {
	var r map[string]any
	if !strings.HasPrefix(strings.TrimSpace(output), "{") {
		if first, rest, _ := strings.Cut(output, "\n"); strings.Contains(first, "changed=") {
			output = rest
		}
		err := yaml.Unmarshal([]byte(output), &r)
		return r, err == nil && len(r) > 0
	}
	// Line breaks mean nothing in JSON, and a terminal that wrapped it put some inside strings.
	err := json.NewDecoder(strings.NewReader(strings.ReplaceAll(output, "\n", ""))).Decode(&r)
	return r, err == nil
}

// Messages that only point at other fields.
var pointers = []string{"non-zero return code", "MODULE FAILURE", "One or more items failed", "All items completed", "One or more checks failed"}

func (r result) lines() []string {
	said := r.field("msg")
	details := slices.Concat(r.failedParts(), r.field("reason"), r.errors("stderr"), r.errors("module_stderr"), r.field("module_stdout"), r.field("content"), r.field("censored"))
	points := len(said) == 1 && slices.ContainsFunc(pointers, func(p string) bool { return strings.HasPrefix(said[0], p) })
	if len(details) == 0 && (points || len(said) == 0) {
		details = slices.Concat(r.field("stdout"), r.field("exception"))
	}
	if points && len(details) > 0 {
		said = nil
	}
	lines := slices.Concat(said, details, r.command())
	if assertion, ok := r["assertion"].(string); ok {
		lines = append(lines, "not true: "+assertion)
	}
	if attempts, ok := r["attempts"]; ok && len(said)+len(details) == 0 {
		lines = append([]string{fmt.Sprintf("still not ready at attempt %v", attempts)}, lines...)
	}
	return lines
}

// field returns a value as text. The oc modules put a whole result where a message belongs.
func (r result) field(key string) []string {
	switch value := r[key].(type) {
	case nil:
		return nil
	case map[string]any:
		if lines := result(value).lines(); len(lines) > 0 {
			return lines
		}
	case []any:
		var lines []string
		for _, element := range value {
			lines = append(lines, result{key: element}.field(key)...)
		}
		return lines
	}
	if text := strings.TrimSpace(fmt.Sprint(r[key])); text != "" {
		return []string{strings.ReplaceAll(text, "\r\n", "\n")}
	}
	return nil
}

var sshFarewell = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?:Shared c|C)onnection to \S+ closed\.`) })

// errors is field without ssh's farewell. With a terminal, that is all there is: the rest went to stdout.
func (r result) errors(key string) []string {
	return result{key: sshFarewell().ReplaceAllString(strings.Join(r.field(key), "\n"), "")}.field(key)
}

// failedParts covers the health checks, the items of a loop and the oc modules' inner result.
func (r result) failedParts() []string {
	var lines []string
	checks, _ := r["checks"].(map[string]any)
	for _, name := range slices.Sorted(maps.Keys(checks)) {
		if check, _ := checks[name].(map[string]any); check["failed"] == true {
			lines = append(lines, name+": "+strings.Join(result(check).field("msg"), "\n"))
		}
	}
	for _, key := range []string{"results", "module_results", "ansible_module_results"} {
		switch parts := r[key].(type) {
		case map[string]any:
			lines = append(lines, result(parts).lines()...)
		case []any:
			for _, part := range parts {
				if item, _ := part.(map[string]any); item["failed"] == true {
					lines = append(lines, result(item).lines()...)
				}
			}
		}
	}
	return lines
}

func (r result) command() []string {
	words := r.field("cmd")
	if len(words) == 0 {
		return r.field("url")
	}
	line := "command: " + strings.Join(words, " ")
	for _, key := range []string{"rc", "returncode"} {
		if status, ok := r[key]; ok && fmt.Sprint(status) != "0" {
			return []string{fmt.Sprintf("%s (exit status %v)", line, status)}
		}
	}
	return []string{line}
}

var (
	textField = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`"(?:msg|stderr|module_stderr)":\s*"((?:[^"\\]|\\.)+)`)
	})
	unescape = strings.NewReplacer(`\r\n`, "\n", `\n`, "\n", `\t`, " ", `\"`, `"`, `\\`, `\`)
)

func salvage(output string) string {
	var found []string
	for _, match := range textField().FindAllStringSubmatch(strings.ReplaceAll(output, "\n", ""), 4) {
		found = append(found, strings.TrimSpace(unescape.Replace(match[1])))
	}
	if len(found) == 0 {
		return strings.TrimSpace(output)
	}
	return strings.Join(slices.Compact(found), "\n")
}

package diagnose

import (
	"cmp"
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"sync"

	"go.yaml.in/yaml/v3"

	"originate/assets"
	"originate/internal/finding"
)

// signature is one known failure. docs/troubleshooting.md explains the fields.
type signature struct {
	ID                string
	Severity          finding.Severity
	Message, Why, Fix string

	Match, Task, With, Unless patterns
	Clues, Differ, Idle       patterns
	RuledOut                  patterns `yaml:"ruled_out"`
	Overcome                  patterns
	Verbatim                  *regexp.Regexp
	Rules                     []string
	Candidates, Covers        []string

	Wait, Weak, Always bool

	topic string
}

// The signatures that the code itself reports.
const (
	unknownFailure = "unknown-failure"
	stillRetrying  = "still-retrying"
	interrupted    = "run-interrupted"
	otherError     = "unknown-error-line"
)

type signatureFile struct {
	Topic      string
	Signatures []*signature
}

// signatures lists them all in the order of their files, which is their rank.
var signatures = sync.OnceValue(func() []*signature {
	all, err := loadSignatures(assets.Signatures)
	if err != nil {
		panic(err)
	}
	return all
})

func loadSignatures(files fs.FS) ([]*signature, error) {
	names, _ := fs.Glob(files, "signatures/*.yaml")
	var all []*signature
	for _, name := range names {
		source, err := files.Open(name)
		if err != nil {
			return nil, err
		}
		decoder := yaml.NewDecoder(source)
		decoder.KnownFields(true)
		var file signatureFile
		if err := decoder.Decode(&file); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		for _, s := range file.Signatures {
			s.topic, s.Severity = file.Topic, cmp.Or(s.Severity, finding.Error)
		}
		all = append(all, file.Signatures...)
	}
	return all, nil
}

func signatureOf(id string) *signature {
	return signatures()[slices.IndexFunc(signatures(), func(s *signature) bool { return s.ID == id })]
}

// accountsFor reports whether a symptom that only its task's name shows already says what other does.
func (s *signature) accountsFor(other *signature) bool {
	return other.ID == otherError || slices.Contains(s.Covers, other.ID) || slices.ContainsFunc(s.Candidates, func(id string) bool {
		return id == other.ID || slices.Contains(signatureOf(id).Candidates, other.ID)
	})
}

func isWait(task string) bool {
	return slices.ContainsFunc(signatures(), func(s *signature) bool { return s.Wait && s.Task.match(task) })
}

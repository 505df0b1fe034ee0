package inventory

import (
	"maps"

	"go.yaml.in/yaml/v3"
)

// read hands the document to a reader. A large one is first read without its values, into a builder
// that is thrown away, so that passing a limit on its last line costs little more than parsing it.
func (d *yamlFile) read(reader func(*yamlFile)) {
	if len(d.file.Text) > rehearsedSize {
		trial := *d
		trial.builder, trial.smart, trial.rehearsal = newBuilder(d.Path, nil), map[*yaml.Node]bool{}, true
		trial.tally = d.tally
		reader(&trial)
		trial.completeGroups()
		if !d.file.VarsOnly && d.beside != "" {
			d.rehearseVars(trial.builder)
		}
		if trial.isRefused() {
			d.Files = append(d.Files, trial.Files...)
			d.report(trial.Problems[len(trial.Problems)-1])
			return
		}
	}
	d.report(d.pasted...)
	reader(d)
}

// rehearseVars counts the files of variables for the trial's groups and hosts, and keeps their texts.
func (b *builder) rehearseVars(trial *builder) {
	trial.options, trial.beside = b.options, b.beside
	if _, err := trial.openVars(); err != nil {
		return // the real reading meets it again, and reports it
	}
	texts := make(map[string]string, len(trial.Files))
	maps.Copy(texts, b.revised) // which is the caller's
	for _, file := range trial.Files {
		texts[file.Name] = file.Text
	}
	b.revised = texts
}

// rehearsedSize is in bytes.
const rehearsedSize = 256 << 10

// skim visits what value would, and builds nothing.
func (d *yamlFile) skim(n *yaml.Node, depth int) {
	if n.Kind == yaml.SequenceNode {
		for _, item := range n.Content {
			d.value(item, depth+1)
		}
	}
	for _, p := range d.pairs(n, depth) {
		d.value(p.value, depth+1)
	}
}

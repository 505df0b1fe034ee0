package inventory

import "go.yaml.in/yaml/v3"

// read hands the document to a reader. A large one is first read without its values, into a builder
// that is thrown away, so that passing a limit on its last line costs little more than parsing it.
func (d *yamlFile) read(reader func(*yamlFile)) {
	if len(d.file.Text) > rehearsedSize {
		trial := *d
		trial.builder, trial.smart, trial.rehearsal = newBuilder(d.Path, nil), map[*yaml.Node]bool{}, true
		trial.tally = d.tally
		reader(&trial)
		if trial.completeGroups(); trial.isRefused() {
			d.report(trial.Problems[len(trial.Problems)-1])
			return
		}
	}
	d.report(d.pasted...)
	reader(d)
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

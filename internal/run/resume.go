package run

import (
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"go.yaml.in/yaml/v3"

	"originate/pinning/phase"
)

// deepestImport ends a loop of imports.
const deepestImport = 20

// entry is an element of a playbook: a play, or the import of another playbook.
type entry struct {
	Import  string `yaml:"import_playbook"`
	Include string `yaml:"include"` // what Ansible 2.3 calls it
	When    yaml.Node
	Vars    map[string]yaml.Node
	Tasks   []struct {
		SetStats struct{ Data map[string]yaml.Node } `yaml:"set_stats"`
	}
}

func (e entry) imports() string { return cmp.Or(e.Import, e.Include) }

// piece is an entry that can stand in another playbook, and the checkpoints that it passes.
type piece struct {
	node        yaml.Node
	checkpoints []string
}

// AddRemainder writes a playbook that does what is left of one in the checkout: its
// initialization, then all that follows the checkpoint after, with each import's conditions and
// variables. It returns its path, or "" if there are no such checkpoints and all must run again.
func (d Draft) AddRemainder(checkout, playbook, after string) (string, error) {
	// Ansible cuts an import at the first space, which the checkout's own path may hold.
	const link = "openshift-ansible"
	if err := os.Symlink(checkout, filepath.Join(d.Dir, link)); err != nil {
		return "", err
	}
	pieces, _, err := split(os.DirFS(d.Dir), filepath.Join(link, playbook), entry{}, 0)
	if err != nil {
		return "", err
	}
	initialized, done := -1, -1
	for i, p := range pieces {
		if slices.Contains(p.checkpoints, phase.Initialize) {
			initialized = i
		}
		if slices.Contains(p.checkpoints, after) {
			done = i
		}
	}
	if initialized < 0 || done < initialized {
		return "", nil
	}
	var nodes []yaml.Node
	for _, p := range slices.Concat(pieces[:initialized+1], pieces[done+1:]) {
		nodes = append(nodes, p.node)
	}
	remainder, err := yaml.Marshal(nodes)
	if err != nil {
		return "", err
	}
	return d.Add("resume.yml", remainder)
}

// split lists a playbook's pieces, opening each import that only gathers phases. A playbook
// with a checkpoint play of its own is a phase, and must stay whole.
func split(root fs.FS, playbook string, outer entry, depth int) (pieces []piece, whole bool, err error) {
	var nodes []yaml.Node
	content, err := fs.ReadFile(root, playbook)
	if err == nil {
		err = yaml.Unmarshal(content, &nodes)
	}
	if err != nil || depth > deepestImport {
		return nil, false, fmt.Errorf("read %s: %w", playbook, cmp.Or(err, fmt.Errorf("imports nest deeper than %d", deepestImport)))
	}
	for _, node := range nodes {
		var e entry
		_ = node.Decode(&e) // a field of another shape is not one that matters here
		if e.imports() == "" {
			play := piece{node, e.checkpoints()}
			pieces, whole = append(pieces, play), whole || play.checkpoints != nil
			continue
		}
		imported, err := splitImport(root, e.within(outer, filepath.Dir(playbook)), depth)
		if err != nil {
			return nil, false, err
		}
		pieces = append(pieces, imported...)
	}
	return pieces, whole, nil
}

func splitImport(root fs.FS, e entry, depth int) ([]piece, error) {
	inner, whole, err := split(root, e.imports(), e, depth+1)
	var p piece
	for _, each := range inner {
		p.checkpoints = append(p.checkpoints, each.checkpoints...)
	}
	if err != nil || !whole && p.checkpoints != nil {
		return inner, err
	}
	err = p.node.Encode(struct {
		Import  string               `yaml:"import_playbook,omitempty"`
		Include string               `yaml:"include,omitempty"`
		When    []*yaml.Node         `yaml:"when,omitempty"`
		Vars    map[string]yaml.Node `yaml:"vars,omitempty"`
	}{e.Import, e.Include, conditions(e.When), e.Vars})
	return []piece{p}, err
}

// within returns an import as it must be written outside the playbooks that led to it.
func (e entry) within(outer entry, dir string) entry {
	path := &e.Import
	if e.Import == "" {
		path = &e.Include
	}
	*path = filepath.Join(dir, *path)
	e.When = yaml.Node{Kind: yaml.SequenceNode, Content: slices.Concat(conditions(outer.When), conditions(e.When))}
	vars := map[string]yaml.Node{}
	maps.Copy(vars, e.Vars)
	maps.Copy(vars, outer.Vars)
	e.Vars = vars
	return e
}

func conditions(when yaml.Node) []*yaml.Node {
	if when.Kind == yaml.ScalarNode {
		return []*yaml.Node{&when}
	}
	return when.Content
}

func (e entry) checkpoints() []string {
	var keys []string
	for _, task := range e.Tasks {
		for stat := range task.SetStats.Data {
			keys = append(keys, phase.TrimCheckpoint(stat))
		}
	}
	return keys
}

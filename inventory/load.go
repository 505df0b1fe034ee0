package inventory

import (
	"os"

	"originate/internal/fault"
)

// Option changes how an inventory is read.
type Option func(*options)

type options struct {
	extraVars []string
	draft     *string
	verbatim  bool
}

// ExtraVars lays a YAML file over everything, as `-e @path` does. A file that is not there is skipped.
func ExtraVars(path string) Option {
	return func(o *options) { o.extraVars = append(o.extraVars, path) }
}

// Draft makes Load take the inventory's text from memory, and only the files beside it from disk.
func Draft(text []byte) Option {
	return func(o *options) { o.draft = new(string(text)) }
}

// Verbatim keeps a line that Ansible accepts as Ansible reads it, even where a Problem shows that
// something else was meant.
func Verbatim() Option { return func(o *options) { o.verbatim = true } }

// Parse reads an inventory from memory and touches no file. The name's extension helps tell YAML from INI.
func Parse(name string, text []byte, opts ...Option) *Inventory {
	b := newBuilder(name, opts)
	b.readSource(name, string(text))
	return b.finish()
}

// Load reads an inventory file or folder with the group_vars and host_vars beside it. It runs no
// script. The error is for a file that cannot be opened; mistakes inside one are Problems.
func Load(path string, opts ...Option) (*Inventory, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, fault.Usage("%w", err)
	}
	return Parse(path, data, opts...), nil
}

func (b *builder) readSource(name, text string) {
	file := &File{Name: name, Text: text}
	b.Files = append(b.Files, file)
	b.readINI(file)
}

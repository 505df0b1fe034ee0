package inventory

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"originate/internal/fault"
)

// Option changes how an inventory is read.
type Option func(*options)

type options struct {
	extraVars []string
	draft     *string
	revised   map[string]string
	verbatim  bool
}

// ExtraVars makes Load lay a YAML file over everything, as `-e @path` does. A file that is not there is skipped.
func ExtraVars(path string) Option {
	return func(o *options) { o.extraVars = append(o.extraVars, path) }
}

// Draft makes Load take the inventory's text from memory, and only the files beside it from disk.
func Draft(text []byte) Option {
	return func(o *options) { o.draft = new(string(text)) }
}

// Revised makes Load read the given texts, by path, in place of what those files hold.
func Revised(texts map[string]string) Option { return func(o *options) { o.revised = texts } }

// Verbatim keeps a line that Ansible accepts as Ansible reads it, even where a Problem shows that
// something else was meant.
func Verbatim() Option { return func(o *options) { o.verbatim = true } }

// Parse reads an inventory from memory and touches no file. The name's extension helps tell YAML from INI.
func Parse(name string, text []byte, opts ...Option) *Inventory {
	b := newBuilder(name, opts)
	file := &File{Name: name, Text: string(text)}
	b.admit(file)
	b.readInventory(file)
	return b.finish()
}

// Load reads an inventory file or folder with the group_vars and host_vars beside it. It runs no
// script. The error is for a file that cannot be opened; mistakes inside one are Problems.
func Load(path string, opts ...Option) (*Inventory, error) {
	b := newBuilder(path, opts)
	if err := b.load(path); err != nil {
		return nil, fault.Usage("cannot read the inventory: %w", err)
	}
	return b.finish(), nil
}

func (b *builder) load(path string) (err error) {
	b.beside = filepath.Dir(path)
	switch {
	case b.draft != nil:
		b.admit(&File{Name: path, Text: *b.draft})
	case isDir(path):
		b.beside, err = path, walk(path, isInventorySource, map[string]bool{}, b.openInventory)
	default:
		err = b.openInventory(path)
	}
	if err != nil {
		return err
	}
	for _, file := range b.Files {
		b.readInventory(file)
	}
	reads, err := b.openVars()
	for _, read := range reads {
		read()
	}
	return err
}

func (b *builder) openInventory(path string) error { return b.open(&File{Name: path}) }

// open admits a file, of which it takes at most one byte more than the limit allows.
func (b *builder) open(file *File) error {
	if b.stopped {
		return nil
	}
	if _, inMemory := b.revised[file.Name]; inMemory {
		b.admit(file)
		return nil
	}
	f, err := os.Open(file.Name)
	if err != nil {
		return err
	}
	defer f.Close()
	room := int64(MaxFileSize - b.bytes + 1)
	var text strings.Builder
	if info, err := f.Stat(); err == nil {
		text.Grow(int(min(info.Size(), room)))
	}
	if b.buffer == nil {
		b.buffer = make([]byte, 32<<10)
	}
	if _, err := io.CopyBuffer(&text, io.LimitReader(f, room), b.buffer); err != nil {
		return err
	}
	file.Text = text.String()
	b.admit(file)
	return nil
}

// walk opens the regular files at or below path that are wanted, in order of name.
func walk(path string, wanted func(path string) bool, seen map[string]bool, open func(path string) error) error {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist): // a dangling link
		return nil
	case err != nil:
		return err
	case info.Mode().IsRegular():
		return open(path)
	}
	resolved, err := filepath.EvalSymlinks(path)
	if err != nil || !info.IsDir() || seen[resolved] {
		return err
	}
	seen[resolved] = true
	entries, err := os.ReadDir(path)
	for _, entry := range entries {
		child := filepath.Join(path, entry.Name())
		if name := entry.Name(); err == nil && name[0] != '.' && !strings.HasSuffix(name, "~") && wanted(child) {
			err = walk(child, wanted, seen, open)
		}
	}
	return err
}

// isInventorySource is Ansible's filter for a folder, which does skip .ini.
func isInventorySource(path string) bool {
	return !slices.Contains([]string{groupVarsDir, hostVarsDir, "vars_plugins"}, filepath.Base(path)) &&
		!slices.Contains(strings.Fields(".pyc .pyo .swp .bak .rpm .md .txt .rst .orig .ini .cfg .retry"), filepath.Ext(path))
}

func isDir(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

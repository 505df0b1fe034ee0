package inventorytest

import (
	"bufio"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
)

// Large is an inventory with the files beside it, as a recipe, so that nobody has to hold it in memory.
type Large struct {
	// Name is that of the inventory file.
	Name string
	// Limit is a part of the message that refuses the inventory, and empty for one that must be read.
	Limit string
	files []largeFile
}

// largeFile stands for copies of a file. In its name and text, ^ is the number of the copy.
type largeFile struct {
	name   string
	copies int
	runs   []run
}

// run is text repeated. In it, % is the number of the repetition and + that of the next.
type run struct {
	times int
	text  string
}

func once(text string) run { return run{1, text} }

func large(name, limit string, runs ...run) Large {
	return Large{name, limit, []largeFile{{name, 1, runs}}}
}

func (l Large) with(copies int, name string, runs ...run) Large {
	l.files = append(l.files, largeFile{name, copies, runs})
	return l
}

// Write saves the files in a temporary folder, and returns the inventory's path.
func (l Large) Write(t testing.TB) string {
	t.Helper()
	dir, out := t.TempDir(), bufio.NewWriter(nil)
	for _, file := range l.files {
		for i := range file.copies {
			if err := file.write(out, dir, strconv.Itoa(i)); err != nil {
				t.Fatal(err)
			}
		}
	}
	return filepath.Join(dir, l.Name)
}

func (f largeFile) write(out *bufio.Writer, dir, number string) error {
	path := filepath.Join(dir, strings.ReplaceAll(f.name, "^", number))
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	defer file.Close()
	out.Reset(file)
	for _, r := range f.runs {
		text := strings.ReplaceAll(r.text, "^", number)
		for i := range r.times {
			// Flush returns the first error.
			_, _ = out.WriteString(strings.ReplaceAll(strings.ReplaceAll(text, "%", strconv.Itoa(i)), "+", strconv.Itoa(i+1)))
		}
	}
	return out.Flush()
}

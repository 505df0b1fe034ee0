// Vargen lists the variables that each release's playbooks read.
//
//	go run ./internal/vargen CLONE > assets/variables.tsv
//
// CLONE is a git repository of openshift-ansible. Each release is read at the catalogue's commit.
package main

import (
	"archive/tar"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"log"
	"maps"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"

	"originate/pinning"
)

var (
	ownPrefix     = regexp.MustCompile(`^(openshift|osm|osn|oreg|ansible_service_broker|template_service_broker)_`)
	foreignPrefix = regexp.MustCompile(`^(ansible|g|l[0-9]*|oo)_`)
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: vargen CLONE")
	}
	table, err := generate(os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(table)
}

// generate returns the table whose format assets.Variables describes.
func generate(clone string) (string, error) {
	var series []string
	var releases []*release
	names := map[string]bool{}
	for _, entry := range slices.Backward(pinning.Releases()) {
		r, err := scanCommit(clone, entry.Playbooks.Commit)
		if err != nil {
			return "", fmt.Errorf("reading %s: %w", entry.Name, err)
		}
		series, releases = append(series, entry.Name), append(releases, r)
		for name, u := range r.usages {
			if u.refused || !u.registered && (ownPrefix.MatchString(name) || u.offered && !foreignPrefix.MatchString(name)) {
				names[name] = true
			}
		}
	}
	var table strings.Builder
	fmt.Fprintln(&table, "#", strings.Join(series, " "))
	for _, name := range slices.Sorted(maps.Keys(names)) {
		fmt.Fprintln(&table, row(name, releases))
	}
	return table.String(), nil
}

// row merges the releases; where they differ in a detail, the newest wins.
func row(name string, releases []*release) string {
	var marks []byte
	var merged usage
	for _, r := range releases {
		u := cmp.Or(r.usages[name], &usage{})
		merged.kind = cmp.Or(u.kind, merged.kind)
		merged.place = cmp.Or(u.place, merged.place)
		merged.replacement = cmp.Or(u.replacement, merged.replacement)
		if u.read {
			merged.fallback = u.fallback
		}
		marks = append(marks, u.mark())
	}
	if merged.kind != "bool" && merged.kind != "flag" {
		marks = bytes.ReplaceAll(marks, []byte("t"), []byte("r"))
	}
	return strings.TrimRight(strings.Join([]string{name, string(marks), merged.kind, merged.place, merged.fallback, merged.replacement}, "\t"), "\t")
}

func (u *usage) mark() byte {
	switch {
	case u.refused:
		return 'x'
	case u.truthTested:
		return 't'
	case u.read:
		return 'r'
	default:
		return '.'
	}
}

func scanCommit(clone, commit string) (*release, error) {
	git := exec.Command("git", "-C", clone, "archive", commit, "roles", "playbooks", "inventory")
	git.Stderr = os.Stderr
	archive, err := git.Output()
	if err != nil {
		return nil, err
	}
	r := &release{usages: map[string]*usage{}}
	for files := tar.NewReader(bytes.NewReader(archive)); ; {
		header, err := files.Next()
		if errors.Is(err, io.EOF) {
			r.completeVolumes()
			return r, nil
		}
		if err != nil {
			return nil, err
		}
		source, err := io.ReadAll(files)
		if err != nil {
			return nil, err
		}
		r.scan(header.Name, string(source))
	}
}

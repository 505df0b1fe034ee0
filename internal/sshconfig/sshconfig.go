// Package sshconfig lists the machines that the user's OpenSSH configuration names, as suggestions.
package sshconfig

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"
)

// Host is a name that ssh knows, and the HostName given for it, if any.
type Host struct{ Alias, HostName string }

// Hosts reads ~/.ssh/config under home, with the files it includes. What cannot be read suggests nothing.
func Hosts(home string) []Host {
	r := reader{home: home, seen: map[string]bool{}}
	r.read(filepath.Join(home, ".ssh", "config"))
	var hosts []Host
	listed := map[string]bool{}
	for _, b := range r.blocks {
		for _, alias := range b.aliases {
			// Patterns name no machine, and a git forge is none to install on.
			if !strings.ContainsAny(alias, "*?!") && b.user != "git" && !listed[alias] {
				listed[alias] = true
				hosts = append(hosts, Host{alias, strings.ReplaceAll(b.hostName, "%h", alias)})
			}
		}
	}
	return hosts
}

type block struct {
	aliases        []string
	hostName, user string
}

type reader struct {
	home   string
	seen   map[string]bool
	blocks []*block
}

func (r *reader) read(path string) {
	if r.seen[path] {
		return
	}
	r.seen[path] = true
	content, _ := os.ReadFile(path)
	current := &block{}
	for line := range strings.Lines(strings.TrimPrefix(string(content), "\ufeff")) {
		words := wordsOf(line)
		if len(words) < 2 {
			continue
		}
		switch strings.ToLower(words[0]) {
		case "host":
			current = &block{aliases: words[1:]}
			r.blocks = append(r.blocks, current)
		case "match":
			current = &block{}
		case "hostname":
			current.hostName = words[1]
		case "user":
			current.user = words[1]
		case "include":
			r.include(words[1:])
		}
	}
}

func wordsOf(line string) []string {
	words := strings.FieldsFunc(line, func(r rune) bool { return unicode.IsSpace(r) || r == '=' || r == '"' })
	if comment := slices.IndexFunc(words, func(word string) bool { return word[0] == '#' }); comment >= 0 {
		return words[:comment]
	}
	return words
}

func (r *reader) include(patterns []string) {
	for _, pattern := range patterns {
		if rest, ok := strings.CutPrefix(pattern, "~/"); ok {
			pattern = filepath.Join(r.home, rest)
		} else if !filepath.IsAbs(pattern) {
			pattern = filepath.Join(r.home, ".ssh", pattern)
		}
		paths, _ := filepath.Glob(pattern)
		for _, path := range paths {
			r.read(path)
		}
	}
}

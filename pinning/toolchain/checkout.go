package toolchain

import (
	"cmp"
	"context"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"originate/internal/fault"
	"originate/pinning"
)

// Checkout is a tree of playbooks to run.
type Checkout struct {
	Path   string
	Commit string // empty for a plain folder, which is used as it is
}

// Source says where playbooks come from.
type Source struct {
	// Location is a git repository or URL, a plain folder, or the commit's tar.gz as a file or URL.
	// Empty means ORIGINATE_PLAYBOOKS, and without that upstream.
	Location string
	// Commit replaces the catalogue's. In a git repository it may be a branch or tag.
	Commit string
}

func (s Source) location() string { return cmp.Or(s.Location, os.Getenv("ORIGINATE_PLAYBOOKS")) }

// Validate refuses a Location that can yield nothing, or that holds a secret, which would show in
// originate.ini and in git's arguments.
func (s Source) Validate() error {
	if s.Location != "" && !exists(s.Location) && !isURL(s.Location) {
		return fault.Usage("%s is neither a folder nor a git URL", s.Location).
			Hint("Name a clone, a git URL, the commit's tar.gz or a plain folder. 'originate pin --playbooks' records one in originate.ini.")
	}
	if u, err := url.Parse(s.Location); err == nil && u.User != nil && strings.HasPrefix(u.Scheme, "http") {
		return fault.Usage("the URL of %s holds a user name, password or token", u.Host).
			Hint("Leave it out, and give it to git through a credential helper or ~/.netrc, or use an ssh URL.")
	}
	return nil
}

// project is a repository of which the cache holds commits.
type project struct {
	name, upstream, location, commit string
	hint                             string
}

func (c *Cache) playbooks(r *pinning.Release, s Source) project {
	return project{"openshift-ansible", c.playbooksURL, s.location(), cmp.Or(s.Commit, r.Playbooks.Commit),
		fmt.Sprintf("Name a clone that has branch release-%s with --playbooks (in a clone: git fetch origin release-%[1]s), "+
			"or another commit in originate.ini. A folder without .git is used as it is.", r.Name)}
}

// Checkout returns the playbooks, unpacking them into the cache unless they are there.
// From a git repository it takes the commit out of the history, and never reads or changes the work tree.
func (c *Cache) Checkout(ctx context.Context, r *pinning.Release, s Source) (*Checkout, error) {
	return c.obtain(ctx, c.playbooks(r, s))
}

// Mitogen returns the tree of the pinned Mitogen, from ORIGINATE_MITOGEN (any Source.Location) or upstream.
// The strategy plugins are in its ansible_mitogen/plugins/strategy.
func (c *Cache) Mitogen(ctx context.Context) (*Checkout, error) {
	return c.obtain(ctx, project{"mitogen", c.mitogenURL, os.Getenv("ORIGINATE_MITOGEN"), pinning.Mitogen().Commit,
		"Set ORIGINATE_MITOGEN to a clone of Mitogen that has v" + pinning.Mitogen().Tag + ", or leave out --fast."})
}

// present returns the checkout if nothing needs fetching, and else nil.
func (c *Cache) present(p project) *Checkout {
	if info, err := os.Stat(p.location); err == nil && info.IsDir() && gitDirOf(p.location) == "" {
		path, _ := filepath.Abs(p.location)
		return &Checkout{Path: path}
	}
	if path := c.treeOf(p); isCommitID(p.commit) && exists(path) {
		return &Checkout{path, p.commit}
	}
	return nil
}

func (c *Cache) treeOf(p project) string { return filepath.Join(c.Dir, p.name, p.commit) }

func isCommitID(s string) bool { return len(s) == 40 && strings.Trim(s, "0123456789abcdef") == "" }

func (c *Cache) obtain(ctx context.Context, p project) (*Checkout, error) {
	if checkout := c.present(p); checkout != nil {
		return checkout, nil
	}
	if err := (Source{Location: p.location}).Validate(); err != nil {
		return nil, err
	}
	unlock, err := c.lock(ctx, filepath.Join(c.Dir, p.name))
	if err != nil {
		return nil, err
	}
	defer unlock()
	if checkout := c.present(p); checkout != nil {
		return checkout, nil
	}
	checkout, err := c.fetch(ctx, p)
	if err != nil {
		return nil, fault.Failed("cannot get %s at %s from %s: %w", p.name, p.commit, cmp.Or(p.location, p.upstream), err).Hint("%s", p.hint)
	}
	return checkout, nil
}

// isURL takes what git does: a scheme, or scp's host:path.
func isURL(location string) bool {
	return firstGroup(`^([a-z][a-z+]*://|\w[\w.@-]*:[^:])`, location) != ""
}

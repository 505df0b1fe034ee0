package toolchain

import (
	"cmp"
	"context"
	"fmt"
	"io"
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

// Validate refuses a URL with a password or token, which would show in originate.ini and in git's arguments.
func (s Source) Validate() error {
	if u, err := url.Parse(s.location()); err == nil && u.User != nil && strings.HasPrefix(u.Scheme, "http") {
		return fault.Usage("the URL of the playbooks holds a user name, password or token").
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
	if err := s.Validate(); err != nil {
		return nil, err
	}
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
	if p.location != "" && !exists(p.location) && !isURL(p.location) {
		return nil, fault.Usage("%s is neither a folder nor a git URL", p.location).Hint("%s", p.hint)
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

// fetch unpacks beside the cache and renames, so that a tree under a commit's name is always whole.
func (c *Cache) fetch(ctx context.Context, p project) (*Checkout, error) {
	partial := filepath.Join(c.Dir, p.name, "partial")
	_ = os.RemoveAll(partial)
	defer os.RemoveAll(partial)
	tree := filepath.Join(partial, fmt.Sprint(os.Getpid()))
	if err := os.MkdirAll(tree, 0o755); err != nil {
		return nil, err
	}
	var err error
	if p.location == "" || strings.HasSuffix(p.location, ".tar.gz") || strings.HasSuffix(p.location, ".tgz") {
		err = c.fetchArchive(ctx, p, tree)
	} else {
		p.commit, err = c.fetchGit(ctx, p, tree)
	}
	if err == nil && !exists(c.treeOf(p)) {
		err = os.Rename(tree, c.treeOf(p))
	}
	return &Checkout{c.treeOf(p), p.commit}, err
}

func (c *Cache) fetchArchive(ctx context.Context, p project, tree string) error {
	if !isCommitID(p.commit) {
		return fmt.Errorf("an archive needs the commit's 40 digits, not %q", p.commit)
	}
	read := func(archive io.Reader) error { return unpackGzip(archive, p.commit, tree) }
	if file, err := os.Open(p.location); err == nil {
		defer file.Close()
		c.begin("Unpacking %s", p.name)
		return read(file)
	}
	c.begin("Downloading %s at %.9s", p.name, p.commit)
	return c.download(ctx, cmp.Or(p.location, p.upstream+"/archive/"+p.commit+".tar.gz"), read)
}

// isURL takes what git does: a scheme, or scp's host:path.
func isURL(location string) bool {
	return firstGroup(`^([a-z][a-z+]*://|\w[\w.@-]*:[^:])`, location) != ""
}

package toolchain

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
)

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

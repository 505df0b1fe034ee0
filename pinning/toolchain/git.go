package toolchain

import (
	"context"
	"errors"
	"io"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// gitDirOf returns where a work tree or bare repository keeps its history, and "" for any other folder.
func gitDirOf(dir string) string {
	switch {
	case dir == "":
		return ""
	case exists(filepath.Join(dir, ".git")):
		return filepath.Join(dir, ".git")
	case exists(filepath.Join(dir, "HEAD")) && exists(filepath.Join(dir, "objects")):
		return dir
	}
	return ""
}

// git keeps to what CentOS 7's git 1.8 knows, so there is no -C.
func git(ctx context.Context, gitDir string, args ...string) *exec.Cmd {
	// The user's line-ending setting must not rewrite scripts that go to the hosts.
	cmd := command(ctx, "git", slices.Concat([]string{"--git-dir=" + gitDir, "-c", "core.autocrlf=false"}, args)...)
	cmd.Env = append(cmd.Env, "GIT_TERMINAL_PROMPT=0")
	return cmd
}

// resolve returns the id of a commit, branch or tag, and "" if the repository lacks it.
func resolve(ctx context.Context, gitDir, revision string) string {
	if strings.HasPrefix(revision, "-") {
		return ""
	}
	id, _ := git(ctx, gitDir, "rev-parse", "--quiet", "--verify", revision+"^{commit}").Output()
	return strings.TrimSpace(string(id))
}

func (c *Cache) fetchGit(ctx context.Context, p project, tree string) (commit string, err error) {
	if _, err := exec.LookPath("git"); err != nil {
		return "", errors.New("reading a git repository needs git, which is not on PATH")
	}
	gitDir := gitDirOf(p.location)
	if gitDir == "" {
		gitDir = tree + ".git"
		if err := c.fetchHistory(ctx, p, gitDir); err != nil {
			return "", err
		}
	}
	if commit = resolve(ctx, gitDir, p.commit); commit == "" {
		return "", errors.Join(ctx.Err(), errors.New("the repository does not have that commit"))
	}
	if p.commit = commit; exists(c.treeOf(p)) {
		return commit, nil
	}
	c.begin("Checking out %s at %.9s", p.name, commit)
	archive, pipe := io.Pipe()
	cmd := git(ctx, gitDir, "archive", "--format=tar", "--prefix=top/", commit)
	cmd.Stdout = pipe
	go func() { pipe.CloseWithError(c.run(ctx, cmd)) }()
	err = unpack(archive, commit, tree)
	_, gitErr := io.Copy(io.Discard, archive)
	if gitErr != nil {
		return "", gitErr
	}
	return commit, err
}

// fetchHistory asks for the one commit, and for everything where git or the server is too old for that.
func (c *Cache) fetchHistory(ctx context.Context, p project, gitDir string) error {
	c.begin("Fetching %s from %s", p.name, p.location)
	if err := c.run(ctx, git(ctx, gitDir, "init", "--quiet", "--bare")); err != nil {
		return err
	}
	if isCommitID(p.commit) && git(ctx, gitDir, "fetch", "--depth=1", "--", p.location, p.commit).Run() == nil {
		return nil
	}
	return c.run(ctx, git(ctx, gitDir, "fetch", "--quiet", "--", p.location, "+refs/heads/*:refs/heads/*", "+refs/tags/*:refs/tags/*"))
}

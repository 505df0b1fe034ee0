package toolchain

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"originate/internal/finding"
	"originate/pinning"
)

// CheckedOut returns the playbooks if nothing needs fetching, and else nil.
func (c *Cache) CheckedOut(r *pinning.Release, s Source) *Checkout {
	return c.present(c.playbooks(r, s))
}

// CheckClone reports a user's own clone that lacks the pinned commit, or whose work tree is not what will run.
func (c *Cache) CheckClone(ctx context.Context, r *pinning.Release, s Source) finding.List {
	p := c.playbooks(r, s)
	gitDir := gitDirOf(p.location)
	if gitDir == "" {
		return nil
	}
	commit := resolve(ctx, gitDir, p.commit)
	if commit == "" && c.present(p) == nil {
		return finding.List{{
			ID: commitMissing.ID, Severity: commitMissing.Severity, File: p.location, Fix: p.hint,
			Message: fmt.Sprintf("the clone, which is %s, does not have commit %s", position(ctx, p.location), p.commit),
			Why:     fmt.Sprintf("The playbooks of %s cannot be taken from it.", r.Name),
		}}
	}
	state := "is " + position(ctx, p.location)
	if isBare := gitDir == p.location; isBare {
		return nil
	} else if resolve(ctx, gitDir, "HEAD") == commit {
		if state = "has uncommitted changes"; !hasChanges(ctx, p.location) {
			return nil
		}
	}
	return finding.List{{
		ID: workTreeUnused.ID, Severity: workTreeUnused.Severity, File: p.location,
		Message: "the work tree " + state + ", and is not what will run",
		Why:     fmt.Sprintf("originate runs commit %.9s out of the history, for release %s. Playbooks that you run there by hand are other ones.", cmp.Or(commit, p.commit), r.Name),
		Fix:     fmt.Sprintf("Nothing, if that is what you want; 'git checkout release-%s' brings the work tree to the release. To run your own changes, commit them and set commit in originate.ini.", r.Name),
	}}
}

// position words where a clone stands, as in "on branch master (4.0.0-0.1)".
func position(ctx context.Context, clone string) string {
	gitDir := gitDirOf(clone)
	where := fmt.Sprintf("at commit %.9s", resolve(ctx, gitDir, "HEAD"))
	if branch, err := git(ctx, gitDir, "symbolic-ref", "--quiet", "--short", "HEAD").Output(); err == nil {
		where = "on branch " + strings.TrimSpace(string(branch))
	}
	if version := (&Checkout{Path: clone}).Version(); version != "" {
		where += " (" + version + ")"
	}
	return where
}

func hasChanges(ctx context.Context, clone string) bool {
	cmd := git(ctx, gitDirOf(clone), "--work-tree="+clone, "status", "--porcelain", "--untracked-files=no")
	cmd.Env = append(cmd.Env, "GIT_OPTIONAL_LOCKS=0") // status would otherwise rewrite the index
	changes, _ := cmd.Output()
	return len(changes) > 0
}

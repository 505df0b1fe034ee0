package preflight

import (
	"os"
	"path/filepath"
	"slices"

	"al.essio.dev/pkg/shellescape"
	"golang.org/x/sys/unix"
)

// stagingRoot is fixed in the playbooks, which ignore TMPDIR.
const stagingRoot = "/tmp"

// stagingFolder is where a host's certificates pass through this machine. It is empty where the
// playbooks make a folder of their own, or the host gets none.
func (h *host) stagingFolder() string {
	release := h.cluster.Release
	if release.In(">= 3.9") && (h.isMaster() || h.isEtcd()) || release.In("= 3.9") && h.isNode() {
		return filepath.Join(stagingRoot, h.Name)
	}
	return ""
}

func stagingRules() []rule {
	return []rule{{
		id: "staging-not-writable", area: Leftovers, summary: "The playbooks cannot write to /tmp/HOST on this machine",
		why: "The playbooks copy the host's certificates through that folder, and stop there, well into the install.",
		judge: func(h *host, found report) {
			folder := h.stagingFolder()
			switch {
			case folder == "":
			case isDenied(stagingRoot):
				found("You cannot write to %s on this machine.", stagingRoot).fix("Restore its usual mode here: sudo chmod 1777 %s", stagingRoot)
			case isDenied(folder):
				found("You cannot write to %s on this machine.", folder).
					fix("A run by another user may have left it. Look at what it holds, then remove it here: sudo rm -r %s", shellescape.Quote(folder))
			}
		},
	}, {
		id: "staging-in-use", area: Leftovers, summary: "This machine has other files in /tmp/HOST",
		why: "The playbooks copy the host's certificates through that folder, and then delete it with all that it holds.",
		judge: func(h *host, found report) {
			if folder := h.stagingFolder(); folder != "" && holdsOtherFiles(folder) {
				found("%s on this machine holds files that the playbooks did not put there.", folder).fix("Move it to another name.")
			}
		},
	}}
}

func isDenied(folder string) bool {
	info, err := os.Stat(folder)
	return err == nil && info.IsDir() && unix.Access(folder, unix.W_OK|unix.X_OK) != nil
}

// holdsOtherFiles allows etc, which a run leaves when it is stopped at that point.
func holdsOtherFiles(path string) bool {
	if info, err := os.Stat(path); err == nil && !info.IsDir() {
		return true
	}
	entries, _ := os.ReadDir(path)
	return slices.ContainsFunc(entries, func(entry os.DirEntry) bool { return entry.Name() != "etc" })
}

// Package control prepares and examines the control machine for one cluster: it joins a cluster
// folder and its inventory to package toolchain.
package control

import (
	"os"
	"path/filepath"

	"originate/internal/fault"
	"originate/internal/remote"
	"originate/internal/workspace"
	"originate/inventory/openshift"
	"originate/pinning"
	"originate/pinning/toolchain"
)

// Setup is what a cluster asks of the control machine.
type Setup struct {
	Folder  *workspace.Folder
	Request toolchain.Request
	Source  toolchain.Source
	// Gate lacks its Environment and Checkout until Pin has run.
	Gate toolchain.Gate
}

// Open reads a cluster folder, and changes nothing.
func Open(dir string) (*Setup, error) {
	folder, err := workspace.Open(dir)
	if err != nil {
		return nil, err
	}
	inv, err := folder.Load()
	if err != nil {
		return nil, err
	}
	cluster := openshift.Read(inv, nil)
	release, err := ReleaseOf(folder, cluster)
	if err != nil {
		return nil, err
	}
	return Of(folder, openshift.Read(inv, release)), nil
}

// ReleaseOf returns the release that the inventory or its folder states.
// A guess is good enough to check an inventory by, but not to choose playbooks.
func ReleaseOf(folder *workspace.Folder, cluster *openshift.Cluster) (*pinning.Release, error) {
	if cluster.Basis != openshift.Inferred {
		return cluster.Release, nil
	}
	if stated := openshift.VersionText(cluster.Var(pinning.ReleaseVariable)); stated != "" {
		return pinning.Lookup(stated)
	}
	if folder.Settings.Release != "" {
		return pinning.Lookup(folder.Settings.Release)
	}
	return nil, fault.Failed("%s does not say which release it is for", folder.Inventory).
		Hint("Add %s=v%s, or the release you want, to [OSEv3:vars].", pinning.ReleaseVariable, cluster.Release.Name)
}

// Of is Open for a caller that has read the inventory already.
func Of(folder *workspace.Folder, cluster *openshift.Cluster) *Setup {
	release := cluster.Release
	setup := &Setup{
		Folder:  folder,
		Request: toolchain.Request{Pin: release.Pin()},
		Source:  toolchain.Source{Location: playbooksOf(folder)},
		Gate:    toolchain.Gate{Release: release, Needs: needsOf(cluster), Dir: folder.Dir},
	}
	// After a change of release, the folder's pins are stale until Pin rewrites them.
	if written := folder.Settings.Release; written == "" || written == release.Name {
		setup.Request.Requirements = folder.Path(workspace.RequirementsFile)
		setup.Source.Commit = folder.Settings.Commit
	}
	return setup
}

// playbooksOf takes a relative path from the folder, as install.sh does.
func playbooksOf(folder *workspace.Folder) string {
	location := folder.Settings.Playbooks
	if _, err := os.Stat(folder.Path(location)); err == nil && location != "" && !filepath.IsAbs(location) {
		return folder.Path(location)
	}
	return location
}

func needsOf(cluster *openshift.Cluster) toolchain.Needs {
	needs := toolchain.Needs{
		Features:          cluster.Install().Features,
		NamedCertificates: cluster.Value("openshift_master_named_certificates").Truthy(),
		LocalOnly:         true,
	}
	for _, host := range cluster.Hosts() {
		needs.LocalOnly = needs.LocalOnly && remote.For(host).Local
	}
	return needs
}

package preflight

import (
	"cmp"
	"slices"
	"strings"

	"originate/inventory/openshift"
	"originate/pinning"
)

// oldestDocker is what the container runtime role enforces. The first match counts.
var oldestDocker = []struct {
	releases pinning.Range
	version  string
}{{">= 3.10", "1.13"}, {">= 3.9", "1.12"}, {"", "1.9.1"}}

func storageRules() []rule {
	return []rule{{
		id: "docker-version", area: System, summary: "A node has a Docker that the playbooks cannot use",
		why:   "The playbooks install the distribution's own docker package, and do not replace or upgrade one that is there.",
		judge: judgeDockerVersion,
	}, {
		id: "docker-storage", area: System, summary: "Docker's storage on a node is of an unsupported kind",
		why:   "Upstream's docker_storage check stops the install. It takes overlay2 on XFS, or devicemapper on a real disk.",
		judge: judgeDockerStorage,
	}, {
		id: "glusterfs-device", area: System, summary: "A GlusterFS disk is missing or not blank",
		why:   "heketi refuses to add the disk, late in the install.",
		judge: judgeDevices,
	}}
}

func judgeDockerVersion(h *host, found report) {
	if !h.isNode() || h.value("openshift_use_crio_only").Bool() {
		return
	}
	for _, rival := range []string{"docker-ce", "docker-ee"} {
		if h.facts.rpms[rival] != "" {
			found("%s is installed, and conflicts with the docker package.", rival).fix("Remove it with: yum remove '%s*' containerd.io", rival)
		}
	}
	for _, oldest := range oldestDocker {
		if !h.cluster.Release.In(oldest.releases) {
			continue
		}
		if version := h.facts.rpms["docker"]; version != "" && compareVersions(version, oldest.version) < 0 {
			found("Docker %s is installed, and %s or later is needed.", version, oldest.version).fix("Run 'yum update docker' on the host.")
		}
		return
	}
}

func judgeDockerStorage(h *host, found report) {
	const fix = "Mount an XFS file system (mkfs.xfs -n ftype=1) at /var/lib/docker, or name a blank disk in /etc/sysconfig/docker-storage-setup."
	const orSkip = fix + " For a lab, add just docker_storage to openshift_disable_check."
	if !h.isNode() || h.value("openshift_use_crio_only").Bool() || h.value("container_runtime_docker_storage_setup_device").IsSet() {
		return
	}
	info := h.facts.docker
	driver := info["Storage Driver"]
	overlay := strings.HasPrefix(driver, "overlay")
	switch {
	case overlay && info["Supports d_type"] == "false", driver == "" && h.facts.dockerDisk == "xfs-ftype-0":
		found("Docker's files are on an XFS that was made without d_type, on which overlay2 loses files.").fix(fix)
	case h.skips("docker_storage"):
	case driver == "" && strings.HasPrefix(h.facts.dockerDisk, "ext"):
		found("Docker would keep its files on ext4, not XFS.").fix(orSkip)
	case overlay && info["Backing Filesystem"] != "xfs":
		found("Docker keeps its files on %s, not XFS.", info["Backing Filesystem"]).fix(orSkip)
	case driver == "devicemapper" && info["Data loop file"] != "":
		found("Docker uses devicemapper on a loopback file.").fix(orSkip)
	case driver != "" && driver != "devicemapper" && !overlay:
		found("Docker uses the storage driver %s.", driver).fix(orSkip)
	}
}

func (h *host) glusterDevices() []string {
	if !h.is(openshift.GlusterFS, openshift.GlusterFSRegistry) {
		return nil
	}
	var paths []string
	for _, item := range h.value("glusterfs_devices").Items() {
		if item.Known() && strings.HasPrefix(item.Text(), "/") {
			paths = append(paths, item.Text())
		}
	}
	return paths
}

func judgeDevices(h *host, found report) {
	wiped := h.value("openshift_storage_glusterfs_wipe").Bool()
	slices.SortFunc(h.facts.devices, func(a, b device) int { return cmp.Compare(a.path, b.path) })
	for _, d := range h.facts.devices {
		switch {
		case !slices.Contains(h.glusterDevices(), d.path):
		case d.state == "missing":
			found("The GlusterFS disk %s is not there.", d.path).fix("Attach a blank disk, or correct glusterfs_devices; lsblk lists the host's disks.")
		case h.isInstalled() && d.holds == "LVM2_member": // heketi's own, most likely
		case d.state == "mounted":
			found("The GlusterFS disk %s is in use by the host.", d.path).fix("Name a blank disk in glusterfs_devices.")
		case d.state == "used" && !wiped:
			found("The GlusterFS disk %s is not blank: it holds %s.", d.path, d.holds).fix("If nothing on it is needed, wipe it with: wipefs --all %s", d.path).
				mendedBy(h.step("wipe:"+d.path, "wipe %s, which holds %s; everything on it is lost", d.path, d.holds).destructive())
		}
	}
}

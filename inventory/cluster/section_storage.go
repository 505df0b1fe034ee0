package cluster

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"originate/internal/fault"
	"originate/inventory"
	"originate/pinning"
)

const (
	storagePrefix  = "openshift_hosted_registry_storage_"
	storageKind    = storagePrefix + "kind"
	storageSize    = storagePrefix + "volume_size"
	storagePath    = storagePrefix + "hostpath_path"
	storageServer  = storagePrefix + "host"
	storageFolder  = storagePrefix + "nfs_directory"
	storageVolume  = storagePrefix + "volume_name"
	glusterDevices = "glusterfs_devices"

	noStorage       = "none"
	hostPathStorage = "hostpath"
	nfsStorage      = "nfs"
	glusterStorage  = "glusterfs"

	usualStorageSize = "10Gi"
	usualStoragePath = "/var/lib/openshift_volumes"
	remotePath       = `(/[\w.+-]+)+`
)

func storageSection() *Section {
	is := func(kinds ...string) func(*Spec) bool {
		return func(s *Spec) bool { return slices.Contains(kinds, s.storageKind()) }
	}
	kind := choiceOf(Question{
		Flag: "registry-storage", Title: "Registry storage", Variables: []string{storageKind}, direct: true,
		Help:    "Where the cluster's own registry keeps the images that are built in it.",
		options: (*Spec).storageOptions, get: (*Spec).storageKind, missing: (*Spec).checkGluster,
	}, func(s *Spec) *string { return &s.Storage.Kind })
	questions := []*Question{
		kind,
		textOf(Question{
			Flag: "registry-size", Title: "Registry size", when: "with registry storage", Variables: []string{storageSize}, direct: true,
			Help:    "The size of the registry's volume.",
			applies: is(hostPathStorage, nfsStorage, glusterStorage), blank: (*Spec).usualStorageSize,
		}, func(s *Spec) *string { return &s.Storage.Size }, matching(`[1-9]\d{0,5}Gi`, "a size in GiB", "20Gi")),
		textOf(Question{
			Flag: "registry-path", Title: "Folder on the host", when: "with host path storage", Variables: []string{storagePath}, direct: true,
			Help:    "The folder that holds the registry's images.",
			applies: is(hostPathStorage), blank: always(usualStoragePath),
		}, func(s *Spec) *string { return &s.Storage.Path }, matching(remotePath, "the path of a folder", usualStoragePath)),
		textOf(Question{
			Flag: "registry-nfs-export", Title: "Existing NFS export", when: "with NFS storage", Variables: []string{storageServer, storageFolder, storageVolume},
			Help:    "SERVER:/PATH of an export that you already have. Without one the playbooks set up a server on the host with the nfs role, or else on the first master.",
			applies: is(nfsStorage),
		}, func(s *Spec) *string { return &s.Storage.Export }, matching(`[a-z0-9][a-z0-9.-]*:`+remotePath+`/[a-z0-9]([a-z0-9-]*[a-z0-9])?`, "an export whose last folder is named in lower case", "nfs.example.com:/exports/registry")),
		required(listOf(Question{
			Flag: "glusterfs-device", Title: "GlusterFS devices", when: "with GlusterFS hosts", Variables: []string{glusterDevices},
			Help:     "The blank disks that GlusterFS takes over on each of its hosts.",
			variable: always(""), applies: func(s *Spec) bool { return s.count(Gluster) > 0 },
		}, func(s *Spec) *[]string { return &s.Storage.GlusterDevices }, matching(`/dev(/[\w.:+-]+)+`, "a device", "/dev/sdb")), "Name a blank disk, such as /dev/sdb."),
	}
	summary := func(s *Spec) string {
		if s.storageKind() == noStorage {
			return "none: built images are lost with the registry's pod"
		}
		return kind.label(s) + either(s.storageSize() == "", "", ", "+s.storageSize())
	}
	return &Section{ID: "storage", Title: "Registry storage", Questions: questions, summary: summary, write: (*Spec).writeStorage, read: (*Spec).readStorage}
}

// canUseHostPath needs the registry to run on the first master, the only host on which the playbooks prepare the folder.
func (s *Spec) canUseHostPath() bool {
	master, _ := s.first(Master)
	return s.release().Supports(pinning.RegistryHostPath) && (len(s.Hosts) == 0 || master.Roles.Has(Infra) && s.count(Infra) == 1)
}

func (s *Spec) storageOptions() []Option {
	options := []Option{{noStorage, "None", "images are lost when the registry's pod is replaced"}}
	if s.canUseHostPath() {
		options = append(options, Option{hostPathStorage, "Host path", "a folder on the master"})
	}
	return append(options, Option{nfsStorage, "NFS", "one server; not advised for production"}, Option{glusterStorage, "GlusterFS", "three or more nodes with a blank disk each"})
}

func (s *Spec) storageKind() string {
	switch chosen := s.Storage.Kind; {
	case chosen != "" && (chosen != hostPathStorage || s.canUseHostPath()):
		return chosen
	case chosen == hostPathStorage && s.source.value(storageKind).Text() == chosen && s.release() == s.source.release:
		return chosen
	case s.count(Gluster) > 0:
		return glusterStorage
	case s.count(NFS) > 0:
		return nfsStorage
	case s.canUseHostPath():
		return hostPathStorage
	default:
		return noStorage
	}
}

func (s *Spec) usualStorageSize() string {
	return either(s.source.omits(storageSize) && !s.source.omits(storageKind), "", usualStorageSize)
}

func (s *Spec) storageSize() string { return cmp.Or(s.Storage.Size, s.usualStorageSize()) }

func (s *Spec) checkGluster() error {
	const replicas = 3
	if n := s.count(Gluster); n < replicas && (n > 0 || s.storageKind() == glusterStorage) {
		return fault.Usage("GlusterFS needs three hosts").Hint("Give three or more nodes the glusterfs role (under Hosts, or with --glusterfs), or choose other storage.")
	}
	return nil
}

// impliedNFSHost is the master that serves NFS because a volume needs it and no host has that role.
func (s *Spec) impliedNFSHost() (Host, bool) {
	registry := s.storageKind() == nfsStorage && s.Storage.Export == "" &&
		(s.source.value(storageKind).Text() != nfsStorage || !s.source.omits(storageServer) || s.source.opened.count(NFS) > 0)
	if s.count(NFS) > 0 || !registry && !s.needsBrokerVolume() {
		return Host{}, false
	}
	return s.first(Master)
}

func (s *Spec) writeStorage(out *sheet) {
	kind := s.storageKind()
	if kind == noStorage {
		return
	}
	out.text(storageKind, kind, "Where the registry keeps the images that are built in the cluster.")
	also := func(name, value string) {
		if value != "" {
			out.also(name, inventory.String(value), "")
		}
	}
	also(storageSize, s.storageSize())
	server, export, external := strings.Cut(s.Storage.Export, ":")
	switch {
	case kind == hostPathStorage:
		also(storagePath, cmp.Or(s.Storage.Path, usualStoragePath))
		out.also(storagePrefix+"access_modes", inventory.Strings("ReadWriteOnce"), "")
	case kind == nfsStorage && external:
		also(storageServer, server)
		also(storageFolder, path.Dir(export))
		also(storageVolume, path.Base(export))
	}
	if kind == nfsStorage && s.release().Supports(pinning.RegistryNFSOptIn) {
		out.also("openshift_enable_unsupported_configurations", inventory.Bool(true), "This release refuses NFS for the registry unless told to go on.")
	}
}

func (s *Spec) readStorage(in *source) {
	s.Storage.Kind = cmp.Or(s.Storage.Kind, noStorage)
	if server := in.value(storageServer).Text(); server != "" {
		s.Storage.Export = server + ":" + path.Join(cmp.Or(in.value(storageFolder).Text(), "/exports"), cmp.Or(in.value(storageVolume).Text(), "registry"))
	}
}

package preflight_test

import (
	"os"
	"strings"
	"testing"

	"originate/internal/preflight"
)

func uname(flag, answer string) func(*scene) {
	return program("uname", `[ "$1" = `+flag+` ] && echo `+answer+` || /usr/bin/uname "$@"`)
}

func program(name, body string) func(*scene) { return func(s *scene) { s.poseProgram(1, name, body) } }

func docker(info string) func(*scene) {
	return shell("systemctl start docker; printf '" + info + "\n' >/var/lib/lab/docker-info")
}

const (
	glusterDisks = `truncate -s 20M /dev/sdb /dev/sdc; mkswap /dev/sdb >/dev/null 2>&1`
	disabled     = "sed -i s/=enforcing/=disabled/ /etc/selinux/config"
	installed    = "mkdir -p /etc/origin/node; touch /etc/origin/node/node-config.yaml; echo 3.11.0-1 >/var/lib/lab/rpms/origin-node"
)

func gluster(devices string) func(*scene) {
	return func(s *scene) {
		s.on(1, glusterDisks)
		s.add("[OSEv3:children]", "glusterfs", "[glusterfs]", `h1.example.test glusterfs_devices='`+devices+`'`)
	}
}

func TestMachine(t *testing.T) {
	const loopback = `Storage Driver: devicemapper\n Data loop file: /var/lib/docker/data`
	enterprise := vars("openshift_deployment_type=openshift-enterprise", "rhsub_user=someone", "openshift_additional_repos=[]")
	play(t, map[string]scenario{
		"ubuntu":              {pose: shell("echo ID=ubuntu VERSION_ID=22.04 >/etc/os-release"), want: list("h1 error distribution-unsupported")},
		"centos 8":            {pose: shell(`sed -i 's/"7"/"8"/' /etc/os-release`), want: list("h1 error distribution-unsupported")},
		"arm":                 {pose: uname("-m", "aarch64"), want: list("h1 error architecture-unsupported")},
		"kernel of 7.2":       {pose: uname("-r", "3.10.0-327.el7.x86_64"), want: list("h1 error kernel-too-old")},
		"kernel of 7.9":       {pose: uname("-r", "3.10.0-1160.el7.x86_64")},
		"unpatched rhel 7.6":  {pose: both(uname("-r", "3.10.0-957.el7.x86_64"), shell("echo ID=rhel VERSION_ID=7.6 >/etc/os-release")), want: list("h1 error kernel-too-old")},
		"selinux, origin":     {pose: shell(disabled), want: list("h1 warning selinux-not-enforcing")},
		"selinux, enterprise": {pose: both(shell(disabled), enterprise), want: list("h1 error selinux-not-enforcing")},
		"slow clock": {hosts: 2, want: list("h2 error clock-skew"), says: list("behind the first master's"),
			pose: func(s *scene) { s.poseProgram(2, "date", `/usr/bin/date -d '-10 min' "$@"`) }},
		"no tar":               {pose: shell("rm /usr/bin/tar"), want: list("h1 error tool-missing")},
		"no curl":              {pose: shell("rm /usr/bin/curl"), want: list("h1 error tool-missing")},
		"one processor":        {pose: shell("echo 'processor : 0' >/var/lib/lab/cpuinfo"), want: list("h1 warning few-processors")},
		"within tolerance":     {pose: shell("echo 'MemTotal: 15800000 kB' >/var/lib/lab/meminfo")},
		"checks disabled":      {pose: both(shell(smallHost), vars("openshift_disable_check=memory_availability, disk_availability"))},
		"disk below /var":      {pose: shell("mount -o remount,size=25g /var; mkdir /var/lib/docker; mount -t tmpfs -o size=20g /dev/sdb /var/lib/docker")},
		"full /tmp":            {pose: shell("mount -t tmpfs -o size=100m tmpfs /tmp"), want: list("h1 error disk-low"), says: list("/tmp")},
		"ignored":              {pose: both(shell(smallHost), func(s *scene) { s.Ignore = list("memory-low") }), want: list("h1 error disk-low")},
		"docker-ce":            {pose: shell("echo 20.10.7-3.el7 >/var/lib/lab/rpms/docker-ce"), want: list("h1 error docker-version")},
		"docker 1.12":          {pose: shell("echo 1.12.6-71.el7 >/var/lib/lab/rpms/docker"), want: list("h1 error docker-version")},
		"docker 1.12, 3.9":     {release: "3.9", pose: shell("echo 1.12.6-71.el7 >/var/lib/lab/rpms/docker; systemctl start docker")},
		"loopback storage":     {pose: docker(loopback), want: list("h1 error docker-storage"), says: list("loopback")},
		"overlay on ext4":      {pose: docker(`Storage Driver: overlay2\n Backing Filesystem: extfs`), want: list("h1 error docker-storage")},
		"ext4, before docker":  {pose: program("stat", "echo ext2/ext3"), want: list("h1 error docker-storage"), says: list("ext4")},
		"old xfs":              {pose: both(program("stat", "echo xfs"), program("xfs_info", "echo naming =version 2 ftype=0")), want: list("h1 error docker-storage"), says: list("d_type")},
		"mounted gluster disk": {pose: both(gluster(`["/dev/sdb"]`), program("lsblk", "echo /srv")), want: list("h1 error glusterfs-device"), says: list("in use by the host")},
		"storage excused":      {pose: both(docker(loopback), vars("openshift_disable_check=docker_storage"))},
		"gluster disks": {pose: gluster(`["/dev/sdb", "/dev/sdc", "/dev/sdd"]`), says: list("/dev/sdb is not blank: it holds swap", "/dev/sdd is not there"),
			want: list("h1 error glusterfs-device", "h1 error glusterfs-device")},
	})
}

func TestLeftovers(t *testing.T) {
	const facts = `mkdir -p /etc/ansible/facts.d; echo '{"docker": {"version": "1.13.1"}, "common": {"version": "%s"}}' >/etc/ansible/facts.d/openshift.fact`
	const ownKubeconfig = kubeconfig + "; mkdir -p /etc/origin/master; cp /root/.kube/config /etc/origin/master/admin.kubeconfig"
	play(t, map[string]scenario{
		"other packages":  {pose: shell("echo 3.9.0-1.el7 >/var/lib/lab/rpms/origin-node"), want: list("h1 error leftover-packages"), says: list("origin-node-3.9.0")},
		"other facts":     {pose: shell(strings.Replace(facts, "%s", "3.9.0", 1)), want: list("h1 error leftover-facts")},
		"same facts":      {pose: shell(strings.Replace(facts, "%s", "3.11.0", 1))},
		"same release":    {pose: shell(installed + ";" + ownKubeconfig), want: list("h1 warning leftover-install")},
		"being continued": {pose: both(shell(installed+"; mount -o remount,size=25g /var"), func(s *scene) { s.Purpose = preflight.Continue })},
		"gaining a node": {hosts: 2, want: list("h2 error networkmanager-inactive"), pose: func(s *scene) {
			s.Purpose = preflight.Scale
			s.add("[OSEv3:children]", "new_nodes", "[new_nodes]", "h2.example.test")
			s.on(1, installed+";"+smallHost)
			s.on(2, "systemctl stop NetworkManager")
		}},
	})
}

func TestSmallLabOfferLowersOnlyWhatItMust(t *testing.T) {
	t.Parallel()
	s := newScene(t, 2, "3.11")
	s.on(1, "echo 'MemTotal: 12200000 kB' >/var/lib/lab/meminfo")
	s.on(2, "echo 'MemTotal: 7990000 kB' >/var/lib/lab/meminfo")
	s.Agree = true
	if o := s.expect("h1 error memory-low"); len(o.Unmended) > 0 {
		t.Errorf("the offer leaves %v", o.Unmended)
	}
	s.expect()
	text, _ := os.ReadFile(s.Inventory)
	// 12 would suit the master, and fail the node that passed before.
	for _, want := range list("than they have.\nopenshift_check_min_host_memory_gb=8\n", "openshift_cluster_monitoring_operator_install=False",
		"openshift_enable_service_catalog=False", "ansible_service_broker_install=False") {
		if !strings.Contains(string(text), want) {
			t.Errorf("no %q in:\n%s", want, text)
		}
	}
	if strings.Contains(string(text), "disable_check") || strings.Contains(string(text), "disk_gb") {
		t.Errorf("it lowers too much:\n%s", text)
	}
}

func TestTinyHostGetsNoOffer(t *testing.T) {
	t.Parallel()
	s := newScene(t, 1, "3.11")
	s.on(1, "echo 'MemTotal: 1000000 kB' >/var/lib/lab/meminfo")
	if o := s.expect("h1 error memory-low"); o.Offer != "" || len(o.Unmended) != 1 {
		t.Errorf("got %+v", o)
	}
}

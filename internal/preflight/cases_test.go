package preflight_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"originate/internal/finding"
	"originate/internal/preflight"
	"originate/internal/testenv"
)

const (
	deadMirrors = `printf '%s\n' '[base]' 'mirrorlist=http://mirrorlist.centos.org/?release=$releasever&arch=$basearch&repo=os&infra=$infra' \
		'#baseurl=http://mirror.centos.org/centos/$releasever/os/$basearch/' '' '[centosplus]' 'enabled=0' \
		'mirrorlist=http://mirrorlist.centos.org/?repo=centosplus' '#baseurl=http://mirror.centos.org/centos/$releasever/centosplus/$basearch/' \
		>/etc/yum.repos.d/CentOS-Base.repo`
	// As on a Vagrant machine: the default route leaves by a NAT interface.
	secondInterface = `ip link add nat0 up type veth peer name nat1; ip link set nat1 up; ip addr add 10.0.2.15/24 dev nat0
		ip route replace default via 10.0.2.2`
	asFedora   = `printf '%s\n' ID=fedora VERSION_ID=29 'PRETTY_NAME="Fedora 29"' >/etc/os-release`
	smallHost  = `echo 'MemTotal: 7990000 kB' >/var/lib/lab/meminfo; mount -o remount,size=25g /var`
	kubeconfig = `mkdir /root/.kube; echo '    certificate-authority-data: b2xk' >/root/.kube/config`
)

// publicCases are failures from public reports, under their names in the reference material.
var publicCases = map[string]scenario{
	"catalog-wildcard-search-domain": {release: "3.7", want: list("h1 error search-domain-wildcard"), says: list("apps.example.test"),
		pose: shell("echo search example.test apps.example.test >>/etc/resolv.conf")},
	"centos7-mirrors-gone": {want: list("h1 error centos-mirrors-gone", "h1 error centos-mirrors-gone", "h1 error download-unreachable"),
		says: list("vault.centos.org", "openshift_enable_origin_repo=False", "openshift_epel_rpm_url"),
		pose: both(shell(deadMirrors), vars("openshift_enable_origin_repo=True", "openshift_additional_repos=[]", "openshift_epel_rpm_url="))},
	"cp-etcd-wrong-interface": {want: list("h1 error name-on-other-interface"), says: list("etcd_ip=192.0.2.11"),
		pose: both(shell(secondInterface), vars("openshift_ip=192.0.2.11"))},
	"cp-loopback-hosts-entry": {release: "3.10", want: list("h1 error name-resolves-to-loopback"), says: list("127.0.1.1"),
		pose: shell("echo 127.0.1.1 h1.example.test h1 >>/etc/hosts")},
	"csr-firewall-blocks-nodes": {hosts: 2, want: list("h1 error port-blocked", "h2 error port-blocked"), says: list("10250", "8443"),
		pose: func(s *scene) {
			s.on(1, "ip rule add sport 8443 blackhole")
			s.on(2, "ip rule add sport 10250 blackhole")
		}},
	"fedora-needs-python3": {want: list("h1 error python-wrong-major", "h1 warning distribution-unsupported"),
		says: list("ansible_python_interpreter=/usr/bin/python3"), pose: shell(asFedora)},
	"image-check-without-skopeo": {release: "3.10", want: list("h1 warning tool-missing"), says: list("skopeo is not installed"),
		pose: shell("rm /usr/bin/skopeo")},
	"memory-and-disk-checks": {release: "3.6", want: list("h1 error memory-low", "h1 error disk-low"),
		says: list("7.6 GiB", "openshift_check_min_host_memory_gb=8"), pose: shell(smallHost)},
	"networkmanager-inactive": {release: "3.6", want: list("h1 error networkmanager-inactive"), pose: shell("systemctl stop NetworkManager")},
	"ssh-key-missing-on-own-host": {release: "3.7", hosts: 2, want: list("h1 error login-denied"), says: list("ssh-copy-id root@h1.example.test"),
		pose: shell("rm /root/.ssh/authorized_keys")},
	"stale-kubeconfig": {release: "3.7", want: list("h1 error leftover-kubeconfig"), says: list("/root/.kube/config"), pose: shell(kubeconfig)},
}

func TestPublicCases(t *testing.T) { play(t, publicCases) }

func TestEveryReferenceCaseIsPosedAndNamed(t *testing.T) {
	paths, _ := filepath.Glob(filepath.Join(testenv.Shared(t, "cases"), "*", "case.json"))
	t.Parallel()
	for _, path := range paths {
		var reference struct {
			Catchable, Release string
			Phrases            []string `json:"expect_any"`
		}
		if text, err := os.ReadFile(path); err != nil || json.Unmarshal(text, &reference) != nil {
			t.Fatalf("cannot read %s", path)
		}
		if reference.Catchable != "preflight" {
			continue
		}
		name := filepath.Base(filepath.Dir(path))
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			posed, ok := publicCases[name]
			if !ok {
				t.Fatal("no scenario poses it")
			}
			s := newScene(t, max(1, posed.hosts), reference.Release)
			posed.pose(s)
			shown := strings.ToLower(s.look().Findings.Render(0))
			if !slices.ContainsFunc(reference.Phrases, func(phrase string) bool { return strings.Contains(shown, phrase) }) {
				t.Errorf("none of %q in:\n%s", reference.Phrases, shown)
			}
		})
	}
}

func TestHealthyHostsGetNoFinding(t *testing.T) {
	healthy := map[string]scenario{}
	for _, release := range list("3.6", "3.7", "3.9", "3.10", "3.11") {
		healthy[release] = scenario{hosts: 2, release: release, pose: func(*scene) {}}
	}
	play(t, healthy)
}

// CentOS has bash and gawk, where the lab's hosts have whatever this machine has.
func TestProbeAndPlaybookSuitOtherShells(t *testing.T) {
	t.Parallel()
	for shell, awk := range map[string]string{"bash": "gawk", "dash": "mawk"} {
		t.Run(shell, func(t *testing.T) {
			t.Parallel()
			s := newScene(t, 1, "3.11")
			s.on(1, "ln -sf "+testenv.Program(t, shell)+" /bin/sh; ln -sf "+testenv.Program(t, awk)+" /usr/bin/awk")
			s.on(1, stock+"\n"+kubeconfig)
			o := s.expect("h1 error centos-mirrors-gone", "h1 error host-name-unusable", "h1 error networkmanager-inactive",
				"h1 error interface-unmanaged", "h1 error leftover-kubeconfig")
			s.on(1, "echo 127.0.1.1 h1.example.test h1 >>/etc/hosts")
			s.prepare("2.9.13", o.Steps)
			s.expect()
		})
	}
}

func TestProbeChangesNothing(t *testing.T) {
	t.Parallel()
	s := newScene(t, 1, "3.11")
	// Other packages' tests write to the shared cache, and the probe has no use for it.
	s.on(1, "umount '"+testenv.Cache(t)+"'")
	// The host sees this machine's /etc, which other programs may change meanwhile; a copy holds still.
	s.on(1, "cp -a /etc /opt/etc; mount --bind /opt/etc /etc; touch /run/before; sleep 0.05")
	s.expect()
	if changed := s.on(1, "find /etc /root /tmp /var /home /usr/local -newer /run/before ! -path '/var/log*'"); changed != "" {
		t.Errorf("changed:\n%s", changed)
	}
}

func TestDocsAreWholeAndUnique(t *testing.T) {
	manual, _ := os.ReadFile(filepath.Join(testenv.Checkout(t), "docs", "hosts.md"))
	seen := map[string]bool{}
	for _, doc := range preflight.Docs() {
		if seen[doc.ID] || doc.Summary == "" || doc.Detail == "" {
			t.Errorf("repeated or incomplete: %+v", doc)
		}
		if seen[doc.ID] = true; !strings.Contains(string(manual), "`"+doc.ID+"`") {
			t.Errorf("docs/hosts.md does not list %s", doc.ID)
		}
	}
}

func TestMergedNamesEachHostOnce(t *testing.T) {
	var findings finding.List
	for _, host := range list("a", "b", "c", "d", "e") {
		findings = append(findings, finding.Finding{ID: "x", Host: host, Message: "same"})
	}
	merged := preflight.Merged(append(findings, finding.Finding{ID: "x", Host: "a", Message: "other"}))
	if len(merged) != 2 || merged[0].Host != "a, b, c and 2 more" || merged[1].Host != "a" {
		t.Errorf("got %+v", merged)
	}
}
